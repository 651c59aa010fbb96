"""Find a table's columns: their positions from the rows, and their names from the heading."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from bot.formats.boxscore.heading_rows import Heading, delimiter_of
from bot.formats.boxscore.headings import NAME_ROLES, STRENGTHS, TIME_ROLES, Label, Vocabulary, key_of, label_of
from bot.formats.boxscore.lines import Line, Span, Token, overlap, text_of
from bot.formats.boxscore.rows import Row, kind_of


class Column(NamedTuple):
    key: str  # the same for the same figure in another table
    heading: str  # "column 5" where it has none
    role: str
    is_taught: bool


def lay_out(rows: list[Row], totals: list[Row], heading: Heading | None, words: Vocabulary) -> list[Column]:
    """Find the columns, and fill in each row's cells."""
    labels = heading.figures if heading else []
    roles = [label.role for label in labels]
    for row in rows + totals:
        if "decision" not in roles and not any(player.is_goalie for player in row.fits):  # so L is a left wing
            row.figures = [token for token in row.figures if token[0] not in "LWlw"]
        if heading and row.name:
            _settle_name(row, heading, roles)
    first = [row for row in rows if row.figures and not row.after_text]
    core = list({text_of(row.name): row for row in reversed(first) if row.fits}.values())[::-1] or first
    if heading and core and len(labels) > (most := max(len(row.figures) for row in core)):
        joined = _with_strengths_joined(labels, words)
        labels = joined if len(joined) == most or not heading.line.is_spaced else labels
    if core and not (labels and all(len(row.figures) in (0, len(labels)) for row in rows + totals)):
        return _named(_by_place(rows + totals, core, heading, labels), words)
    for row in rows + totals:
        if len(row.figures) in (0, len(labels)):
            row.cells = [token[0] for token in row.figures] or [""] * len(labels)
    return _named(labels, words)


def _settle_name(row: Row, heading: Heading, roles: Sequence[str]) -> None:
    """Separate a name from its figures. An E or a W beside it is a figure only under +/- or Dec."""
    row.figures = row.lead + row.figures if heading.leads else row.figures
    if len(row.figures) < len(roles):
        right = row.neighbour.name if row.neighbour and row.figures and not row.neighbour.lead else []
        if len(row.name) > 1 and _is_figure(row.name[-1], row.name[-2], row.line, heading, roles):
            row.figures.insert(0, row.name.pop())
        elif len(right) > 1 and _is_figure(right[0], right[1], row.line, heading, roles[::-1]):
            row.figures.append(right.pop(0))
    if heading.delimiter and len(row.line.fences(heading.delimiter)) == len(heading.line.fences(heading.delimiter)):
        spans = zip(row.tokens, row.line.spans(row.tokens, heading.delimiter), strict=True)
        words = [(heading.roles_by_cell.get(span), token) for token, span in spans if token.lastgroup == "word"]
        if name := [token for role, token in words if role in NAME_ROLES and token in row.name]:
            row.name, row.side = name, text_of(token for role, token in words if role == "side")
            row.notes = f"{text_of(token for role, token in words if role == 'team')} {row.notes}".strip()


def _is_figure(word: Token, beside: Token, line: Line, heading: Heading, roles: Sequence[str]) -> bool:
    """Return whether a word beside a name is a figure. `roles` are the columns', going away from the name."""
    role = "plus_minus" if word[0].lower() in ("e", "even") else "decision"
    if kind_of(word[0]) not in "el" or role not in roles:
        return False
    if not (line.is_spaced or line.delimiter):
        return roles[0] == role
    above = [label.role for label in heading.figures if overlap(heading.span(label, ""), word.span())]
    return role in above or not line.is_joined(*sorted((word, beside), key=lambda token: token.start()))


def _with_strengths_joined(labels: Sequence[Label], words: Vocabulary) -> list[Label]:
    """Join labels such as "PP TOI", for a heading with more labels than the rows have figures."""
    joined: list[Label] = []
    for label in labels:
        if joined and key_of(joined[-1].text) in STRENGTHS and sum(each.text == label.text for each in labels) > 1:
            label = label_of([*joined.pop().tokens, *label.tokens], words)
        joined.append(label)
    return joined


def _spans(row: Row, delimiter: str) -> list[Span]:
    """Return the figures' positions. Cells are counted from the name's cell, which may span several."""
    origin = row.cell_of_name(delimiter) if delimiter else 0
    return [(start - origin, end - origin) for start, end in row.line.spans(row.figures, delimiter)]


