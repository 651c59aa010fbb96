"""Where a mail goes."""
