"""Putting pages into a folder that may hold other people's files too."""

from collections.abc import Mapping
from pathlib import Path

from bot.app.core import Progress
from bot.errors import Refusal

COMMENTS = {".html": "<!-- {} -->\n", ".css": "/* {} */\n"}


def check_is_free(path: Path) -> None:
    if path.exists() and path.stat().st_size and not _is_ours(path):
        raise Refusal(f"{path} is not one of my pages, so I wrote nothing. Move it, or choose another folder.")


def holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == _content(path, text)


def fill(folder: Path, pages: Mapping[str, str], progress: Progress) -> None:
    """The first page is written last, so that it stands for a whole folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for done, (name, text) in enumerate(reversed(list(pages.items())), 1):
        if not holds(folder / name, text):  # so that an upload can go by the files' dates
            (folder / name).write_bytes(_content(folder / name, text))
        progress("Writing pages", done, len(pages))
    for path in [path for path in folder.iterdir() if path.name not in pages and _is_ours(path)]:
        path.unlink()


def _content(path: Path, text: str) -> bytes:
    return _mark(path) + text.encode("utf-8", "replace")


def _mark(path: Path) -> bytes:
    """A file's first line. It holds the file's name, so that a copy under another name is left alone."""
    words = f"nshl-bot site wrote {path.name}, and will replace or remove it."
    return COMMENTS[path.suffix].format(words).encode("utf-8", "replace")


def _is_ours(path: Path) -> bool:
    if path.suffix not in COMMENTS or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.readline(1000).strip() == _mark(path).strip()
