"""Reading the cells of a text file, a workbook or a saved web page. The content shows which it is."""

import csv
import email
import io
import re
import unicodedata
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Literal

from bot import html_text
from bot.errors import BadTable
from bot.formats import archive
from bot.text import decode

if TYPE_CHECKING:  # lxml is slow to load
    from lxml.html import HtmlElement

MAX_BYTES = 20_000_000  # of a file, and of what an xlsx unpacks to
MAX_ROWS = 50_000  # in all the sheets of a workbook together
MAX_COLUMNS = 200
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
FAR_CELL = re.compile(rb'<c r="([A-Z]{3}\d+|[A-Z]+\d{6,})"[^>/]*>')
SAVE_AS = "Save it as CSV or xlsx."
# The parts of a page to skip. A footnote's number would run into the name or the figure before it.
UNSEEN = "//script | //style | //template | //select | //nav | //sup[not(translate(., '0123456789[](), ', ''))]"
LAYOUT_CELLS = "//tr[.//br or .//pre or .//li or .//table or .//p[2] or .//div[2]]/*[self::td or self::th]"
EDGE = "\ue002"  # marks where a table starts and ends in the page's text


class DateCell(str):
    """A cell that the spreadsheet itself holds as a date, spelled 2003-10-08."""


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    above: list[str] = field(default_factory=list)  # a sheet's name, or a page's text since its last table
    broken: bool = False  # the row after the last one could not be split
    name: str = ""  # of a sheet


@dataclass(frozen=True)
class Source:
    kind: Literal["text", "workbook", "page"]
    grids: list[Grid]  # a text split by each separator, a workbook's sheets, or a page's tables
    lines: list[str] = field(default_factory=list)  # the same, as it would be printed
    other_sheets: list[Grid] = field(default_factory=list)  # the rest of the workbook

    @property
    def has_several_sheets(self) -> bool:
        return sum(bool(sheet.name and sheet.rows) for sheet in (*self.grids, *self.other_sheets)) > 1

    @classmethod
    def of_sheets(cls, sheets: Sequence[Grid], others: Sequence[Grid] = ()) -> "Source":
        rows = [cells for sheet in sheets for cells in [*([[sheet.name]] if sheets[1:] else []), *sheet.rows]]
        return cls("workbook", list(sheets), ["\t".join(filter(None, cells)) for cells in rows], list(others))


def open_source(data: bytes, fill_merged: bool = True) -> Source:
    """Read a file's cells. With `fill_merged`, a cell that is merged over several rows is repeated in each."""
    if len(data) > MAX_BYTES:
        raise BadTable([f"The file is over {MAX_BYTES // 1_000_000} MB. Copy the table alone into a new file."])
    if data.startswith(WORKBOOK_SIGNATURES):
        return Source.of_sheets(_sheets(data, fill_merged))
    text = decode(_unpacked(data))
    if text is None or archive.is_decoration(data) or archive.is_document(data):
        raise BadTable([f"This file is neither text nor a spreadsheet. {SAVE_AS}"])
    if text.lstrip().startswith("<") and re.search(r"(?i)<(html|body|table|pre|p|br|li)[\s>/]", text):
        return _page(text)
    text = re.sub(r"\Asep=.(\r\n|\r|\n)", "", text)  # Excel obeys this line and does not show it
    return Source("text", [_split(text, separator) for separator in ",;\t|"], re.split(r"\r\n|\r|\n", text))


def clean(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text)).strip()
    return re.sub(r"^'(?=[=+\-@])", "", text)  # the guard that keeps a spreadsheet from running a cell


def _split(text: str, separator: str) -> Grid:
    text = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    rows: list[list[str]] = []
    try:
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True):
            _check_length(len(rows))
            rows.append([clean(cell) for cell in cells[:MAX_COLUMNS]])
    except csv.Error:
        return Grid(rows, broken=True)
    return Grid(rows)


def _check_length(rows: int) -> None:
    if rows >= MAX_ROWS:
        raise BadTable([f"The file has over {MAX_ROWS:,} rows. Copy the table alone into a new file."])


