"""Commands that only ask: STATUS and SHOW."""

from bot.app.commands import look_ups
from bot.app.commands.call import Call
from bot.app.newsletter import checklist
from bot.app.reports.tables import TABLES
from bot.app.services import outlook, roster_limit, roster_moves, trade_offers
from bot.errors import Refusal
from bot.formats.commands import Command
from bot.formats.tables import csv_out
from bot.mail.parts import Attachment
from bot.store import moves


def status(call: Call, command: Command) -> str:
    app, stage = call.app, look_ups.stage(call.app)
    reports = [_team_status(call, team, stage) for team in look_ups.teams_named(call, command.words)]
    if call.is_commissioner and not command.words:
        reports.append(app.render("mail/commissioner_status.txt", stage=stage, checklist=checklist.outstanding(app)))
    return "\n".join(reports) or stage  # a deputy may have no team


def _team_status(call: Call, team: str, stage: str) -> str:
    app, roster, is_own = call.app, call.directory.roster(team), team in call.teams
    waiting = [move for move in moves.pending(app.db) if team in move.teams] if is_own else []
    cuts = [news for code, news in roster_limit.cuts_due(app).items() if code == team and is_own]
    return app.render(
        "mail/status.txt",
        stage=stage,
        team=call.directory.teams[team],
        own=is_own,
        games=outlook.fixtures(app, team, outlook.coming_games(app, team), look_ups.games_used(call, [team])),
        keep_in_mind=[*cuts, *(outlook.duties(app, team) if is_own else ()), *outlook.time_to_serve(app, roster)],
        moves=[roster_moves.describe(app, move) for move in waiting],
        offers=[offer.note for offer in trade_offers.involving(app, [team])] if is_own else [],
        roster=look_ups.player_table(call, roster, team),
        next_newsletter=app.next_newsletter,
    )


def show(call: Call, command: Command) -> str:
    name = command.words.lower()
    if name not in TABLES:
        raise Refusal(f"The tables are: {', '.join(TABLES)}.")
    rows = TABLES[name].rows(call.app)
    call.enclosures.append(Attachment(f"{name}.csv", csv_out.write(TABLES[name].columns, rows).encode("utf-8-sig")))
    return f"The {name} table is attached, for a spreadsheet. Rows: {len(rows)}."
