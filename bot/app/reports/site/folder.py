"""Puts pages into a folder that may hold other people's files too."""

from collections.abc import Callable, Mapping
from pathlib import Path

from bot.app.core import Progress
from bot.errors import Refusal

COMMENTS = {".html": "<!-- {} -->\n", ".css": "/* {} */\n", ".js": "// {}\n"}


def fill(folder: Path, pages: Mapping[str, Callable[[], str]], progress: Progress) -> None:
    """Render and write the pages one at a time, and remove the bot's pages that the site no longer has."""
    folder.mkdir(parents=True, exist_ok=True)
    present = {path.name: path for path in folder.iterdir()}
    ours = {name for name, path in present.items() if _is_ours(path)}
    for path in (present[name] for name in pages if name in present and name not in ours):
        if path.stat().st_size:
            raise Refusal(f"{path} is not one of my pages, so I left that folder alone. Move it, or choose another.")
    for done, (name, render) in enumerate(pages.items(), 1):
        path = folder / name
        content = _mark(path) + render().encode("utf-8", "replace")
        if name not in ours or path.read_bytes() != content:  # so that an upload can go by the files' dates
            path.write_bytes(content)
        progress("Writing pages", done, len(pages))
    for name in ours - pages.keys():
        present[name].unlink()


def listing(*folders: Path) -> list[tuple[str, int, int]]:
    """Return the path, size and time of each file in these folders that is of a page's type."""
    found = ((path, path.lstat()) for folder in folders for path in folder.glob("*") if path.suffix in COMMENTS)
    return sorted((str(path.absolute()), status.st_size, status.st_mtime_ns) for path, status in found)


def _mark(path: Path) -> bytes:
    """Return a page's first line. It holds the file's name, so that a copy under another name is left alone."""
    words = f"nshl-bot site wrote {path.name}, and will replace or remove it."
    return COMMENTS[path.suffix].format(words).encode("utf-8", "replace")


def _is_ours(path: Path) -> bool:
    if path.suffix not in COMMENTS or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.readline(1000).strip() == _mark(path).strip()
