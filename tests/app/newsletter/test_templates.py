"""The newsletter's HTML, and what its page of the manual promises."""

import dataclasses
import re

import pytest

from bot.app.newsletter import edition, publishing
from bot.app.newsletter.sections import leaders, team_pages
from bot.render import environment
from tests.support import manual
from tests.support.league import result, roster, words
from tests.support.pages import shown

MANUAL = manual.page("newsletter")
DOCUMENTED = manual.template_names()


def fields(kind):
    return {field.name for field in dataclasses.fields(kind)}


def override(league, name, text):
    path = league.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def test_the_manual_lists_every_variable_and_each_reaches_a_template(league):
    names = DOCUMENTED["Variables"]
    assert names == fields(edition.Edition) | {"league", "draft"}
    override(league, "templates/newsletter/newsletter.txt", " ".join(f"{{{{ {name} is defined }}}}" for name in names))
    assert league.draft().split() == ["True"] * len(names)


def test_the_manual_lists_every_field_of_every_value():
    kinds = [
        kind
        for module in (edition, leaders, team_pages)
        for name, kind in vars(module).items()
        if dataclasses.is_dataclass(kind) and kind.__module__ == module.__name__ and not name.startswith("_")
    ]
    kinds[kinds.index(edition.Edition)] = edition.Standing
    assert kinds and [DOCUMENTED[kind.__name__] for kind in kinds] == [fields(kind) for kind in kinds]


@pytest.mark.parametrize("template", publishing.TEMPLATES.values())
def test_each_form_has_the_documented_blocks(template):
    assert environment().get_template(template).blocks.keys() - {"style"} == DOCUMENTED["Sections"]


def test_the_manuals_overrides_work(league):
    for name, text in re.findall(r"In `(templates/\S+)`:\n\n```jinja\n(.*?)```", MANUAL, re.S):
        override(league, name, text)
    text, page = league.draft(), league.draft("html")
    assert text.startswith("The NSHL Gazette, number 2 The games of") and "Rosters" not in text
    assert re.search("Free Agent Signings.*Claims close on Thursday. Scores", text)
    assert "darkgreen; }</style>" in page and "Schedule and Injuries" in page
    assert words(league.write("SEA", "HELP")[0]).endswith("Keep your stick on the ice. The NSHL office")


def test_the_html_has_the_sections_of_the_text_in_the_same_order(league):
    league.send(result(1))
    league.publish(2)
    league.do("RESULT 1 5-4")
    league.write("SEA", f"SIGN {roster('FA')[0]}")
    with league.app() as app:
        made = dataclasses.replace(publishing.draft(app), questions=["Is it so?"], seeds={"West": ["Erie"]})
        text, page = (publishing.render(app, made, form, is_draft=True) for form in ("text", "html"))
    headings = re.findall(r"(.+)\n=+\n", text)
    assert len(headings) == 9 and re.findall("<h2>(.*)</h2>", page) == headings
    for sentence in ("Is it so?", "seeds, West Erie", made.signings[0], made.corrections[0], "DRAFT"):
        assert sentence in shown(page)


def test_a_template_copied_from_the_first_release_still_finds_the_shared_tables(league):
    own = """{% import "site/tables.html" as tables %}<body><style>{% include "site/tables.css" %}</style>
    {% for team in teams %}{{ tables.grid(team) }}{% endfor %}
    {% for group, rows in standings.items() %}{{ tables.standings(group, rows) }}{% endfor %}"""
    override(league, "templates/newsletter/newsletter.html", own)
    league.send(result(1))
    page = shown(league.draft("html"))
    assert f"{league.ruling(1)['player']} [" in page and "Seattle Rainiers 1 1 0 0 0 2 1.000 4 1" in page


@pytest.mark.parametrize("form", publishing.TEMPLATES)
def test_the_free_agents_who_can_be_signed_come_first(league, form):
    short, *others = sorted(roster("FA"))
    league.set_player(short, gp=2)
    listed = league.draft(form).split("The free-agent list")[1]
    assert all(listed.index(name) < listed.index("cannot be signed") < listed.index(short) for name in others)


def test_each_section_and_team_in_the_html_has_a_way_back_to_the_top(league):
    page = league.draft("html")
    assert page.count('<a name="top">') == 1 and page.count('href="#top"') > page.count("<h2>") + 4
