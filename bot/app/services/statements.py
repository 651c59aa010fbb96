"""What owners go by, as short statements, so that a restored league can be compared with the one that it replaced."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from bot.app import wording
from bot.app.core import App
from bot.app.services import injury_rolls, picks, who_is_out
from bot.phrases import listed, plural
from bot.store import facts, games, moves, penalties, results, rulings
from bot.store.earlier import Restore, Statement

RESTORED = "The league is restored from"
Statements = Iterator[tuple[str, Statement]]


def of(app: App) -> dict[str, Statement]:
    """By subject."""
    parts = (_games, _docks, _absences, _rosters, _moves, _traded_picks)
    return {subject: statement for part in parts for subject, statement in part(app)}


def _games(app: App) -> Statements:
    current, broken = rulings.all_current(app.db), defaultdict(list)
    for violation in results.violations(app.db):
        broken[violation.game].append(violation.detail.rstrip("."))
    for game in (game for game in games.all_games(app.db) if game.played):
        teams, ruling = list(game.teams), current.get(game.play)
        yield f"The result of game {game.number}", Statement(wording.matchup(app.directory(), game), teams)
        if ruling and ruling.player:
            yield f"The injury of game {game.number}", Statement(injury_rolls.summary(app, ruling), teams)
        if broken[game.number]:
            yield f"The violations in game {game.number}", Statement("; ".join(sorted(broken[game.number])), teams)


def _docks(app: App) -> Statements:
    for team, points in penalties.points_docked(app.db).items():
        yield f"What {team} is docked", Statement(plural(points, "point"), [team])


def _absences(app: App) -> Statements:
    schedule, missed, teams = app.open_games(), defaultdict(list), defaultdict(set)
    out = who_is_out.of_games(app, schedule)
    for game in schedule:
        for player in (one.player for one in out[game.id] if one.why != "limit"):
            missed[player.name].append(game.number)
            teams[player.name].add(player.team)
    for name, numbers in missed.items():
        yield f"The games that {name} is out of", Statement(listed(numbers), sorted(teams[name]))


def _rosters(app: App) -> Statements:
    for player in app.directory().players.values():
        yield f"The team of {player.name}", Statement(player.team, [player.team])


def _moves(app: App) -> Statements:
    """A claim is private, so it is the business of its own team alone."""
    everyone = app.directory().players
    for move in (move for move in moves.all_moves(app.db) if move.kind in ("claim", "release", "trade")):
        names = listed(everyone[transfer.player].name for transfer in move.transfers)
        teams = sorted({move.team, *(transfer.target for transfer in move.transfers)})
        if move.transfers:
            yield f"{move.team}'s {move.kind} of {names}", Statement(move.status, teams)


def _traded_picks(app: App) -> Statements:
    for (season, number, origin), team in picks.holders(app).items():
        if season >= app.db.season:
            subject = f"The trade of {origin}'s round {number} pick in the {picks.season_name(app, season)} draft"
            yield subject, Statement(f"to {team}", [origin, team])


def undone_orders(app: App, restore: Restore) -> list[str]:
    """The commissioner's, in order, but for those that have been carried out again."""
    repeated = {change.what for change in facts.history(app.db)[restore.history_from :]}
    lines = []
    for at, what, why in restore.orders:
        # At the terminal, the same command may have a shorter answer.
        is_repeated = any(what.startswith(other) or other.startswith(what) for other in repeated)
        if not is_repeated and not what.startswith(RESTORED) and not why.startswith("The boxscore in"):
            when = wording.moment(datetime.fromisoformat(at).astimezone(app.settings.timezone))
            lines.append(f'{when}, "{wording.excerpt(why)}": {wording.excerpt(what, 200)}')
    return lines
