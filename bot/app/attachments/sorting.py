"""Sorting a mail's files by their content: boxscores with their exports, line sheets, and other archives."""

from collections.abc import Collection
from contextlib import suppress

from bot.app.attachments import pairing, reading
from bot.app.attachments.contents import SAYS_MANAGER, Archive, Contents, Kind, Submission
from bot.app.core import App
from bot.errors import OverLimit
from bot.formats import archive, proof
from bot.formats.boxscore import split_boxscores
from bot.mail import html, quoting
from bot.mail.message import Mail
from bot.mail.parts import Attachment

SHORTEST_PASTED = 150
LARGEST_LOGO = 20_000


def sort(app: App, mail: Mail, new_text: str, claimed: Collection[Attachment] = ()) -> Contents:
    """Changes nothing. `claimed` are the files that a command uses."""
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
    is_manager_mail = SAYS_MANAGER.search(mail.topic) or any(pack.says_manager for pack in found.packs)
    if not (found.submissions or found.line_sheets or is_manager_mail) and (found.packs or not mail.via_list):
        # Better held as a boxscore that cannot be read than passed over.
        found.submissions, found.loose = found.loose, []
    pairing.pair_exports(app, attached or found.submissions, found)
    return found


def sort_file(app: App, file: Attachment) -> Contents:
    found = Contents()
    _sort_file(app, file, found)
    return found


def _pasted(app: App, text: str) -> Submission | None:
    is_long_enough = len(text) >= SHORTEST_PASTED or "\n" in text.strip()
    return reading.examine(app, "", proof.without_block(text)) if is_long_enough else None


def _pasted_in_body(app: App, mail: Mail, new_text: str) -> Submission | None:
    """Gmail wraps a pasted boxscore in its plain text, but not in its HTML."""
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
