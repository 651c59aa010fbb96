"""FILES, SHOW and EXPORTS: the league files, the tables and the games' files, by mail."""

from bot.app import outgoing
from bot.app.attachments import purpose, sorting
from bot.app.commands import season
from bot.app.commands.call import NO_TOKEN, Call, NeedsYes
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.newsletter import new_exports
from bot.app.newsletter.new_exports import LARGEST_ENCLOSURE
from bot.app.reports import game_files
from bot.app.reports.tables import TABLES
from bot.app.services import league_files
from bot.errors import Refusal
from bot.formats import archive
from bot.formats.commands import Command
from bot.formats.file_names import safe_name
from bot.formats.tables import csv_out
from bot.mail.parts import Attachment
from bot.phrases import listed, plural
from bot.store import games, results
from bot.store import league_files as stored


def attached(incoming: Incoming, command: Command) -> list[Attachment]:
    return _sendable(incoming.app, incoming.mail.files)


def _sendable(app: App, files: tuple[Attachment, ...]) -> list[Attachment]:
    """Return the files that may go to every owner: never a logo, a boxscore or one of the bot's own."""
    real = [file for file in files if file.content and not archive.is_decoration(file.content)]
    return [file for file in real if not (purpose.SENT_BY_THE_BOT.match(file.name) or sorting.boxscores_in(app, file))]


def send_or_fetch(call: Call) -> str:
    """Send the owners the commissioner's attachments. With none, answer with the current league files."""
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


def show(call: Call, table: str) -> str:
    if (name := table.lower()) not in TABLES:
        raise Refusal(f"The tables are: {', '.join(TABLES)}.")
    rows = TABLES[name].rows(call.app)
    call.enclosures.append(Attachment(f"{name}.csv", csv_out.write(TABLES[name].columns, rows).encode("utf-8-sig")))
    return f"The {name} table is attached, for a spreadsheet. Rows: {len(rows)}."


def exports(call: Call, only_new: str | None, typed: int | None) -> str:
    if only_new:
        return _new_exports(call)
    app, period, biweek = call.app, call.app.rules.period_name, typed or call.app.open_biweek
    wanted = None if app.season_closed and not typed else biweek
    late = set() if typed else results.plays_with_new_exports(app.db)
    files = game_files.of_games(app, (g for g in games.all_games(app.db) if g.biweek == wanted or g.play in late))
    if not files:
        raise Refusal(f"{period.capitalize()} {biweek} has no files.")
    if len(packed := archive.pack(files)) > LARGEST_ENCLOSURE:
        raise Refusal("They are too large to mail; use EXPORTS NEW, or `nshl-bot exports`.")
    call.enclosures.append(Attachment(f"biweek-{biweek}.zip", packed))
    return f"The boxscores and exports of {period} {biweek} are attached{'' if typed else ', with any late games'}."


def _new_exports(call: Call) -> str:
    app, found = call.app, new_exports.gather(call.app)
    if not found.games:
        return "No export has come since the last newsletter."
    zips, what = new_exports.zips(app, found), new_exports.summary(app, found)
    if len(zips) == 1:
        call.enclosures += zips
        return f"Attached, to load into the game: {what}"
    for number, part in enumerate(zips, 1):
        title = f"Exports, part {number} of {len(zips)}"
        outgoing.send(app, [call.sender], title, f"{title}.", files=[part], if_refused=new_exports.AT_THE_TERMINAL)
    return f"On their way, in {len(zips)} mails: {what}"