def _sheets(data: bytes, fill_merged: bool) -> list[Grid]:
    """Return every sheet. A hidden one comes back empty."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets: list[Grid] = []
    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(data)
            fill_merged &= b"content.xml" not in data  # the library cannot see the merged cells of an ods
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            rows, name = [], clean(sheet.name)
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=fill_merged)
                _check_length(sum(len(grid.rows) for grid in sheets) + cells.total_height)
                values = cells.to_python(skip_empty_area=False, preserve_errors=True)
                rows = [[_cell_text(value) for value in row[:MAX_COLUMNS]] for row in values]
                for (top, left), (bottom, _) in cells.merged_cell_ranges if fill_merged else ():
                    for row in rows[top + 1 : bottom + 1]:
                        row[left : left + 1] = rows[top][left : left + 1]
            sheets.append(Grid(rows, [name], name=name))
    except (BadTable, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a damaged workbook can make the library panic, which is no Exception
        raise BadTable([f"This is not a workbook that can be opened, or it has a password. {SAVE_AS}"]) from error
    return sheets


def _check_unpacked_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:  # zipfile never yields more than the stated sizes
        if sum(member.file_size for member in packed.infolist()) > MAX_BYTES:
            megabytes = MAX_BYTES // 1_000_000
            raise BadTable([f"The workbook unpacks to over {megabytes} MB. Copy the table alone into a new file."])
        for name in packed.namelist():  # the library takes memory for every cell up to the farthest
            if far := FAR_CELL.search(packed.read(name)):
                raise BadTable([f"A sheet has something in cell {far[1].decode()}, far outside any table. Delete it."])


def _cell_text(value: object) -> str:
    if isinstance(value, date):
        return DateCell(value.isoformat()[:10])
    # An error such as #N/A keeps its text, so that it is reported and not taken for an empty cell.
    return f"{value:.15g}" if isinstance(value, float) else clean(str(getattr(value, "value", value)))


def _unpacked(data: bytes) -> bytes:
    """Return the page inside a browser's "single file" (.mht), and any other file as it is."""
    if not re.search(rb"(?im)^content-type: *multipart/related", data[:2000]):
        return data
    pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
    return b"".join(page for part in pages if isinstance(page := part.get_payload(decode=True), bytes))


def _page(html: str) -> Source:
    """Read a page's lines and its innermost tables. A table that holds another is only layout."""
    tree = html_text.parse(html.replace(EDGE, ""))
    for element in tree.xpath(UNSEEN):
        element.drop_tree()
    tables = []
    for table in tree.xpath("//table[not(.//table)]"):
        tables.append(Grid(_rows(table), [_text(caption) for caption in table.iter("caption")]))
        for place in (0, len(table) + 1):
            table.insert(place, edge := tree.makeelement("div"))
            edge.text = EDGE
    for cell in tree.xpath(LAYOUT_CELLS):
        cell.tag = "div"
    for element in tree.xpath("//*[@style]"):  # a page's hidden tabs are read too
        del element.attrib["style"]
    pieces = [list(filter(None, map(str.strip, piece.splitlines()))) for piece in html_text.lay_out(tree).split(EDGE)]
    above: list[str] = []
    for table, before, inside in zip(tables, pieces[::2], pieces[1::2], strict=False):
        table.above[:0] = above = above + list(map(clean, before))
        is_banner = not any(len(row) > 1 for row in table.rows[1:])  # it may be the next table's title
        above = above + list(map(clean, inside)) if is_banner else []
    _check_length(sum(map(len, pieces)))
    return Source("page", tables, [line for piece in pieces for line in piece])


def _text(cell: "HtmlElement") -> str:
    pieces = cell.xpath(".//text() | .//br | .//p")
    return clean("".join(piece if isinstance(piece, str) else " " for piece in pieces))


def _span(cell: "HtmlElement", name: str) -> int:
    return max(1, int(found[0])) if (found := re.match(r"[0-9]{1,3}", cell.get(name, "").strip())) else 1


def _rows(table: "HtmlElement") -> list[list[str]]:
    """Return a table's cells. A cell that runs across the whole table is a row of one."""
    rows = []
    hanging: dict[int, list[str]] = {}  # by column: a cell's text, once for each further row that it spans
    for row in table.iter("tr"):
        cells: list[str] = []
        for cell in (elements := list(row.iter("td", "th"))[:MAX_COLUMNS]):
            while hanging.get(len(cells)):
                cells.append(hanging[len(cells)].pop())
            hanging[len(cells)] = [_text(cell)] * (_span(cell, "rowspan") - 1)
            cells += [_text(cell), *[""] * (_span(cell, "colspan") - 1)]
        while hanging.get(len(cells)):
            cells.append(hanging[len(cells)].pop())
        is_banner = len(elements) == 1 and not any(cells[1:])
        rows.append(cells[: 1 if is_banner else MAX_COLUMNS])
    return rows
