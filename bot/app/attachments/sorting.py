"""Sort a mail's files by their content: boxscores with their exports, line sheets, and other archives."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePosixPath

from bot.app.attachments import reading
from bot.app.attachments.contents import SAYS_MANAGER, Archive, Contents, Kind, Submission, purpose_in
from bot.app.core import App
from bot.errors import OverLimit
from bot.formats import archive, proof
from bot.formats.boxscore.detection import split_boxscores
from bot.mail import html, quoting
from bot.mail.message import Mail
from bot.mail.parts import Attachment
from bot.phrases import fold

SHORTEST_PASTED = 150
LARGEST_LOGO = 20_000


def sort(app: App, mail: Mail, new_text: str, claimed: Collection[Attachment] = ()) -> Contents:
    """Sort the files and pasted texts, except the `claimed` files that a command uses. Nothing is stored."""
    found = Contents()
    for file in mail.files:
        if file not in claimed:
            _sort_file(app, file, found)
    plain = {submission.text for submission in found.submissions if submission.zipped_in is None}
    found.submissions = [s for s in found.submissions if s.zipped_in is None or s.text not in plain]
    attached = list(found.submissions)
    for pasted in (_pasted_in_body(app, mail, new_text), *(_pasted(app, text) for text in mail.other_texts)):
        if pasted:
            _take_text(app, pasted, found)
    is_manager_mail = SAYS_MANAGER.search(mail.topic) or any(map(_is_manager, found.packs))
    if not (found.submissions or found.line_sheets or is_manager_mail) and (found.packs or not mail.via_list):
        # Better held as a boxscore that cannot be read than passed over.
        found.submissions, found.loose = found.loose, []
    if found.submissions:
        _pair_exports(app, attached or found.submissions, _take_exports(found))
    return found


def boxscores_in(app: App, file: Attachment) -> list[Submission]:
    found = Contents()
    _sort_file(app, file, found)
    return [submission for submission in found.submissions if submission.kind == "boxscore"]


def _pasted(app: App, text: str) -> Submission | None:
    is_long_enough = len(text) >= SHORTEST_PASTED or "\n" in text.strip()
    return reading.examine(app, "", proof.without_block(text)) if is_long_enough else None


def _pasted_in_body(app: App, mail: Mail, new_text: str) -> Submission | None:
    """Read the body, and then its HTML if need be: Gmail wraps a pasted boxscore only in the plain text."""
    plain = _pasted(app, quoting.unquoted(mail.full_text) if mail.is_forward else new_text)
    if plain and plain.kind == "boxscore" and not plain.is_sound_boxscore and mail.spare_html:
        with suppress(OverLimit):
            whole = html.to_text(mail.spare_html)
            spare = _pasted(app, quoting.unquoted(whole) if mail.is_forward else quoting.new_text(whole))
            if spare and spare.is_sound_boxscore:
                return spare
    return plain


def _sort_file(app: App, file: Attachment, found: Contents) -> None:
    if archive.is_archive(file.content):
        _sort_archive(app, file, found)
    elif archive.is_document(file.content) or not file.content.strip():
        _sort_document(app, file, found, is_small=len(file.content) <= archive.MEMBER_BYTES)
    elif archive.is_decoration(file.content):
        found.has_screenshot |= len(file.content) > LARGEST_LOGO
    elif too_large := reading.too_large_a_boxscore(app, file.name, file.content):
        found.submissions.append(too_large)
    elif (text := reading.as_text(file.content)) is None:
        found.packs.append(Archive(file.name, file.content, compressed=False))
    elif not _take_text(app, submission := reading.examine(app, file.name, text, file.content), found) and text.strip():
        found.loose.append(submission)


def _sort_document(app: App, file: Attachment, found: Contents, is_small: bool) -> None:
    if is_small and (sheet := reading.sheet_in_workbook(app, file.name, file.content)):
        found.line_sheets.append(sheet)
    else:
        found.documents.append(file.name)


def _sort_archive(app: App, file: Attachment, found: Contents) -> None:
    inside = archive.look_inside(file.content, archive.UNPACKED_BYTES - found.unpacked)
    found.unpacked += sum(map(len, inside.small_files.values()))
    if inside.is_office_document:
        _sort_document(app, file, found, is_small=len(inside.small_files) == len(inside.names))
        return
    before = len(found.submissions)
    boxscores = 0
    for name, content in inside.small_files.items():
        if text := reading.as_text(content):
            name = " ".join(name.split()) or file.name.removesuffix(".gz")
            boxscores += _take_text(app, reading.examine(app, name, text, content, file.name), found) == "boxscore"
    if not boxscores or boxscores < len(inside.names):
        pack = Archive(file.name, file.content, tuple(inside.names), damaged=inside.damaged)
        found.packs.append(pack)
        for submission in found.submissions[before:]:
            submission.exports.append(pack)


def _take_text(app: App, whole: Submission, found: Contents) -> Kind | None:
    if whole.kind == "line sheet":
        found.line_sheets.append(whole)
    elif whole.is_sound_boxscore:
        found.submissions.append(whole)
    elif whole.kind == "boxscore":
        found.submissions += _each_game(app, whole)
    return whole.kind


def _each_game(app: App, whole: Submission) -> list[Submission]:
    texts = split_boxscores(whole.text, app.directory(app.biweek_in_play), app.headings)
    if len(texts) < 2:
        return [whole]
    return [reading.examine(app, whole.name, text, whole.content and text.encode(), whole.zipped_in) for text in texts]


def _is_manager(pack: Archive) -> bool:
    return purpose_in(pack.name) == "manager"


def _take_exports(found: Contents) -> list[Archive]:
    """Remove and return the archives that are no managers or, with none, the loose files that are no notes."""
    exports = [pack for pack in found.packs if not _is_manager(pack)]
    found.packs = [pack for pack in found.packs if _is_manager(pack)]
    if exports:
        return exports
    not_notes = [file for file in found.loose if not file.name.lower().endswith((".txt", ".htm", ".html"))]
    found.loose = [file for file in found.loose if file not in not_notes]
    return [Archive(file.name, file.content or b"", compressed=False) for file in not_notes]


def _pair_exports(app: App, boxes: list[Submission], exports: list[Archive]) -> None:
    """Pair by name, else by order. Where neither tells, each game keeps every export, so that none is lost."""
    by_name = {}
    for pack in exports if len(boxes) > 1 else ():
        likeness = [_likeness(app, box, pack) for box in boxes]
        if likeness.count(max(likeness)) == 1:
            by_name[pack] = likeness.index(max(likeness))
    by_order = {pack: at for at, pack in enumerate(exports)} if len(exports) == len(boxes) else {}
    if len(by_name) == len(exports) and len(set(by_name.values())) >= len(by_order):
        paired = by_name
    else:
        paired = by_order if by_name.items() <= by_order.items() else {}
    zipped_together = [pack for box in boxes for pack in box.exports]
    for pack in (pack for pack in exports if pack not in zipped_together):
        for box in [boxes[paired[pack]]] if pack in paired else boxes:
            box.exports.append(pack)


def _likeness(app: App, box: Submission, pack: Archive) -> int:
    """Count the words, numbers and teams that two files share. The (1) of a second download tells nothing."""

    def words(name: str) -> set[str]:
        return set(re.findall(r"[a-z]+|\d+", fold(re.sub(r"\(\d+\)", "", PurePosixPath(name).stem))))

    teams_in = app.directory().teams_in
    shared_teams = set(teams_in(pack.name)) & set(teams_in(box.text.lstrip()[:150]))
    return len(words(box.name) & words(pack.name)) + len(shared_teams)
