"""The file names of the site's pages, and their addresses under the config's `site_url`."""


def page_name(kind: str, label: object = None) -> str:
    """Return "game-12.html" for ("game", 12), or "dice.html" for ("dice").

    Team codes and game numbers hold only letters, digits and hyphens, and are unique in any case.
    """
    return f"{kind}.html" if label is None else f"{kind}-{label}.html".lower()


def page_url(site_url: str | None, kind: str, label: object = None) -> str | None:
    """Return a page's address on the web, or None if the league has no `site_url`."""
    return f"{site_url.rstrip('/')}/{page_name(kind, label)}" if site_url else None
