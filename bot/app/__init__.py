"""The commissioner's jobs, a file each."""
