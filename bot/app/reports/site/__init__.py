"""The league's public pages."""

from bot.app.reports.site.writing import rewrite_if_due, write_site

__all__ = ["rewrite_if_due", "write_site"]
