"""The league's public pages."""

from bot.app.reports.site.writing import write_site

__all__ = ["write_site"]
