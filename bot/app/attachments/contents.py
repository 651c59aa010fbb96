"""The files of one mail, as values."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.app.core import App
from bot.errors import Unreadable
from bot.formats.file_names import safe_name
from bot.formats.names import Directory
from bot.league.model import Boxscore
from bot.store import results

SAYS_MANAGER = re.compile(r"(?<![a-z])(?:managers?|mgrs?|cms?)(?![a-z])", re.I)
Kind = Literal["boxscore", "line sheet"]


def purpose_in(words: str) -> Literal["export", "manager"] | None:
    """Return the kind of archive that a file's name, a subject or a text speaks of."""
    return "export" if "export" in words.lower() else "manager" if SAYS_MANAGER.search(words) else None


@dataclass(frozen=True)
class Archive:
    """An export or a computer manager. Either is opaque, and kept byte for byte."""

    name: str
    content: bytes
    inner_names: tuple[str, ...] = ()
    compressed: bool = True
    damaged: bool = False

    @property
    def slot(self) -> str:
        """The key by which a held item finds this file in its mail again."""
        return hashlib.sha256(self.content).hexdigest()[:16]

    def stored_name(self, default: str) -> str:
        return safe_name(self.name, default + (".zip" if self.content.startswith(b"PK") else ""))

    @property
    def comma_names(self) -> list[str]:
        return [name for name in (self.name, *self.inner_names) if "," in name]

    def fixes(self, default: str) -> list[str]:
        """List what the sender should do differently next time."""
        found = comma_fix(self.name, self.stored_name(default))
        found += [
            f'"{" ".join(name.split())}", inside "{self.name or default}", has a comma in its name. '
            "I left the archive as it is. Please use no commas."
            for name in [name for name in self.inner_names if "," in name][:10]
        ]
        if not self.compressed:
            found.append(f'"{self.name or default}" is not compressed. I kept it as it is. Please zip the next one.')
        if self.damaged:
            found.append(f'"{self.name or default}" seems damaged. I kept it; please check it and send it again.')
        return found


def comma_fix(name: str, kept_as: str) -> list[str]:
    return [f'"{name}" has a comma in its name. I kept it as "{kept_as}". Please use no commas.'] if "," in name else []


@dataclass(frozen=True)
class Reading:
    rosters: Directory  # those by which the text was read
    outcome: Boxscore | Unreadable


@dataclass
class Submission:
    """One text, most often a boxscore, and what came with it."""

    name: str
    text: str
    content: bytes | None  # None if it was pasted
    zipped_in: str | None = None
    kind: Kind | None = None
    reading: Reading | None = None  # for whatever looks like a boxscore
    exports: list[Archive] = field(default_factory=list)
    is_too_large: bool = False  # then `text` is only a sample

    @property
    def is_sound_boxscore(self) -> bool:
        return self.reading is not None and isinstance(self.reading.outcome, Boxscore)

    @property
    def slot(self) -> str:
        return hashlib.sha256(self.text.encode("utf-8", "replace")).hexdigest()[:16]

    @property
    def stored_name(self) -> str:
        return safe_name(self.name, "boxscore.txt")

    @property
    def comma_names(self) -> list[str]:
        own = [name for name in (self.name, self.zipped_in or "") if "," in name]
        return list(dict.fromkeys(own + [name for export in self.exports for name in export.comma_names]))

    def fixes(self) -> list[str]:
        found = comma_fix(self.name, self.stored_name)
        if self.zipped_in is not None:
            found.append("The boxscore came compressed. Please attach it as a plain text file.")
            found += comma_fix(self.zipped_in, safe_name(self.zipped_in, ""))
        return list(dict.fromkeys(found + [fix for export in self.exports for fix in export.fixes("export")]))


@dataclass
class Contents:
    submissions: list[Submission] = field(default_factory=list)
    line_sheets: list[Submission] = field(default_factory=list)
    packs: list[Archive] = field(default_factory=list)  # those that go with no boxscore
    loose: list[Submission] = field(default_factory=list)  # text files that look like nothing known
    documents: list[str] = field(default_factory=list)  # names of PDF, office and empty files
    has_screenshot: bool = False
    unpacked: int = 0  # bytes so far, which are limited for each mail


def keep_exports(app: App, play: int, packs: Sequence[Archive]) -> bool:
    """File exports with a game. Return whether any was new."""
    return results.save_exports(app.db, play, [(pack.stored_name("export"), pack.content) for pack in packs])
