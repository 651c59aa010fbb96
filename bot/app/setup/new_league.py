"""A new league's folder: its config, written from a few answers, and its other files."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import tomlkit

from bot.mail.providers import Endpoint, Provider
from bot.render import render
from bot.store.database import PRIVATE

NO_PROVIDER = Provider("", Endpoint("imap.example.org", 993), Endpoint("smtp.example.org", 465))


@dataclass(frozen=True)
class Answers:
    """What `init` is told. The defaults make config.example.toml."""

    name: str = "NSHL"
    season: str = "2030-31"
    address: str = "games@example.org"
    commissioner: str = "commish@example.org"
    list_address: str = ""
    provider: Provider = NO_PROVIDER
    username: str = "games@example.org"
    client_id: str = ""
    password: str = field(default="", repr=False)  # only if it is to stand in the config
    rules: Mapping[str, object] = field(default_factory=dict)  # the keys in which the league differs from the NSHL


def season_of(day: date) -> str:
    year = day.year if day.month >= 7 else day.year - 1
    return f"{year}-{(year + 1) % 100:02}"


def _quoted(text: str) -> str:
    return tomlkit.string(text).as_string()


def config_text(answers: Answers) -> str:
    off = "# " if answers.provider is NO_PROVIDER else ""

    def setting(key: str, example: object) -> str:
        """Return the key's line with the league's own value, or else with an example that is commented out."""
        line = tomlkit.dumps({key: answers.rules.get(key, example)}).strip()
        return line if key in answers.rules else f"# {line}"

    return render("setup/config.toml", off=off, quoted=_quoted, setting=setting, **vars(answers))


def write_files(folder: Path, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
    """Write the files that do not exist yet. Return the names of those written, and of those that were there."""
    written = [name for name, content in files.items() if _create(folder / name, content)]
    return written, [name for name in files if name not in written]


def _create(path: Path, content: bytes) -> bool:
    """Create a private file, since a password or the owners' addresses may be typed into it later."""
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE)) as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
