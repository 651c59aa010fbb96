"""When things happen: fetch, read, do what is due, send."""
