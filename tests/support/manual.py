"""Reads the manual's pages, for the tests that hold them to the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def section(name, heading):
    """Return the text under a heading, with its subsections."""
    return re.search(rf"(?ms)^(#+) {heading}\n(.*?)(?=^(?!\1#)#+ |\Z)", page(name))[2]


def rows(text):
    """Return the cells of each table row, without the headings."""
    found = re.findall(r"(?m)^\| (.*) \|\n(?!\|-)", text)
    return [row.split(" | ") for row in found]


def names(text):
    return set(re.findall(r"`(\w+)`", text))


def template_names():
    """Return what a league's own templates may use: the blocks, the variables, and each type's fields."""
    return {
        "The three forms": names(page("newsletter").partition("\n## ")[0]),
        "Sections": names(section("newsletter", "Sections")),
        "Variables": {name for cell, _ in rows(section("newsletter", "Variables")) for name in names(cell)},
        **{kind: names(fields) for kind, fields in rows(section("newsletter", "Fields"))},
    }