def _by_place(rows: list[Row], core: list[Row], heading: Heading | None, labels: list[Label]) -> list[Label | None]:
    """Lay out by position a table with blanks, cells such as "17 - 18", or a heading that does not match.

    The `core` rows show where the columns stand. A row that has a figure for each is read in order all the same.
    """
    is_padded = heading and "\t\t" in heading.line.tabbed.strip()  # tabs were typed until the columns lined up
    delimiter = "" if is_padded and not core[0].abreast else delimiter_of(core[0])
    has_places = bool(delimiter) or all(row.line.is_spaced for row in core)
    counts = Counter(len(row.figures) for row in core)
    above = _label_spans(heading, labels, core[0], delimiter) if heading else []
    width = 0
    if spans := _clusters(core, delimiter) if has_places and (delimiter or max(counts) != len(labels)) else []:
        cells = [(at, at + 1) for at in range(1, spans[-1][1])] if delimiter else []
        blank = [span for span, _ in above] or cells  # a column may be blank in every row
        spans = sorted(spans + [span for span in blank if not any(overlap(span, each) for each in spans)])
    else:
        width = len(labels) if counts[len(labels)] else counts.most_common(1)[0][0]
        full = [_spans(row, delimiter) for row in core if len(row.figures) == width]
        spans = [(median_low(s[0] for s in each), median_low(s[1] for s in each)) for each in zip(*full, strict=True)]
        has_places &= sum(all(map(overlap, each, spans)) for each in full) >= 0.75 * len(full)
    for row in rows:
        if len(row.figures) in (0, width):
            row.cells = [token[0] for token in row.figures] or [""] * len(spans)
        elif has_places and (delimiter or row.line.is_spaced):
            row.cells = _cells(row, spans, delimiter)
    if width == len(labels) > 0:
        return list(labels)
    return [_joined([label for place, label in above if has_places and overlap(place, span)]) for span in spans]


def _label_spans(heading: Heading, labels: Sequence[Label], row: Row, delimiter: str) -> list[tuple[Span, Label]]:
    if not delimiter or not labels:
        return [(heading.span(label, ""), label) for label in labels]
    origin = row.cell_of_name(delimiter)
    places = [heading.span(label, delimiter)[0] - origin for label in labels]
    spanned = len(row.line.fences(delimiter)) - len(heading.line.fences(delimiter))
    if spanned > 0 and not row.abreast and (places[0] <= 0 or len(heading.lines) > 1):
        # Some of its cells span several columns: the names', and the time's if that has a second row.
        spare = len(row.line.fences(delimiter)) - origin - len(labels)
        group = next((at for at, label in enumerate(labels) if label.role in TIME_ROLES), None)
        if spare < 0 or (spare and group is None):
            return []
        places = [at + 1 if at <= (group or 0) else at + 1 + spare for at in range(len(labels))]
    return [((place, place + 1), label) for place, label in zip(places, labels, strict=True)]


def _clusters(rows: Sequence[Row], delimiter: str) -> list[Span]:
    """Return the stretches of the page that hold figures, or none if the rows are out of line."""
    filled = sorted({span for row in rows for span in _spans(row, delimiter)})
    if delimiter:
        return filled
    spans: list[Span] = []
    for span in filled:
        if spans and overlap(spans[-1], span):
            span = spans[-1][0], max(span[1], spans.pop()[1])
        spans.append(span)
    is_pushed = any(overlap(word.span(), span) for row in rows for word in row.name for span in spans)  # by a long name
    return spans if not is_pushed and all(_cells(row, spans, delimiter) for row in rows) else []


def _cells(row: Row, spans: Sequence[Span], delimiter: str) -> list[str] | None:
    cells = [""] * len(spans)
    for token, place in zip(row.figures, _spans(row, delimiter), strict=True):
        under = [spans.index(place)] if place in spans else [at for at, x in enumerate(spans) if overlap(place, x)]
        if len(under) > 1:  # a wide figure
            under = [at for at in under if spans[at][1] == place[1]] or [at for at in under if spans[at][0] == place[0]]
        if len(under) != 1:
            return None
        before = cells[under[0]]
        is_second = before[-1:].isdigit() and not delimiter and token[0] != "-"
        if is_second and row.line.text[: token.start()].rstrip()[-1].isdigit():
            return None  # two figures with no dash or slash between them
        cells[under[0]] = f"{before} {token[0]}".strip()
    return cells


def _joined(labels: Sequence[Label]) -> Label | None:
    if len(labels) < 2:
        return labels[0] if labels else None
    return Label(" ".join(label.text for label in labels), "", labels[0].tokens)


def _named(labels: Sequence[Label | None], words: Vocabulary) -> list[Column]:
    columns = []
    seen: Counter[str] = Counter()
    for number, label in enumerate(labels, 1):
        heading = label.text if label else f"column {number}"
        is_taught = key_of(heading) in words.taught
        role = words.roles[key_of(heading)] if is_taught else label.role if label else ""
        key = role if role not in ("", "other") and not is_taught else key_of(heading)
        seen[key] += 1
        columns.append(Column(key if seen[key] == 1 else f"{key} {seen[key]}", heading, role, is_taught))
    return columns
