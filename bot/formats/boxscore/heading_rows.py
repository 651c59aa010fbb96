"""Find the heading above a table, and which of its labels stand over figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from bot.formats.boxscore.headings import NAME_ROLES, STRENGTHS, WORD_ROLES, Label, Vocabulary, key_of, read_labels
from bot.formats.boxscore.lines import Line, Span, Token, overlap, text_of
from bot.formats.boxscore.rows import Row
from bot.formats.boxscore.titles import mark_in, read_sentence
from bot.formats.names import Directory


@dataclass
class Heading:
    line: Line
    labels: list[Label]
    figures: list[Label]  # those of them that stand over figures
    teams: frozenset[str]
    delimiter: str
    lines: list[Line]  # with its second row, if it has one
    leads: bool = False  # figures stand before the names

    @cached_property
    def roles_by_cell(self) -> dict[Span, str]:
        return {self.span(label, self.delimiter): label.role for label in self.labels}

    def span(self, label: Label, delimiter: str) -> Span:
        first, last = self.line.spans([label.tokens[0], label.tokens[-1]], delimiter)
        return first[0], last[1]


def delimiter_of(row: Row) -> str:
    """Return the mark between a row's cells. A mark that only frames groups of columns does not count."""
    delimiter = row.line.delimiter
    spans = row.line.spans([*row.name[-1:], *row.figures], delimiter)
    return delimiter if len(set(spans)) * 3 > len(spans) * 2 else ""


def _above(text: Row, row: Row) -> list[Token]:
    """Return the part of a line that stands over a row's pane."""
    if text.abreast or not (row.abreast or row.pane) or not (row.line.is_spaced or row.line.delimiter):
        return text.tokens
    delimiter = row.line.delimiter if row.line.delimiter in text.line.tabbed else ""
    start = row.line.spans(row.tokens[:1], delimiter)[0][0] if row.pane else 0
    end = row.line.spans(row.neighbour.tokens[:1], delimiter)[0][0] if row.neighbour else 9999
    spans = text.line.spans(text.tokens, delimiter)
    return [token for token, span in zip(text.tokens, spans, strict=True) if start < span[1] <= end]


def part_above(text: Row, row: Row, directory: Directory) -> str:
    """Return the text above a row. Of two teams named over side-by-side tables, the left is the first table's."""
    if row.abreast and not text.abreast:
        sentence = read_sentence(text.line.text, directory)
        if len(sentence.mentions) == 2 > row.pane and sentence.is_label and not {"at", "vs"} & set(sentence.words):
            return " ".join(sentence.words[slice(*sentence.mentions[row.pane][:2])])
        return "" if row.pane and text.tokens and text.tokens[0].start() < 8 else text_of(_above(text, row))
    return text_of(text.tokens)


def find_heading(above: Sequence[Row], row: Row, directory: Directory, words: Vocabulary) -> Heading | None:
    """Choose the line above a table that names most columns, and join a second heading row to it."""
    found: list[Heading] = []
    likely: list[Heading] = []
    for text in (text for text in reversed(above) if text.tokens):
        if likely and (text.line.number < found[-1].line.number - 2 or _names_a_game(text.line, directory)):
            break
        found.append(_heading(text, row, directory, words))
        likely += found[-1:] if _is_heading(found[-1], row, directory, is_nearest=text is above[-1]) else []
    best = max(likely, key=lambda heading: sum(bool(label.role) for label in heading.figures), default=None)
    if best is None:
        return None
    for other in found:
        is_next = 0 < abs(other.line.number - best.line.number) <= 2 and not _has_numbers(other)
        is_title = mark_in(other.line) or not read_sentence(other.line.text, directory).other_words
        if is_next and other.figures and (other in likely or not is_title):
            _add_second_row(best, other, words)
    return best


def _names_a_game(line: Line, directory: Directory) -> bool:
    sentence = read_sentence(line.text, directory)
    return len(sentence.mentions) == 2 and not sentence.other_words


def _has_numbers(heading: Heading) -> bool:
    numbers = [label.text for label in heading.figures if label.tokens[0].lastgroup == "number"]
    return bool(numbers) and numbers[:3] != ["1", "2", "3"]


def _is_heading(heading: Heading, row: Row, directory: Directory, is_nearest: bool) -> bool:
    """Tell a heading from a title, a caption or a sentence."""
    roles = [label.role for label in heading.figures]
    known = sum(map(bool, roles))
    if not roles or _has_numbers(heading) or (len(roles) == 1 and len(row.figures) > 2):
        return False
    if known * 3 >= len(roles) and (known > 1 or "ac" in roles or "minutes" in roles):
        return True
    least = max(len(row.figures), 1 if known or row.line.is_spaced else 2)
    fits = (is_nearest or known > 0) and least <= len(roles) <= 2 * len(row.figures) + 1
    is_title = any(key_of(label.text) in ("at", "vs", "@") for label in heading.figures)
    return fits and not is_title and bool(read_sentence(heading.line.text, directory).other_words or known)


