"""EXPORTS and SHOW: the games' files and the league's tables, by mail."""

from bot.app import outgoing
from bot.app.commands.call import Call
from bot.app.newsletter import new_exports
from bot.app.reports import game_files
from bot.app.reports.tables import TABLES
from bot.errors import Refusal
from bot.formats import archive
from bot.formats.tables import csv_out
from bot.mail.parts import Attachment
from bot.store import games, results


def show(call: Call, table: str) -> str:
    if (name := table.lower()) not in TABLES:
        raise Refusal(f"The tables are: {', '.join(TABLES)}.")
    rows = TABLES[name].rows(call.app)
    call.enclosures.append(Attachment(f"{name}.csv", csv_out.write(TABLES[name].columns, rows).encode("utf-8-sig")))
    return f"The {name} table is attached, for a spreadsheet. Rows: {len(rows)}."


def send(call: Call, only_new: str | None, typed: int | None) -> str:
    if only_new:
        return _send_new(call)
    app, period, biweek = call.app, call.app.rules.period_name, typed or call.app.open_biweek
    wanted = None if app.season_closed and not typed else biweek
    late = set() if typed else results.plays_with_new_exports(app.db)
    files = game_files.of_games(app, (g for g in games.all_games(app.db) if g.biweek == wanted or g.play in late))
    if not files:
        raise Refusal(f"{period.capitalize()} {biweek} has no files.")
    if len(packed := archive.pack(files)) > new_exports.LARGEST_ENCLOSURE:
        raise Refusal("They are too large to mail; use EXPORTS NEW, or `nshl-bot exports`.")
    call.enclosures.append(Attachment(f"biweek-{biweek}.zip", packed))
    return f"The boxscores and exports of {period} {biweek} are attached{'' if typed else ', with any late games'}."


def _send_new(call: Call) -> str:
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
