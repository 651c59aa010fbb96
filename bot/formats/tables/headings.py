"""Matching a table's headings to the columns that the bot reads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz.distance import OSA

from bot.phrases import fold

LETTER = re.compile("[A-Za-z]")


@dataclass(frozen=True, eq=False)
class Columns:
    """A table's columns. Patterns are matched against a heading's `key`."""

    required: tuple[str, ...]  # "player|last" is satisfied by either column
    optional: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)  # by column: space-separated patterns, best first
    statistics: str = "(?!)"  # headings that mark a statistics table, whose other headings are not checked

    def names(self, headings: Sequence[str]) -> list[str | None]:
        """Return the column under each heading. Of rival headings for one column, the best wins."""
        matches = [self.match(heading) if LETTER.search(heading) else None for heading in headings]
        best = dict(sorted(filter(None, matches), reverse=True))
        return [match[0] if match and best[match[0]] == match[1] else None for match in matches]

    @lru_cache(maxsize=4096)  # noqa: B019 (there are few instances)
    def match(self, heading: str) -> tuple[str, int] | None:
        """Return the column that a heading can name, and its rank: 0 for the column's own name."""
        text = key(heading)
        for name in "|".join((*self.required, *self.optional)).split("|"):
            if text == name.replace("_", ""):
                return name, 0
        for name, patterns in self.synonyms.items():
            for rank, pattern in enumerate(patterns.split(), 1):
                if re.fullmatch(pattern, text):
                    return name, rank
        return None

    def missing(self, cells: Sequence[str]) -> list[str]:
        names = set(self.names(cells))
        choices = [either.split("|") for either in self.required]
        return list(dict.fromkeys(choice[0] for choice in choices if names.isdisjoint(choice)))

    def is_heading_row(self, cells: Sequence[str]) -> bool:
        return not self.missing(cells) and sum(map(bool, cells)) > 1 and not re.search(r"\w@\w", " ".join(cells))

    def has_statistics(self, headings: Sequence[str]) -> bool:
        return any(re.fullmatch(self.statistics, key(heading)) for heading in headings)

    def faults(self, headings: Sequence[str]) -> Iterator[str]:
        """Describe each missing, repeated or misspelt heading."""
        names = self.names(headings)
        spare = [heading for heading in headings if heading and not self.match(heading)]
        for name in self.missing(headings):
            near = [heading for heading in spare if _is_misspelling(heading, name) or name in fold(heading).split()]
            yield f'there is no "{name}" heading. {_how_to_add(name, near, spare)}'
        if self.has_statistics(headings):
            return
        for at, column in enumerate(names):
            if column and column in names[:at]:
                both = f"{quoted(headings[names.index(column)])} and {quoted(headings[at])}"
                yield f'{both} both head the "{column}" column. Remove or rename one.'
        for name in (name for name in self.optional if name not in names):
            for heading in (heading for heading in spare if _is_misspelling(heading, name)):
                yield f'the heading {quoted(heading)} looks like "{name}". Rename it to that, or to "notes" to skip it.'


@lru_cache(maxsize=4096)
def key(heading: str) -> str:
    """Reduce a heading to lower-case letters and digits: "Win %" is "winpct"."""
    return fold(heading[:100].replace("%", "pct").strip("▲▼")).replace(" ", "")


def quoted(cell: str) -> str:
    return f'"{cell}"' if len(cell) <= 60 else f'"{cell[:57]}..."'


def _how_to_add(name: str, near: list[str], spare: list[str]) -> str:
    if len(near) == 1:
        return f'Rename {quoted(near[0])} to "{name}".'
    if spare:
        return f"If {' or '.join(map(quoted, (near or spare)[:6]))} is that column, rename it. If not, add one."
    return "Add that column."


def _is_misspelling(heading: str, name: str) -> bool:
    """A short name allows no wrong letter, since "OT" is not "out" and "Term" is not "team"."""
    typed, right = key(heading), key(name)
    slips = 0 if len(right) < 5 else 1 if len(right) < 7 else 2
    is_cut_short = len(typed) >= 3 and right.startswith(typed)
    return OSA.distance(typed, right) <= slips or sorted(typed) == sorted(right) or is_cut_short
