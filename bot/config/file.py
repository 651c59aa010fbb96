"""Reading and changing the config file, with errors that say what to type."""

import difflib
import re
import shutil
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.config.keys import SECTIONS, Config
from bot.errors import ConfigError
from bot.text import decode

Values = dict[str, dict[str, Any]]  # by section, and then by key, both in lower case


def _explain(error: ErrorDetails) -> str:
    """Say what is wrong with a key, but never repeat its value, which may be a password."""
    section, *rest = [str(part) for part in error["loc"]] or ["the file"]
    where = f"[{section}] {rest[0]}" if rest else f"[{section}]"
    if error["type"] == "missing":
        return f"{where} is missing."
    if error["type"] in ("too_short", "string_too_short"):
        return f"{where} is empty."
    if error["type"] != "extra_forbidden":
        return f"{where}: {error['msg'].removeprefix('Value error, ')}."
    key = rest[0] if rest else section
    homes = [name for name, model in SECTIONS.items() if key in model.model_fields]
    if homes:
        return f"{key} belongs under [{homes[0]}]."
    near = _misspelt(key, SECTIONS[section].model_fields if rest else SECTIONS)
    return f"{where} is not a known key. " + (f"Did you mean {near}?" if near else "docs/reference.md lists them all.")


def _misspelt(key: str, known: Collection[str]) -> str | None:
    """Return the key that was meant, if each word typed is nearly a word of it. Sharing one word is not enough."""

    def is_near(typed: str, word: str) -> bool:
        return difflib.SequenceMatcher(None, typed, word).ratio() >= 0.75

    typed = re.findall(r"[^\W_]+", key)
    near = [
        name
        for name in known
        if "".join(typed) == name.replace("_", "")
        or all(any(is_near(part, word) for word in name.split("_")) for part in typed)
    ]
    return next(iter(difflib.get_close_matches(key, near, 1) or difflib.get_close_matches(key, known, 1, 0.9)), None)


def _text(path: Path) -> str:
    if not path.is_file():
        raise ConfigError(
            f"There is no {path}. Make one with `nshl-bot init DIR`, or name yours with --config. "
            "To bring back a league from another computer: nshl-bot restore --from-mailbox"
        )
    text = decode(path.read_bytes())
    if text is None:
        raise ConfigError(f"{path} is not plain text. Save it from a text editor such as Notepad.")
    # Lines pasted from a web page bring no-break spaces. Those inside quotes are kept.
    return re.sub(r"(?m)^[^\"'\n]+", lambda start: start[0].replace("\xa0", " "), "\n".join(text.splitlines()) + "\n")


def load(path: Path) -> Config:
    return check(read(path), path)


def read(path: Path) -> Values:
    """Return what the file says, unchecked and without the defaults."""
    try:
        return parse(_text(path))
    except ValueError as error:
        advice = 'Text goes between straight "quotes", paths take / in place of \\, and true and false are lower case.'
        raise ConfigError(f"{path}: {error}. {advice}") from None


def parse(text: str) -> Values:
    return dict(_lowered(tomllib.loads(text)))


def _lowered(values: Any) -> Any:
    if not isinstance(values, dict):
        return values
    lowered = {key.lower(): _lowered(value) for key, value in values.items()}
    if len(lowered) < len(values):
        raise ValueError("A key is given twice, in different letter case")
    return lowered


def check(values: Values, path: Path) -> Config:
    """Make the config of a file at `path` that says these values."""
    try:
        return Config.model_validate(values, context={"folder": path.resolve().parent})
    except ValidationError as error:
        raise ConfigError(f"{path}: " + " ".join(map(_explain, error.errors()))) from None


def as_text(values: Values) -> str:
    import tomlkit

    return tomlkit.dumps(values)


def set_league_keys(path: Path, **values: object) -> None:
    """Change those values under [league], and keep the commissioner's comments and the file's permissions."""
    import tomlkit

    document: Any = tomlkit.parse(_text(path))
    league = document[next(key for key in document if key.lower() == "league")]
    for name, value in values.items():
        league[next((key for key in league if key.lower() == name), name)] = value
    partial = path.with_name(path.name + ".partial")
    shutil.copy(path, partial)
    partial.write_text(tomlkit.dumps(document), encoding="utf-8")
    partial.replace(path)
