"""Rewrite line-ups that are not tables as tables, so that the other stages can read them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile, zip_longest

from bot.formats.boxscore.headings import TIME_ROLES, Vocabulary, key_of
from bot.formats.boxscore.lines import LONGEST_LINE, Line
from bot.formats.boxscore.matched import FEWEST_SKATERS
from bot.formats.boxscore.rows import shape_of
from bot.phrases import fold

_FIGURE = r"[0-9]+(?:[:.][0-9]+)?"
_KEY_FIRST = re.compile(rf"\b(?P<key>[A-Za-z]+)(?: ?[:=] ?| )(?P<figure>{_FIGURE})\b")
_FIGURE_FIRST = re.compile(rf"\b(?P<figure>{_FIGURE}) ?(?P<key>[A-Za-z]+)\b")
_NAME_AND_FIGURE = re.compile(rf"\s*(?P<name>[^0-9,;]{{2,50}}?)[ (-]+(?P<figure>{_FIGURE})\)?\.?\s*")
_CAPTION = re.compile(r"\s*(?P<caption>[^:,0-9]{2,40}?)(?::| ?-+ )")
_NAME_ALONE = re.compile(r"[\s#0-9]*[^0-9]{3,50}[#0-9]{0,3}")
_LONGEST_PARAGRAPH = 20  # lines


def reflow(lines: Sequence[Line], words: Vocabulary) -> list[Line]:
    for rewrite in (_from_names_apart, _from_columns, _from_stacked_cells, _from_labelled_rows, _from_lists):
        lines = list(rewrite(lines, words.roles))
    return list(lines)


def _as(line: Line, *cells: str) -> Line:
    return line.reading(" | ".join(cell.replace("|", " ") for cell in cells))


def _is_bare(line: Line) -> bool:
    """Return whether a line has figures or a position, and no name."""
    return not line.is_prose and bool(re.fullmatch("[nbpel]+t?", shape_of(line.tokens())))


def _from_names_apart(lines: Sequence[Line], roles: Mapping[str, str]) -> Iterator[Line]:
    """Rejoin a table that was copied as all the names, then the heading, then all the figures."""
    done: list[Line] = []
    for is_figures, run in groupby(lines, key=lambda line: _is_bare(line) and len(line.tokens()) > 1):
        figures = list(run)
        names = done[-len(figures) - 1 : -1]
        is_headed = is_figures and bool(done) and sum(key_of(word) in roles for word in done[-1].text.split()) > 1
        if is_headed and len(names) == len(figures) and all(_NAME_ALONE.fullmatch(name.text) for name in names):
            rows = [row.reading(f"{name.text}\t{row.tabbed}") for name, row in zip(names, figures, strict=True)]
            done[-len(names) - 1 :] = [done[-1].reading(f"Player\t{done[-1].tabbed}"), *rows]
        else:
            done += figures
    yield from done


def _from_columns(lines: Sequence[Line], roles: Mapping[str, str]) -> Iterator[Line]:
    """Rebuild a table whose cells each hold a whole column: all the names, then each column's figures."""
    done: list[Line] = []
    table: list[Line] = []  # the rows just made, beside which the next may stand
    for is_figures, run in groupby(lines, key=lambda line: len(line.text.split()) == 1 and _is_bare(line)):
        figures = list(run)
        above = done[-len(figures) :] if is_figures else []
        names = list(takewhile(lambda line: _is_name(line, roles), reversed(above)))[::-1]
        if len(names) < FEWEST_SKATERS or len(figures) % len(names):
            done += figures
            continue
        del done[-len(names) :]
        left = table if table and done[-1] is table[-1] and len(table) == len(names) else []
        del done[len(done) - len(left) :]
        rows = [[*left[at : at + 1], name, *figures[at :: len(names)]] for at, name in enumerate(names)]
        table = [row[0].reading(" ".join(cell.text.strip() for cell in row)) for row in rows]
        done += table
    yield from done


def _is_name(line: Line, roles: Mapping[str, str]) -> bool:
    words = [key_of(word) in roles for word in line.text.split()]  # an initial may look like a heading
    return bool(_NAME_ALONE.fullmatch(line.text)) and sum(words) < min(2, len(words))


