"""Typed words, a call into the layers below, and an answer."""
