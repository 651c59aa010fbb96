"""The manual's links, and the files that it and the code name, exist."""

import re

import pytest

from tests.support.manual import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.+)", path.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_path_in_a_page_leads_somewhere(page):
    text = page.read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    paths = re.findall(r"`((?:bot|docs|fixtures|tests|templates)/[\w./-]+)`", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_page_that_the_bot_names_exists():
    files = [*ROOT.glob("bot/**/*.py"), *ROOT.glob("templates/**/*.*"), ROOT / "config.example.toml"]
    named = {name for file in files for name in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
