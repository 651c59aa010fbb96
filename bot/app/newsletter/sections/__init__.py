"""The values that the newsletter and the site both show."""
