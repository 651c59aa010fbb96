"""Received mail: what kind it is, and what its words mean."""
