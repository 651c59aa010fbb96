"""The league as tables of plain values, for `show` and SHOW."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from bot.app.core import App
from bot.app.services import injury_time, penalty_wording, picks
from bot.app.services.season_view import SeasonView
from bot.league.standings import percentage_text
from bot.league.statistics import Totals
from bot.store import facts, games, inbox, managers, moves, penalties, results, rulings
from bot.store.absences import SENTENCES
from bot.store.database import stamp

Values = Iterator[tuple[object, ...]]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    values: Callable[[App], Values]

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
    current, published, everyone = (
        rulings.all_current(app.db),
        rulings.first_published(app.db),
        app.directory().players,
    )
    for game in games.all_games(app.db):
        if r := current.get(game.play):
            name = r.player and everyone[r.player].name
            yield game.number, r.team, name, r.length, r.status, published.get(game.play), r.reason


def _injuries(app: App) -> Values:
    """A suspension is served like an injury, so it counts here too."""
    missing, owed = injury_time.current_absences(app, SENTENCES), SeasonView(app).owed.values()
    for p in sorted(app.directory().players.values(), key=lambda player: player.team):
        if (left := sum(each.get(p.id, 0) for each in owed)) or p.id in missing:
            yield p.team, p.name, [game.number for game in missing.get(p.id, [])], left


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


TABLES = {
    name: Table(columns.split(), values)
    for name, columns, values in (
        (
            "standings",
            "team wins losses ties overtime_losses points goals_for goals_against percentage level_with",
            _standings,
        ),
        ("teams", "team city nickname email owner conference division", _teams),
        ("games", "game biweek date visitor home visitor_goals home_goals decided", _games),
        ("rosters", "team player position gp gi played limit", _rosters),
        ("skaters", "player team games goals assists points penalty_minutes shots plus_minus", _skaters),
        ("goalies", "player team games minutes shots_against goals_against", _goalies),
        ("chart", "gp_gi_from gp_gi_to roll_from roll_to games stand_in", _chart),
        ("rulings", "game team player length status published reason", _rulings),
        ("injuries", "team player misses left", _injuries),
        ("violations", "game team player rule detail", _violations),
        ("inbox", "id message_id sender subject kind outcome reason", _inbox),
        ("claims", "id kind team player status made_at published note", _claims),
        ("penalties", "id kind team game player amount reason published", _penalties),
        ("picks", "round pick team player origin passed", _picks),
        ("traded_picks", "season round origin team", _traded_picks),
        ("managers", "team biweek file received_at lock_code", _managers),
        ("history", "at who what why", _history),
    )
}


TABLES["schedule"] = TABLES["games"]
PLAYOFF_TABLES = {
    "skaters": replace(TABLES["skaters"], values=partial(_skaters, playoffs=True)),
    "goalies": replace(TABLES["goalies"], values=partial(_goalies, playoffs=True)),
}
