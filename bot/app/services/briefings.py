"""The briefing: an owner's to-do list when games open, with who is out and the hash of each game's key."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import (
    league_files,
    outlook,
    penalty_wording,
    picks,
    roster_limit,
    roster_moves,
    season_view,
    stale_managers,
)
from bot.app.services.season_view import SeasonView
from bot.formats.page_names import page_url
from bot.league import dice
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.messages.blocks import Content, Paragraph
from bot.phrases import plural
from bot.store import games, inbox, moves


def tell(app: App, teams: Iterable[str], subject: str, content: Content) -> None:
    outgoing.send(app, app.owners(*teams), subject, content)


def send(
    app: App,
    teams: Iterable[str],
    subject: str,
    news: Content,
    opened: Sequence[Game],
    files: Sequence[Attachment] = (),
    to: Sequence[str] = (),
    deadline: datetime | None = None,
) -> None:
    """Brief each team on the games that have opened. `files` are the league files. With `to`, only those are mailed."""
    directory, season, public = app.directory(), SeasonView(app), season_view.published(app)
    in_series = any(game.series for game in opened)
    settled = [move for move in moves.all_moves(app.db) if move.published == app.open_biweek and not in_series]
    limits_apply = any(map(app.rules.counts_toward_limit, opened))
    overdue = [game for game in season.overdue if app.is_open(game) and game not in opened]
    cuts_due = roster_limit.cuts_due(app)
    for team in teams:
        own, roster = [game for game in opened if team in game.teams], directory.roster(team)
        late = [game for game in overdue if team in game.teams]
        fixtures = outlook.fixtures(season, team, own)
        hosts = list(dict.fromkeys(game.opponent for game in fixtures if not (game.at_home or game.has_manager)))
        stale = [] if to else stale_managers.new_warnings(app, team)
        cuts = [cuts_due[team]] if team in cuts_due else []
        content = app.message(
            "mail/briefing.txt",
            news=Paragraph(news, "title") if isinstance(news, str) else news,
            record="" if in_series else _record(public, team),
            deadline=deadline and wording.moment(deadline),
            files=league_files.LOAD_THEM if files else "",
            hosts=hosts,
            to_do=[*stale, *_held_games(app, team), *outlook.duties(season, team), *cuts],
            games=fixtures,
            overdue=outlook.fixtures(season, team, late),
            penalties=[] if in_series else penalty_wording.news_for(app, team),
            moves=[roster_moves.describe(app, move) for move in settled if team in move.teams],
            keep_in_mind=outlook.time_to_serve(season, roster),
            near_limit=season.near_limit(roster) if limits_apply else [],
            addresses=_addresses(app, [game.opponent(team) for game in (*own, *late)]),
            page=page_url(app.settings.site_url, "team", team),
            hashes=[(game, dice.commitment(games.key(app.db, game.play))) for game in own if app.rules.injuries],
        )
        due = f": {plural(len(hosts), 'manager')} due by {wording.day(deadline)}" if hosts and deadline else ""
        title = f"{subject}, {directory.teams[team].nickname}{due}"
        outgoing.send(app, to or app.owners(team), title, content, kind="briefing", files=files)
    games.mark_announced(app.db, opened, with_hash=app.rules.injuries)


def _record(season: SeasonView, team: str) -> str:
    for division, rows in season.divisions.items():
        for place, row in enumerate(rows, 1):
            if row.code == team and row.games:
                record = f"{row.wins}-{row.losses}-{row.ties}-{row.overtime_losses}".removesuffix("-0")
                return f"You are {record}, number {place} of {len(rows)} in the {division.rpartition(', ')[2]}."
    return ""


def _held_games(app: App, team: str) -> list[str]:
    return [
        f'Your boxscore "{wording.excerpt(item.subject, 60)}" is held, and does not count yet. {item.reason}'
        for item in inbox.items(app.db, "held")
        if item.kind == "game" and item.sender in app.owners(team)
    ]


def _addresses(app: App, opponents: Sequence[str]) -> list[str]:
    reachable = (code for code in dict.fromkeys(opponents) if app.owners(code))
    return [f"{wording.place(app.directory(), code)}: {', '.join(app.owners(code))}" for code in reachable]


def welcome(app: App, team: str, newcomers: Sequence[str], deadline: datetime | None) -> None:
    has_picks = any(pick.team == team for pick in picks.still_to_make(app))
    news = app.message("mail/welcome.txt", team=app.directory().teams[team], has_picks=has_picks)
    send(app, [team], "Welcome", news, SeasonView(app).open_games(team), league_files.current(app), newcomers, deadline)


def announce_new_games(app: App) -> None:
    """Brief the teams of the games that an import has put into a biweek that is open already."""
    added = [game for game in games.unannounced(app.db, app.open_biweek) if app.is_open(game)]
    teams = sorted({team for game in added for team in game.teams})
    if added:
        send(app, teams, "Schedule change", "The schedule has changed, and these games are now open.", added)
