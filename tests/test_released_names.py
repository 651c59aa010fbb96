"""Every name that a release offered is offered still. `fixtures/released` has a list for each release."""

import json
from pathlib import Path

import pytest
from typer.main import get_command

from bot.app.commands.verbs import VERBS
from bot.app.reports.tables import TABLES
from bot.cli.tree import cli
from bot.config import SECTIONS
from tests.support.manual import template_names

ROOT = Path(__file__).parents[1]
WITHDRAWN = {"nshl-bot restore --without-mail"}  # the changelog has the upgrade step for each


def command_line(command, path="nshl-bot"):
    yield path
    for parameter in command.params:
        yield from (f"{path} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name, inner in getattr(command, "commands", {}).items():
        yield from command_line(inner, f"{path} {name}")


def offered():
    return {
        "commands": list(command_line(get_command(cli))),
        "config keys": [f"[{name}] {key}" for name, section in SECTIONS.items() for key in section.model_fields],
        "JSON keys": [f"{name}: {key}" for name, table in TABLES.items() for key in table.columns],
        "mail commands": list(VERBS),
        # Other tests hold the manual to the templates.
        "template names": [f"{kind}: {name}" for kind, names in template_names().items() for name in names],
    }


@pytest.mark.parametrize("release", sorted((ROOT / "fixtures" / "released").glob("*.json")), ids=lambda path: path.stem)
def test_no_released_name_is_gone(release):
    now = offered()
    for kind, names in json.loads(release.read_text("utf-8")).items():
        assert set(names) - set(now[kind]) - WITHDRAWN == set(), kind
