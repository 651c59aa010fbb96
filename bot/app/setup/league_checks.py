"""The doctor's checks of the league's data."""

from collections.abc import Iterator
from datetime import timedelta

from bot.app import wording
from bot.app.core import App
from bot.app.services import failed_mail, trial
from bot.app.setup.remarks import Remark
from bot.league.eligibility import can_dress
from bot.phrases import plural, some, without_token
from bot.store import backup_state, failures, files, games, inbox, rulings, set_aside, teams

STUCK_AFTER = timedelta(days=1)


def examine(app: App) -> Iterator[Remark]:
    for check in (tables, calendar, rules, mail, backups):
        yield from check(app)
    trial.check_before_mail(app)


def tables(app: App) -> Iterator[Remark]:
    directory, schedule = app.directory(), games.all_games(app.db)
    found = {"teams": directory.teams, "rosters": directory.players, "schedule": schedule}
    for table in (table for table, rows in found.items() if not rows):
        make_one = ". To make one: nshl-bot schedule make --help" if table == "schedule" else ""
        yield Remark("FAULT", f"This season has no {table}.", f"Run: nshl-bot import {table} FILE{make_one}")
    if all(found.values()):
        counts = plural(len(directory.teams), "team"), plural(len(directory.players), "player")
        yield Remark("ok", f"The league has {', '.join(counts)} and {plural(len(schedule), 'game')}.")
    if unreachable := [code for code, team in directory.teams.items() if not team.emails]:
        remedy = "Add the owner's address to the teams table, and import it again."
        yield Remark("note", f"No email for {some(unreachable)}: no ruling or briefing can go there.", remedy)
    short = [code for code in directory.teams if not can_dress(directory.roster(code), app.rules)]
    if short and directory.players:
        text = f"{some(short)} cannot dress a legal line-up: {app.rules.line_ups_in_words}."
        yield Remark("note", text, "Look for missing players or wrong positions: nshl-bot show rosters")


def calendar(app: App) -> Iterator[Remark]:
    if not (schedule := games.all_games(app.db)):
        return
    remedy = "If that is a slip, correct the schedule and import it again."
    playing = {code for game in schedule for code in game.teams}
    if idle := [code for code in app.directory().teams if code not in playing]:
        yield Remark("note", f"The schedule has no games for {some(idle)}.", remedy)
    biweeks, first = {game.biweek for game in schedule}, app.opened.start
    if gaps := [number for number in range(first, max(first, games.last_biweek(app.db)) + 1) if number not in biweeks]:
        late_start = " To join in mid-season, set first_biweek." if first in gaps and not app.opened else ""
        yield Remark("note", f"The schedule has no games in {app.rules.period_name} {some(gaps)}.", remedy + late_start)
    if not app.opened:
        text = f"Newsletter {first} is not out, so no result counts yet."
        purpose = "To try the bot out" if app.settings.trial else "When the tables are right"
        yield Remark("note", text, f"{purpose}: nshl-bot newsletter publish {first}")


def rules(app: App) -> Iterator[Remark]:
    missing = [code for code, percentage in teams.previous_percentages(app.db).items() if percentage is None]
    if missing and app.rules.uses_last_seasons_percentage(app.open_biweek):
        text = f"No previous_pct for {some(missing)}, so an early contest for a free agent goes to the first claim."
        yield Remark("note", text, "Add last season's winning percentage to the teams table, and import it again.")
    for key in ("tie_points", "overtime_loss_points"):
        if getattr(app.rules, key) > app.rules.win_points:
            yield Remark("note", f"{key} is more than win_points.", "If that is a slip, correct it in the config.")
    if app.rules.injuries and not rulings.chart(app.db):
        remedy = "If you have the league's own: nshl-bot import chart FILE"
        yield Remark("note", "Injuries are rolled on a made-up stand-in chart.", remedy)


def mail(app: App) -> Iterator[Remark]:
    for aside in set_aside.every(app.db):
        remedy = "It is tried again. If it stays, ask its sender for a new copy, and delete it from the mailbox."
        yield Remark("note", f"Set aside, as it could not be fetched: {aside.name}. {aside.error}", remedy)
    if stuck := failures.still_waiting(app.db, app.now() - STUCK_AFTER):
        error = next((f" The server said: {without_token(row.error)}" for row in stuck if row.error), "")
        text = f"Mail to {some(row.address for row in stuck)} has waited in the outbox for over a day.{error}"
        remedy = "Run `nshl-bot poll`. If the mail stays, check [smtp] and its daily_limit."
        yield Remark("FAULT" if app.config.smtp else "note", text, remedy)
    recent = failed_mail.recent(app)
    if failed := [delivery.address for delivery in recent if delivery.status == "failed"]:
        text = f"The mail server refused mail to {some(failed)}, or it bounced."
        yield Remark("note", text, "The digest gives the reason. To try again: nshl-bot do RESEND")
    if unsure := [delivery.address for delivery in recent if delivery.status == "unconfirmed"]:
        text = f"The mail server never said whether it took mail to {some(unsure)}."
        yield Remark("note", text, "It probably did. To send it again: nshl-bot do RESEND")
    if held := inbox.items(app.db, "held"):
        text = f"Mail is held for your decision: item {some(item.id for item in held)}."
        yield Remark("note", text, 'See why with `nshl-bot show inbox`, then: nshl-bot do "ACCEPT id" (or REJECT)')


def backups(app: App) -> Iterator[Remark]:
    if lost := [digest for digest in files.listed(app.db) if not files.is_present(app.db, digest)]:
        remedy = "To fetch those that the mailbox still holds: nshl-bot restore --from-mailbox"
        yield Remark("note", f"{app.db.files_folder} lacks {plural(len(lost), 'stored file')}.", remedy)
    state, by_hand = backup_state.get(app.db), "Keep one on another disk: nshl-bot backup FILE"
    if not app.config.imap:
        return
    if not app.config.imap.backups:
        yield Remark("note", "No backup is kept in the mailbox.", by_hand)
    elif state.conflict:
        yield Remark("FAULT", state.conflict)
    elif state.fault:
        yield Remark("note", f"The last backup could not be saved in the mailbox. {state.fault}", by_hand)
    elif state.uploaded_at:
        when = wording.moment(state.uploaded_at.astimezone(app.settings.timezone))
        yield Remark("ok", f"The last backup was saved in the mailbox on {when}.")
    else:
        yield Remark("ok", "The first poll will save a backup in the mailbox.")
