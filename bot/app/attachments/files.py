"""Taking each file of a member's mail to its place, and answering for those that have none."""

import re

from bot.app import wording
from bot.app.attachments import archives, boxscores, held, line_sheets
from bot.app.attachments.contents import Archive, Contents, Submission
from bot.app.incoming import Incoming
from bot.store import inbox, results
from bot.store.inbox import ItemOutcome

CLOUD_LINK = re.compile(
    r"drive\.google|docs\.google|dropbox\.com|1drv\.ms|onedrive\.|sharepoint\.com|icloud\.com|we\.tl|wetransfer"
)
SAYS_RESULT = re.compile(r"\bgame\b|box\s?score|export|result", re.I)


def take(incoming: Incoming, found: Contents) -> None:
    unused = [*(file.name for file in found.loose), *found.documents]
    remarks = tuple(f'I did not use "{name}", which is no boxscore in plain text.' for name in unused[:5] if name)
    for submission in found.submissions:
        if len(found.submissions) == 1 and not submission.exports and (early := archives.sent_ahead(incoming)):
            _take_with_early_export(incoming, submission, remarks, *early)
        else:
            boxscores.receive(incoming, submission, remarks)
    if found.submissions:
        held.close_replaced(incoming)
    for sheet in found.line_sheets:
        line_sheets.receive(incoming, sheet)
    if found.packs:
        archives.receive(incoming, found.packs)
    elif not (found.submissions or found.line_sheets):
        _hold_what_cannot_be_opened(incoming, found)


def _take_with_early_export(
    incoming: Incoming, submission: Submission, remarks: tuple[str, ...], item: inbox.Item, exports: list[Archive]
) -> None:
    db = incoming.app.db
    submission.exports = exports
    remark = f'I took the export from the earlier mail "{wording.excerpt(item.subject, 60)}" as this game\'s.'
    boxscores.receive(incoming, submission, (*remarks, remark))
    if any(results.is_known_export(db, export.content) for export in exports):
        inbox.update_item(db, item.id, ItemOutcome("processed", f"It went with the boxscore in mail {incoming.id}."))


def _hold_what_cannot_be_opened(incoming: Incoming, found: Contents) -> None:
    mail = incoming.mail
    is_a_result = len(incoming.app.directory().teams_in(mail.topic)) > 1 or SAYS_RESULT.search(mail.topic)
    if found.documents or CLOUD_LINK.search(incoming.text):
        what = "a PDF, an office file or an empty one" if found.documents else "a link to a cloud drive"
    elif (found.has_screenshot or found.loose) and is_a_result and not mail.is_reply:
        what = "a picture" if found.has_screenshot else "that file"
    else:
        return
    if is_a_result or not mail.via_list:
        reason = f"I cannot read a game from {what}. Attach the boxscore as a plain text file, and the export zipped."
        incoming.record("file", ItemOutcome("held", reason, reason, boxscores.REJECT))
        incoming.say(f"Nothing in your mail was counted. {reason}")
