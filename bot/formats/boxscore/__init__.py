"""Find a game in a text by the league's rosters and by arithmetic. Whatever is doubtful is `Unreadable`."""
