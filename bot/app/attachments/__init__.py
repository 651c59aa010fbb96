"""Judging the files in one mail."""
