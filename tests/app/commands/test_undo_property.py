"""Every command that changes the league can be undone. Lines are made from each row's arguments, so none is listed."""

import random
import shutil

from bot.app.commands import arguments as arg
from bot.app.commands import carrying_out, held_mail, terminal
from bot.app.commands.call import Call
from bot.app.commands.verbs import VERBS, written
from bot.app.reports.tables import TABLES
from bot.demo.owners import COMMISSIONER
from bot.mail.parts import Attachment
from bot.store import games, inbox, moves, picks
from tests.support.league import TEAMS, League, fixtures, playoff_result, result, roster

# These are named apart from the code's own list, so that a table wrongly added to that list fails here.
NOT_THE_LEAGUES = """mail mail_bytes file outgoing delivery capped_reply token draft history fact step undone_roll
backup_state sqlite_sequence clock"""
NOT_THE_COMMISSIONERS = {"YES", "VOUCH", "WITNESS", "FOR"}  # he cannot give the first three, and FOR wraps the others


def snapshot(app):
    found = {name: table.rows(app) for name, table in TABLES.items() if name != "history"}
    for table in set(app.db.column("SELECT name FROM sqlite_master WHERE type = 'table'")) - {*NOT_THE_LEAGUES.split()}:
        rows = [dict(row) for row in app.db.rows(f"SELECT * FROM {table}")]
        if table == "absence":
            rows = [row | {"id": None} for row in rows]
        found[f"rows of {table}"] = sorted(str(row) for row in rows if table != "move" or row["team"])
    return found


def words_for(argument, app, dice):
    """Return plausible words for one argument, by its type."""
    players = list(app.directory().players.values())
    free = [player.name for player in players if player.team == "FA"]
    waiting = [app.directory().players[move.player].name for move in moves.all_moves(app.db) if move.transfers]
    player = dice.choice(dice.choice([[each.name for each in players], free, waiting or free]))
    two_way = [each.name for each in players if each.is_forward and each.is_defenseman]
    pending = [str(move.id) for move in moves.pending(app.db)]
    first, second = dice.sample(list(TEAMS), 2)
    by_type = {
        arg.Game: [game.number for game in games.all_games(app.db) if app.is_open(game)][:6] + ["SEA-POR-1", "17"],
        arg.Fixture: [""],
        arg.Team: list(TEAMS),
        arg.Player: [player, player, *two_way[:1]],
        arg.RankedPlayers: [" OR ".join(dice.sample(free, 2))],
        arg.Players: [player],
        arg.Number: ["1", "2", *map(str, app.db.column("SELECT id FROM notice"))],
        arg.Score: ["5-2", "1-2 OT"],
        arg.Items: [str(item.id) for item in inbox.items(app.db, "held")],
        arg.Day: ["+3", "NONE"],
        arg.Addresses: ["new@owners.example", "NONE", first],
        arg.Reason: [": it was agreed"],
        arg.Message: ["Play on."],
        held_mail.AsGame: ["AS 17", "AS 18"],
        arg.Text: [player, "ac", "2031-32", *pending, f"{roster(first)[0]} FOR {roster(second)[1]}"],
    }
    if argument.optional and dice.random() < 0.5:
        return ""
    if isinstance(argument, arg.Choice):
        return dice.choice(list(argument.spellings))
    words = dice.choice(next(words for kind, words in by_type.items() if isinstance(argument, kind)) or [""])
    return f"= {words}" if argument.label.startswith("=") else words


def in_season(league, dice):
    league.load("rosters", "team,player,position,gp\nSEA,Dee Both,C/D,40\n")
    league.send(*(result(game, score=(dice.randrange(4), 4)) for game in dice.sample(range(1, 6), 4)))
    league.write("POR", f"SIGN {roster('FA')[0]}")
    league.write("VIC", "", files={"vic.cm": b"\x00manager"}, subject="VIC manager")
    league.publish(2)
    league.send(result(17), result(18, sender="work@elsewhere.example"))
    league.write("SEA", f"SIGN {roster('FA')[1]}")
    league.write("SPO", "Our division is far too strong this year, and the schedule does not help.")
    league.do("RESULT 6 2-1\nDISPUTE 17 odd\nDEPUTY deputy@owners.example")


def in_playoffs(league, dice):
    league.send(*(result(game, score=(dice.randrange(4), 4)) for game in dice.sample(fixtures(1), 3)))
    league.publish(2, 3, 4)
    league.configure(win_points=3)
    league.do("SERIES SEA POR")
    league.send(*(playoff_result(f"SEA-POR-{number}", "SEA") for number in range(1, 5)))


def in_the_entry_draft(league, dice):
    league.publish(2, 3, 4)
    league.do("SEASON NEW 2031-32")
    league.configure(season="2031-32")
    league.do(f"PICKS OPEN {dice.randrange(1, 3)}")
    with league.app() as app:
        second = picks.all_picks(app.db)[1].team
    league.write(second, f"PICK {roster('FA')[2]} OR {roster('FA')[3]}")


def try_and_undo(app, verb, dice, before, tries):
    """Return whether some line with this verb acted. Whatever it did is then undone, and the league compared."""
    table = f"team,player,position,gp\nSEA,{roster('SEA')[0]},C,{dice.randrange(60)}\nFA,Ned New,D,9\n"
    attached = (Attachment("rosters.csv", table.encode()),)
    call = Call(app, COMMISSIONER, is_commissioner=True, attached=attached)
    for _ in range(tries):
        team = f"FOR {dice.choice(list(TEAMS))}" if verb.for_team else ""
        rest = " ".join(filter(None, [words_for(each, app, dice) for each in verb.args])).replace(" :", ":")
        command = written(f"{team} {verb.name} {rest}".strip())
        if command.in_full != "UNDO" and not carrying_out.rehearse(call, command):
            with app.in_season(app.db.season), app.transaction(keep=False):
                terminal.do(app, command.in_full, attached)
                terminal.do(app, "UNDO")
                assert snapshot(app) == before, command.in_full
            return True
    return False


def test_every_command_that_changes_something_is_undone_exactly(opened_league, tmp_path):
    changing = {name: verb for name, verb in VERBS.items() if verb.changes and name not in NOT_THE_COMMISSIONERS}
    acted = set()
    for seed, stage in enumerate((in_season, in_playoffs, in_the_entry_draft)):
        league, dice = League(shutil.copytree(opened_league.folder, tmp_path / str(seed))), random.Random(seed)
        stage(league, dice)
        with league.app() as app:
            before = snapshot(app)
            for name, verb in changing.items():
                if try_and_undo(app, verb, dice, before, tries=3 if name in acted else 60):
                    acted.add(name)
    assert acted == set(changing), "no random line made these act: teach words_for, or a stage, what they need"
