"""The cycle of deadlines, drafts and publications."""
