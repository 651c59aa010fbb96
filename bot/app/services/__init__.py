"""Changing the league. Nothing here sees a command or a mail."""
