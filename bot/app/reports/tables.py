"""The league as tables of plain values, for `show` and SHOW."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from bot.app.core import App
from bot.app.services import penalty_wording, picks
from bot.app.services.season_view import SeasonView
from bot.league.standings import percentage_text
from bot.league.statistics import Totals
from bot.store import absences, facts, games, inbox, managers, moves, penalties, results, rulings
from bot.store.database import stamp

Values = Iterator[tuple[object, ...]]


class Table:
    def __init__(self, columns: str, values: Callable[[App], Values]) -> None:
        self.columns, self.values = columns.split(), values

    def rows(self, app: App) -> list[dict[str, object]]:
        return [dict(zip(self.columns, values, strict=True)) for values in self.values(app)]


def _standings(app: App) -> Values:
    for r in SeasonView(app).table:
        record = r.wins, r.losses, r.ties, r.overtime_losses
        goals, level_with = (r.goals_for, r.goals_against), " ".join(r.level_with)
        yield r.team, *record, r.points, *goals, percentage_text(r.percentage), level_with


def _teams(app: App) -> Values:
    for t in app.directory().teams.values():
        yield t.code, t.city, t.nickname, ", ".join(t.emails), t.owner, t.conference, t.division


def _games(app: App) -> Values:
    for g in games.all_games(app.db):
        yield g.number, g.biweek, g.day and g.day.isoformat(), *g.teams, g.visitor_goals, g.home_goals, g.decided


def _rosters(app: App) -> Values:
    used = app.games_used()
    for p in sorted(app.directory().players.values(), key=lambda player: player.team):
        yield p.team, p.name, "/".join(p.positions), p.gp, p.gi, used[p.id], app.rules.games_limit(p.gp)


def _chart(app: App) -> Values:
    for column in app.chart.columns:
        starts = [1, *(highest + 1 for highest, _ in column.rows)]
        for lowest, (highest, missed) in zip(starts, column.rows, strict=False):
            yield column.lowest, column.highest, lowest, highest, missed, app.chart.stand_in


def _rulings(app: App) -> Values:
    current, published = rulings.all_current(app.db), rulings.first_published(app.db)
    for game in games.all_games(app.db):
        if r := current.get(game.play):
            name = r.player and app.directory().players[r.player].name
            yield game.number, r.team, name, r.length, r.status, published.get(game.play), r.reason


def _injuries(app: App) -> Values:
    """List who is out of the open biweek's games and of unfinished series, injured or suspended."""
    season, misses = SeasonView(app), defaultdict(list)
    under_way = [game for game in season.games if game.biweek == season.biweek]
    for game in under_way + [game for series in season.series if not series.winner for game in series.games]:
        for player in absences.of_game(app.db, game.id):  # even one who has since left the team
            misses[player].append(game.number)
    for p in sorted(app.directory().players.values(), key=lambda player: player.team):
        if (left := sum(owed.get(p.id, 0) for owed in season.owed.values())) or misses[p.id]:
            yield p.team, p.name, misses[p.id], left


def _totals(app: App, playoffs: bool, goalies: bool) -> list[Totals]:
    season = SeasonView(app)
    everyone = season.totals(season.playoffs if playoffs else season.regular).values()
    return [totals for totals in everyone if totals.player.is_goalie == goalies]


def _skaters(app: App, playoffs: bool = False) -> Values:
    for s in sorted(_totals(app, playoffs, False), key=lambda s: (-(s.points or 0), -(s.goals or 0), s.player.name)):
        yield s.player.name, s.team, s.games, s.goals, s.assists, s.points, s.penalty_minutes, s.shots, s.plus_minus


def _goalies(app: App, playoffs: bool = False) -> Values:
    for g in sorted(_totals(app, playoffs, True), key=lambda g: (-g.seconds, g.player.name)):
        yield g.player.name, g.team, g.games, round(g.seconds / 60), g.shots_against, g.goals_against


def _violations(app: App) -> Values:
    for v in results.violations(app.db):
        yield v.game, v.team, v.player, v.rule, v.detail


def _inbox(app: App) -> Values:
    for i in inbox.items(app.db):
        yield i.id, i.message_id, i.sender, i.subject, i.kind, i.outcome, i.reason


def _claims(app: App) -> Values:
    for m in moves.all_moves(app.db):
        names = ", ".join(app.directory().players[transfer.player].name for transfer in m.transfers)
        yield m.id, m.kind, m.team, names, m.status, stamp(m.made_at), m.published, m.note


def _penalties(app: App) -> Values:
    for p in penalties.standing(app.db):
        game, name = penalty_wording.game_of(app, p), p.player and app.directory().players[p.player].name
        yield p.id, p.kind, p.team, game and game.number, name, p.amount or None, p.reason, p.published


def _picks(app: App) -> Values:
    for p in picks.board(app):
        yield p.round, p.number, p.team, p.player and app.directory().players[p.player].name, p.origin, p.passed


def _traded_picks(app: App) -> Values:
    for (season, round_, origin), team in sorted(picks.holders(app).items()):
        if season >= app.db.season:
            yield picks.season_name(app, season), round_, origin, team


def _managers(app: App) -> Values:
    latest, codes = {row.team: row for row in managers.filed(app.db)}, managers.lock_codes(app.db)
    for team in sorted(latest.keys() | codes.keys()):
        filed = latest.get(team)
        yield team, filed and filed.biweek, filed and filed.name, filed and stamp(filed.received_at), codes.get(team)


def _history(app: App) -> Values:
    for change in facts.history(app.db):
        yield stamp(change.at), change.who, change.what, change.why


STANDINGS = "team wins losses ties overtime_losses points goals_for goals_against percentage level_with"
SKATERS = "player team games goals assists points penalty_minutes shots plus_minus"
GOALIES = "player team games minutes shots_against goals_against"
TABLES = {
    "standings": Table(STANDINGS, _standings),
    "teams": Table("team city nickname email owner conference division", _teams),
    "games": Table("game biweek date visitor home visitor_goals home_goals decided", _games),
    "rosters": Table("team player position gp gi played limit", _rosters),
    "skaters": Table(SKATERS, _skaters),
    "goalies": Table(GOALIES, _goalies),
    "chart": Table("gp_gi_from gp_gi_to roll_from roll_to games stand_in", _chart),
    "rulings": Table("game team player length status published reason", _rulings),
    "injuries": Table("team player misses left", _injuries),
    "violations": Table("game team player rule detail", _violations),
    "inbox": Table("id message_id sender subject kind outcome reason", _inbox),
    "claims": Table("id kind team player status made_at published note", _claims),
    "penalties": Table("id kind team game player amount reason published", _penalties),
    "picks": Table("round pick team player origin passed", _picks),
    "traded_picks": Table("season round origin team", _traded_picks),
    "managers": Table("team biweek file received_at lock_code", _managers),
    "history": Table("at who what why", _history),
}
TABLES["schedule"] = TABLES["games"]
PLAYOFF_TABLES = {
    "skaters": Table(SKATERS, partial(_skaters, playoffs=True)),
    "goalies": Table(GOALIES, partial(_goalies, playoffs=True)),
}
