"""Reading the league, and changing nothing."""