def _from_stacked_cells(lines: Sequence[Line], roles: Mapping[str, str]) -> Iterator[Line]:
    """Join figures on lines of their own to the name above them, and a heading's labels to each other."""
    done: list[Line] = []
    labels: list[str] = []
    has_jerseys = False
    for line, below in zip_longest(lines, lines[1:]):
        role = roles.get(key_of(line.text.strip()))
        is_jersey = line.text.strip().isdigit() and has_jerseys and below and not _is_bare(below)
        if role and (labels or not _is_bare(line)):
            labels.append(role)
            has_jerseys = labels[0] == "jersey"
            joins = len(labels) > 1
        else:
            labels, joins = [], bool(done) and _is_bare(line) and not is_jersey
            has_jerseys |= roles.get(key_of(line.text.split()[0] if line.text.split() else "")) == "jersey"
        if joins and len(done[-1].text) < LONGEST_LINE:
            done[-1] = done[-1].reading(f"{done[-1].tabbed} {line.tabbed}")
        elif not is_jersey:
            done.append(line)
    yield from done


def _from_labelled_rows(lines: Sequence[Line], roles: Mapping[str, str]) -> Iterator[Line]:
    """Rewrite rows such as "Lon Page G=1 AC=30" and "Lon Page - 30 AC, 1 G"."""
    rows = [_labelled_row(line.text, roles) for line in lines]
    keys = list(dict.fromkeys(key for row in rows if row for key in row[1]))
    is_headed = False
    for line, row in zip(lines, rows, strict=True):
        if row is None:
            yield line
        else:
            yield from [] if is_headed else [_as(line, "Player", *keys)]
            yield _as(line, row[0], *(row[1].get(key, "0") for key in keys))
        is_headed = row is not None


def _labelled_row(text: str, roles: Mapping[str, str]) -> tuple[str, dict[str, str]] | None:
    """Return the name, and each key's figure. The line's end tells whether keys come before figures."""
    pattern = _KEY_FIRST if text.rstrip(" .)")[-1:].isdigit() else _FIGURE_FIRST
    pairs = [(roles[key], pair) for pair in pattern.finditer(text) if (key := pair["key"].lower()) in roles]
    pairs = [(role, pair) for role, pair in pairs if role not in ("player", "goalie", "jersey")]
    figures = {pair["key"].upper(): pair["figure"] for _, pair in pairs}
    if sum(role in TIME_ROLES for role, _ in pairs) != 1:
        return None
    name, rest = text[: pairs[0][1].start()].strip(" -:,("), text[pairs[0][1].start() :]
    if re.search("[A-Za-z]{2}|[0-9]", pattern.sub("", rest)):
        return None  # prose
    caption = _CAPTION.match(name)
    if caption and roles.get(fold(caption["caption"])) in ("player", "goalie"):
        name = name[caption.end() :]
    return (name, figures) if 0 < len(name.split()) <= 5 else None


def _from_lists(lines: Sequence[Line], roles: Mapping[str, str]) -> Iterator[Line]:
    """Rewrite lists such as "Pilots: Jorvik 30, Page 27, ..." below a caption that says AC or TOI."""
    time, at = "", 0
    while at < len(lines):
        line = lines[at]
        words = fold(line.text.split(":")[0]).split()[:6]
        told = {roles.get(" ".join(words[start:end])) for end in range(len(words) + 1) for start in range(end)}
        time = "AC" if "ac" in told else "TOI" if "minutes" in told else time
        paragraph = _paragraph(lines, at) if time and line.text.count(",") + line.text.count(";") >= 2 else []
        rows = _list_as_table(paragraph, time) if paragraph else []
        yield from rows or [line]
        at += len(paragraph) if rows else 1
        time = time if rows or told & set(TIME_ROLES) or len(words) <= 4 else ""


def _paragraph(lines: Sequence[Line], start: int) -> Sequence[Line]:
    end = start + 1
    while end < min(len(lines), start + _LONGEST_PARAGRAPH) and lines[end].number == lines[end - 1].number + 1:
        if _CAPTION.match(lines[end].text) or re.search(r"[0-9)]\.\s*$", lines[end - 1].text):
            break
        end += 1
    return lines[start:end]


def _list_as_table(paragraph: Sequence[Line], time: str) -> list[Line]:
    text = "\n".join(line.text for line in paragraph)
    caption = _CAPTION.match(text)
    rows = [_as(paragraph[0], caption["caption"])] if caption else []
    rows.append(_as(paragraph[0], "Player", time))
    for item in re.compile(r"[^,;]+").finditer(text, caption.end() if caption else 0):
        pair = _NAME_AND_FIGURE.fullmatch(" ".join(item[0].split()))
        if pair is None:
            return []
        rows.append(_as(paragraph[text.count("\n", 0, item.end())], pair["name"], pair["figure"]))
    return rows
