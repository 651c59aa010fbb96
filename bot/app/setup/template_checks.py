"""The doctor's checks of a league's own templates."""

import difflib
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

from jinja2 import TemplateSyntaxError

from bot import render
from bot.app.core import App
from bot.app.newsletter import publishing
from bot.app.setup.remarks import Remark
from bot.config import Config
from bot.errors import ConfigError
from bot.store import games
from bot.text import decode

SIGNATURE = "signature.txt"
REMEDY = "Correct the file, or delete it to get the shipped one back."


def _names(folder: Path) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path.as_posix() for path in paths if not any(part.startswith(".") for part in path.parts))


def _own_texts(folder: Path) -> dict[str, str | None]:
    return {name: decode((folder / name).read_bytes()) for name in _names(folder) if render.may_override(name)}


def _flaw(text: str | None) -> str | None:
    if text is None:
        return "it is not plain text"
    try:
        render.environment().from_string(text)
    except TemplateSyntaxError as error:
        return f"line {error.lineno}: {str(error.message).rstrip('.')}"
    return None


def files(config: Config) -> Iterator[Remark]:
    folder = config.league.templates_dir
    if not folder.is_dir() and "templates_dir" in config.league.model_fields_set:
        yield Remark("note", f"There is no folder {folder}, so no template is overridden.", "Check templates_dir.")
    if not folder.is_dir() or folder.samefile(render.SHIPPED):
        return
    shipped, own = list(filter(render.may_override, _names(render.SHIPPED))), _own_texts(folder)
    for name in _names(folder):
        is_included = any(name in (text or "") for other, text in own.items() if other != name)
        if name not in own or not (name in shipped or is_included):
            nearest = difflib.get_close_matches(name.lower(), shipped, 1, 0)[0]
            yield Remark("note", f"{folder / name} overrides nothing.", f"Did you mean {folder / nearest}?")
        elif flaw := _flaw(own[name]):
            yield Remark("FAULT", f"The template {folder / name} is broken: {flaw}.", REMEDY)


def rehearsal(app: App) -> Iterator[Remark]:
    """Render the signature, and the next newsletter in every form, as a draft and as published."""
    own = _own_texts(app.settings.templates_dir)
    broken = {name for name, text in own.items() if _flaw(text)}
    renderings = [(SIGNATURE, partial(app.render, SIGNATURE))]
    if can_draft := games.last_biweek(app.db) and app.directory().players and not app.season_closed:
        made = publishing.draft(app)
        for (form, name), is_draft in product(publishing.TEMPLATES.items(), (True, False)):
            renderings.append((name, partial(publishing.render, app, made, form, is_draft)))
    for name, rendering in renderings:
        try:
            if name not in broken:
                rendering()
        except ConfigError as error:
            broken.add(name)
            yield Remark("FAULT", str(error), REMEDY)
    if can_draft and not broken:
        yield Remark("ok", f"Newsletter {app.next_newsletter} can be drafted as text, Markdown and HTML.")
