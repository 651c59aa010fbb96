"""Archives that are neither an export nor their sender's manager: the league files, and the bot's own."""

import re

from bot.app.attachments import sorting
from bot.app.attachments.contents import SAYS_EXPORT, SAYS_MANAGER, Archive
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.services import deputy
from bot.formats import archive
from bot.mail.parts import Attachment
from bot.phrases import fold
from bot.store import league_files
from bot.store.inbox import ItemOutcome

SAYS_LEAGUE_FILES = re.compile(r"\b(?:(?:league|roster) ?files?|rosters)\b|^(?:the |new )*(?:files|league)\b")
LEAGUE_MEMBER = re.compile(r"\.(?:lge|lg|lzp)$", re.I)
IF_A_MANAGER = 'If it is a computer manager, send it again with "manager" in the subject.'
SENT_BY_THE_BOT = re.compile(r"exports-for-newsletter-\d|newsletter-\d+\.(?:txt|md|html)$")


def is_ours(name: str) -> bool:
    """Some mail programs attach a mail's files to the reply again."""
    return bool(SENT_BY_THE_BOT.match(name))


def set_aside(incoming: Incoming, pack: Archive) -> bool:
    """Returns whether the archive was one of these, and is dealt with."""
    app, is_commissioner = incoming.app, incoming.from_commissioner
    as_deputy = incoming.token is not None and incoming.mail.sender == deputy.acting_deputy(app)
    if is_ours(pack.name) or (not is_commissioner and league_files.holds(app.db, pack.content)):
        incoming.record("file", ItemOutcome("ignored", "The bot's own attachment."))
    elif as_deputy and _is_league_files(incoming, pack):
        incoming.record("file", ItemOutcome("refused", "The league files, from the deputy."))
        incoming.say(
            f'I took "{pack.name}" for the league files, which only the commissioner can send out, so I passed it to '
            f"nobody. {IF_A_MANAGER}"
        )
    elif is_commissioner and _is_league_files(incoming, pack):
        incoming.record("file", ItemOutcome("ignored", "The league files, with no FILES."))
        incoming.say(
            f'I took "{pack.name}" for the league files. Shall I send it to every owner, and keep it for any who ask? '
            f"{IF_A_MANAGER}"
        )
        if "FILES" not in incoming.asking.lines:
            incoming.asking.lines.append("FILES")
    else:
        return False
    return True


def _is_league_files(incoming: Incoming, pack: Archive) -> bool:
    """The file's name speaks first, then the subject, then what it holds and the text."""
    league = fold(incoming.app.settings.name)
    for label in (pack.name, incoming.topic):
        if SAYS_MANAGER.search(label) or SAYS_EXPORT.search(label):
            return False
        if SAYS_LEAGUE_FILES.search(fold(label).removeprefix(league).strip()):
            return True
    if any(LEAGUE_MEMBER.search(name) for name in (pack.name, *pack.inner_names)):
        return True
    if SAYS_MANAGER.search(incoming.text) or SAYS_EXPORT.search(incoming.text):
        return False
    names_no_team = not incoming.app.directory().teams_in(f"{pack.name} {incoming.topic}")
    answers_a_draft = incoming.token is not None and incoming.token.draft is not None
    is_for_everyone = answers_a_draft or incoming.mail.via_list or fold(pack.name).startswith(league)
    return names_no_team and (is_for_everyone or bool(SAYS_LEAGUE_FILES.search(fold(incoming.text[:2000]))))


def offered(app: App, files: tuple[Attachment, ...]) -> list[Attachment]:
    """Those that FILES may send to every owner: never a logo, a boxscore or the bot's own."""
    own = (file for file in files if file.content and not (archive.is_decoration(file.content) or is_ours(file.name)))
    return [
        file for file in own if not any(found.kind == "boxscore" for found in sorting.sort_file(app, file).submissions)
    ]