def _heading(text: Row, row: Row, directory: Directory, words: Vocabulary) -> Heading:
    delimiter = delimiter_of(row) if row.line.delimiter in text.line.tabbed else ""
    labels = read_labels(text.line, _above(text, row), delimiter, words)
    has_places = bool(delimiter) or (text.line.is_spaced and row.line.is_spaced)
    crowded = (label for label in labels if delimiter and not label.role)
    if any(sum(key_of(word[0]) in words.roles for word in label.tokens) > 2 for label in crowded):
        delimiter, has_places, labels = "", False, read_labels(text.line, text.tokens, "", words)  # parted by spaces
    labels = labels if has_places or text.abreast else _own_half(labels, row)
    heading = Heading(text.line, labels, [], frozenset(), delimiter, [text.line])
    before_names = takewhile(lambda label: label.role not in NAME_ROLES, labels if row.lead else ())
    is_needed = any(label.role in ("ac", "minutes", "goals") for label in before_names)
    heading.leads = len(row.lead) > len(row.figures) or (is_needed and any(x.role in NAME_ROLES for x in labels))
    if heading.leads:
        kept = [label for label in labels if label.role == "jersey" or label.role not in WORD_ROLES]
        heading.figures = [label for label in kept if label.role or not directory.mentions_in(label.text)]
    else:
        first = _after_names(heading, row, has_places, directory)
        heading.figures = [label for label in labels[first:] if label.role not in WORD_ROLES]
    mentions = directory.mentions_in(" ".join(label.text for label in labels if label not in heading.figures))
    heading.teams = frozenset.intersection(*(mention.teams for mention in mentions)) if mentions else frozenset()
    return heading


def _after_names(heading: Heading, row: Row, has_places: bool, directory: Directory) -> int:
    """Count the labels that head the names: by position, or else those in excess of the figures."""
    labels = heading.labels
    first = max((at + 1 for at, label in enumerate(labels[:-1]) if label.role in NAME_ROLES), default=0)
    name_end = row.line.spans(row.name[-1:], heading.delimiter)[0][1]
    rest = [(at, label) for at, label in enumerate(labels) if at >= first and label.role not in WORD_ROLES]
    for left, (at, label) in zip(range(len(rest), 0, -1), rest, strict=True):
        is_surplus = left > len(row.figures)
        is_over_names = heading.span(label, heading.delimiter)[0] < name_end if has_places else is_surplus
        if not is_over_names or (label.role and not (is_surplus and directory.teams_called(label.text))):
            break
        first = at + 1
    return first


def _own_half(labels: list[Label], row: Row) -> list[Label]:
    """Split two unspaced headings on one line, which end with the same labels, and return the row's half."""
    keys = [label.text for label in labels]
    for length in range(len(keys) // 2, 0, -1):
        for cut in range(length, len(keys) - length + 1):
            if keys[cut - length : cut] == keys[-length:] and (row.abreast or len(row.figures) <= cut):
                return labels[cut:] if row.pane else labels[:cut]
    return labels


def _add_second_row(heading: Heading, other: Heading, words: Vocabulary) -> None:
    """Join "Pen" above "Min". Cells that span several columns cannot be matched, and are left alone."""
    delimiter = heading.delimiter
    if delimiter and len(heading.line.fences(delimiter)) != len(other.line.fences(delimiter)):
        heading.lines.append(other.line)
    elif delimiter or (heading.line.is_spaced and other.line.is_spaced):
        heading.lines.append(other.line)
        heading.teams = heading.teams or other.teams
        for part in other.figures:
            span = other.span(part, delimiter)
            under = [at for at, label in enumerate(heading.figures) if overlap(heading.span(label, delimiter), span)]
            if len(under) == 1:
                label = heading.figures[under[0]]
                upper, lower = (part, label) if other.line.number < heading.line.number else (label, part)
                text = f"{upper.text} {lower.text}"
                alone = "other" if key_of(upper.text) in STRENGTHS else label.role or part.role
                heading.figures[under[0]] = Label(text, words.roles.get(key_of(text), alone), label.tokens)
            elif not under and not delimiter and part.role and heading.figures[0].tokens[0].start() < span[1] + 12:
                heading.figures = sorted([*heading.figures, part], key=lambda label: label.tokens[0].start())
