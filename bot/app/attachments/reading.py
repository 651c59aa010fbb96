"""Tell a boxscore from a line sheet, and read it by the right rosters."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from bot.app.attachments.contents import Reading, Submission
from bot.app.core import App
from bot.errors import BadTable, Unreadable
from bot.formats.boxscore.detection import is_surely_boxscore, looks_like_boxscore
from bot.formats.boxscore.reader import read_boxscore
from bot.formats.line_sheet import looks_like_line_sheet
from bot.formats.names import Directory
from bot.formats.tables.sources import open_source
from bot.league.model import Boxscore
from bot.mail import html, limits
from bot.text import decode

SAMPLE = 100_000  # bytes
UNNAMED_TAB = re.compile(r"Sheet ?\d*")
WEB_PAGE = re.compile(r"<(?:!doctype html|html|head|body|pre|table)(?:>|\s[^<>@]*>)", re.I)


def read(app: App, text: str, rosters: Directory, needs_time: bool) -> Boxscore:
    skaters = min(map(sum, app.rules.line_ups))
    return read_boxscore(text, rosters, app.headings, needs_time=needs_time, skaters=skaters)


def _read(app: App, text: str, rosters: Directory) -> Reading:
    try:
        return Reading(rosters, read(app, text, rosters, needs_time=app.rules.injuries))
    except Unreadable as error:
        return Reading(rosters, error)


def boxscore(app: App, submission: Submission, biweek: int | None) -> Boxscore:
    """Return the boxscore by a biweek's rosters, reading it again only if other rosters read it first."""
    reading, rosters = submission.reading, app.directory(biweek)
    if reading is None or reading.rosters is not rosters:
        reading = _read(app, submission.text, rosters)
    if isinstance(reading.outcome, Unreadable):
        raise reading.outcome
    return reading.outcome


def as_text(content: bytes) -> str | None:
    has_nuls = content.rstrip(b"\0").count(b"\0") > len(content) // 100  # fewer are damage to a text
    is_binary = has_nuls and not content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    if is_binary or len(content) > limits.TEXT_BYTES or (text := decode(content)) is None:
        return None
    return html.to_text(text) if WEB_PAGE.search(text, 0, 2000) else text


def sheet_in_workbook(app: App, name: str, content: bytes) -> Submission | None:
    try:
        sheets = [sheet for sheet in open_source(content, fill_merged=False).grids if any(map(any, sheet.rows))]
    except BadTable:
        return None
    # Of several tabs, each one's name may be its heading: "Period 2", "Power play".
    texts = [
        [*(sheet.above if sheets[1:] else ()), *("\t".join(row).rstrip() for row in sheet.rows)] for sheet in sheets
    ]
    text = "\n".join(row for rows in texts for row in rows if not UNNAMED_TAB.fullmatch(row))
    return Submission(name, text, content, kind="line sheet") if looks_like_line_sheet(text, app.directory()) else None


def too_large_a_boxscore(app: App, name: str, content: bytes) -> Submission | None:
    """Recognise a boxscore that is past the size limit, by its name or by how it begins or ends."""
    opening = as_text(content[:SAMPLE]) if len(content) > limits.TEXT_BYTES else None
    if opening is None:
        return None
    ending = content[-SAMPLE:].decode("latin-1").replace("\0", "")
    rosters = app.directory(app.biweek_in_play)
    if "box" in name.lower() or any(looks_like_boxscore(text, rosters, app.headings) for text in (opening, ending)):
        return Submission(name, opening, content, kind="boxscore", is_too_large=True)
    return None


def examine(app: App, name: str, text: str, content: bytes | None = None, zipped_in: str | None = None) -> Submission:
    """Tell what a text is, and read it if it looks like a boxscore."""
    found, rosters = Submission(name, text, content, zipped_in), app.directory(app.biweek_in_play)
    if looks_like_boxscore(text, rosters, app.headings):
        found.kind, found.reading = "boxscore", _read(app, text, rosters)
    if not found.is_sound_boxscore and looks_like_line_sheet(text, app.directory()):
        is_sure = found.kind == "boxscore" and is_surely_boxscore(text, rosters, app.headings)
        found.kind = "boxscore" if is_sure else "line sheet"
    return found
