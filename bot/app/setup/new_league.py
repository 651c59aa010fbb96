"""A new league's folder: its config, written from a few answers, and its sample tables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import tomlkit

from bot.mail.providers import Endpoint, Provider
from bot.render import render
from bot.store.database import PRIVATE

CONFIG = "config.toml"
NO_PROVIDER = Provider("", Endpoint("imap.example.org", 993), Endpoint("smtp.example.org", 465))
SAMPLE_TITLE = "A made-up sample. Put your own rows in its place.\n"


@dataclass(frozen=True)
class Answers:
    """The defaults make config.example.toml."""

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


def _quoted(text: str) -> str:
    return tomlkit.string(text).as_string()


def config_text(answers: Answers) -> str:
    off = "# " if answers.provider is NO_PROVIDER else ""

    def setting(key: str, example: object) -> str:
        """With the league's own value, or else an example that is commented out."""
        line = tomlkit.dumps({key: answers.rules.get(key, example)}).strip()
        return line if key in answers.rules else f"# {line}"

    return render("setup/config.toml", off=off, quoted=_quoted, setting=setting, **vars(answers))


def write_folder(folder: Path, answers: Answers, tables: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The names of the files written, and of those that were there already."""
    folder.mkdir(parents=True, exist_ok=True)
    # Excel needs the byte-order mark to show accents.
    files = {CONFIG: config_text(answers).encode()} | {
        f"{name}.csv": (SAMPLE_TITLE + text).encode("utf-8-sig") for name, text in tables.items()
    }
    written = [name for name, content in files.items() if _create(folder / name, content)]
    return written, [name for name in files if name not in written]


def _create(path: Path, content: bytes) -> bool:
    """Private from the start, as a password or the owners' addresses may be typed into it later."""
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE)) as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
