"""Getting a league going, and checking that it can."""
