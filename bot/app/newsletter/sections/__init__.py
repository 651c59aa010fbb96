"""What the newsletter and the site both say, as plain values."""
