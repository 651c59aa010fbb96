"""FILES: the commissioner sends the league files out, and anyone asks for them again."""

from bot.app.attachments import purpose, sorting
from bot.app.commands import season
from bot.app.commands.call import NO_TOKEN, Call, NeedsYes
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.newsletter.new_exports import LARGEST_ENCLOSURE
from bot.app.services import league_files
from bot.errors import Refusal
from bot.formats import archive
from bot.formats.commands import Command
from bot.formats.file_names import safe_name
from bot.mail.parts import Attachment
from bot.phrases import listed, plural
from bot.store import league_files as stored


def attached(incoming: Incoming, command: Command) -> list[Attachment]:
    return _sendable(incoming.app, incoming.mail.files)


def _sendable(app: App, files: tuple[Attachment, ...]) -> list[Attachment]:
    """Return the files that may go to every owner: never a logo, a boxscore or one of the bot's own."""
    real = [file for file in files if file.content and not archive.is_decoration(file.content)]
    return [file for file in real if not (purpose.SENT_BY_THE_BOT.match(file.name) or sorting.boxscores_in(app, file))]


def files(call: Call) -> str:
    new = _sendable(call.app, call.attached) if call.is_commissioner else []
    if call.imports:
        new = [file for file in new if _is_no_table(file)]
    if new:
        return _send(call, new)
    if call.is_commissioner and call.will_publish:
        raise Refusal("No league files are attached. Send your reply again with them, or without FILES.")
    current = stored.current(call.app.db)
    nothing_new = "Nothing was attached, so nothing went to the owners. " if call.is_commissioner else ""
    if not current or not (sent := current[0].sent_at):
        raise Refusal(f"{nothing_new}The commissioner has sent no league files through me yet.")
    call.enclosures += league_files.current(call.app)
    day = sent.astimezone(call.app.now().tzinfo)
    return f"{nothing_new}The current league files, of {day.day} {day:%B %Y}, are attached."


def _is_no_table(file: Attachment) -> bool:
    is_packed = archive.is_archive(file.content) and not archive.look_inside(file.content).is_office_document
    return is_packed or not (season.is_named_like_a_table(file) or file.name.lower().endswith(".xlsx"))


def _send(call: Call, new: list[Attachment]) -> str:
    app, names = call.app, listed(f'"{file.name}"' for file in new)
    if sum(len(file.content) for file in new) > LARGEST_ENCLOSURE:
        raise Refusal(f"I can mail up to {LARGEST_ENCLOSURE // 1_000_000} MB. Zip them, or send a link with TELL ALL.")
    if not call.confirmed:
        raise NeedsYes("FILES", f"I would send {names} to every owner. {NO_TOKEN}")
    stored.stage(app.db, [(safe_name(file.name, "league-files"), file.content) for file in new])
    if call.will_publish:  # the files hold the newsletter's roster moves, so they go out with it
        news = f"The briefings of newsletter {app.next_newsletter} carry {names}."
    else:
        news = f"I have sent {names} to {plural(league_files.send_out(app), 'owner')}."
    app.log(call.sender, news, "FILES")
    return news
