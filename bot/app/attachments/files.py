"""Pass each file of a member's mail to its handler, and answer for files that none can take."""

import re

from bot.app import wording
from bot.app.attachments import archives, boxscores, held, line_sheets
from bot.app.attachments.contents import Archive, Contents, Submission, purpose_in
from bot.app.attachments.purpose import SAYS_BOXSCORE
from bot.app.incoming import Incoming
from bot.store import inbox, results
from bot.store.inbox import ItemOutcome

CLOUD_LINK = re.compile(
    r"(?<![\w@])(?:(?:drive|docs)\.google\.com|dropbox\.com|1drv\.ms|onedrive\.live\.com|sharepoint\.com|icloud\.com"
    r"|we\.tl|wetransfer\.com)/\S",
    re.I,
)
SAYS_RESULT = re.compile(r"\bgame\b|box\s?score|export|result", re.I)
ADVICE = {
    "boxscore": "Attach the boxscore as a plain text file, and the export zipped.",
    "export": "Attach the export itself, zipped.",
    "computer manager": "Attach the manager itself, zipped.",
}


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


def _expected_file(incoming: Incoming) -> str | None:
    """Name the file that the mail seems meant to bring. A reply's subject was written about something else."""
    mail, game = incoming.mail, incoming.game
    for words in ("" if mail.is_reply else mail.topic, incoming.words):
        if SAYS_BOXSCORE.search(words):
            return "boxscore"
        if said := purpose_in(words):
            return "computer manager" if said == "manager" else said
    if mail.is_reply:
        return "export" if game and game.played and not results.has_export(incoming.app.db, game.play) else None
    names_a_game = len(incoming.app.directory().teams_in(incoming.topic)) > 1 or SAYS_RESULT.search(incoming.topic)
    return "boxscore" if names_a_game else None


def _hold_what_cannot_be_opened(incoming: Incoming, found: Contents) -> None:
    mail = incoming.mail
    if found.documents:
        what = "a PDF, an office file or an empty one"
    elif CLOUD_LINK.search(incoming.words):
        what = "a link to a cloud drive"
    elif (found.has_screenshot or found.loose) and not mail.is_reply:
        what = "a picture" if found.has_screenshot else "that file"
    else:
        return
    if expected := _expected_file(incoming) or ("boxscore" if found.documents and not mail.via_list else None):
        reason = f"I cannot take the {expected} from {what}. {ADVICE[expected]}"
        incoming.record("file", ItemOutcome("held", reason, reason, [boxscores.REJECT]))
        incoming.say(f"Your {expected} has not arrived. {reason}")
