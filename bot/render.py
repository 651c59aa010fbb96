"""Jinja templates: the shipped ones, and a league's own versions of those that it may override."""

import operator
import re
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    select_autoescape,
)
from jinja2.sandbox import SandboxedEnvironment

from bot.errors import ConfigError
from bot.phrases import plural
from bot.text import decode

# Inside the package once installed, and beside it in a checkout.
SHIPPED = next(folder / "templates" for folder in Path(__file__).parents[:2] if (folder / "templates").is_dir())
OPTIONS: dict[str, Any] = {
    "undefined": StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "keep_trailing_newline": True,
    "auto_reload": False,
}


def may_override(name: str) -> bool:
    return name == "signature.txt" or name.startswith("newsletter/")


def markdown_text(text: object) -> str:
    """Escape text for Markdown. A player's [74+2] is left readable where it cannot start a link."""
    special = r"(\[\d+\+\d+\](?![(\[:]))|[\\`*_\[\]<>|&~#]"
    return re.sub(special, lambda found: found[1] or f"\\{found[0]}", " ".join(str(text).split()))


def short_date(day: date | None) -> str:
    return f"{day:%b} {day.day}" if day else ""


@cache
def environment(overrides: Path | None = None) -> Environment:
    def own_version(name: str) -> str | None:
        if overrides and may_override(name) and (overrides / name).is_file():
            return decode((overrides / name).read_bytes())
        return None

    shipped = FileSystemLoader(SHIPPED)
    # A league's templates may have come from a backup, so they must not be able to run code.
    jinja = (SandboxedEnvironment if overrides else Environment)(
        loader=ChoiceLoader([FunctionLoader(own_version), shipped, PrefixLoader({"shipped": shipped})]),
        autoescape=select_autoescape(["html"]),
        **OPTIONS,
    )
    jinja.filters.update(plural=plural, md=markdown_text, day=short_date)
    jinja.tests.update(contains=operator.contains)
    return jinja


def render(template: str, overrides: Path | None = None, /, **variables: object) -> str:
    if overrides and not (may_override(template) and overrides.is_dir()):
        overrides = None
    try:
        return environment(overrides).get_template(template).render(variables)
    except Exception as error:
        # A league's template can raise anything; a fault in a shipped one is the bot's own.
        if overrides:
            line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
            raise ConfigError(f"A template in {overrides} is broken ({template}{line}): {error}") from error
        raise
