"""What each owner is told when games open: who is out, who is near his limit, and the hash of each game's key."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import league_files, line_ups, outlook, penalty_wording, picks, roster_limit, roster_moves
from bot.league import dice
from bot.league.model import Game
from bot.mail.parts import Attachment
from bot.store import games, moves


def tell(app: App, teams: Iterable[str], subject: str, text: str) -> None:
    outgoing.send(app, app.owners(*teams), subject, text)


def send(
    app: App,
    teams: Iterable[str],
    subject: str,
    news: str,
    opened: Sequence[Game],
    files: Sequence[Attachment] = (),
    to: Sequence[str] = (),
    deadline: datetime | None = None,
) -> None:
    """`files` are the league files. With `to`, only those addresses are briefed."""
    directory, used = app.directory(), app.games_used()
    in_series = any(game.series for game in opened)
    settled = [move for move in moves.all_moves(app.db) if move.published == app.open_biweek and not in_series]
    limits_apply = any(map(app.rules.counts_toward_limit, opened))
    overdue = [game for game in app.open_games() if outlook.is_overdue(app, game) and game not in opened]
    cuts_due = roster_limit.cuts_due(app)
    for team in teams:
        own, roster = [game for game in opened if team in game.teams], directory.roster(team)
        fixtures = outlook.fixtures(app, team, own, used)
        must_sit = outlook.games_to_sit_out(app, team, used) if limits_apply else {}
        cuts = [cuts_due[team]] if team in cuts_due else []
        text = app.render(
            "mail/briefing.txt",
            news=news,
            files=league_files.LOAD_THEM if files else "",
            penalties=[] if in_series else penalty_wording.news_for(app, team),
            team=directory.teams[team],
            deadline=deadline and wording.moment(deadline),
            games=fixtures,
            overdue=outlook.fixtures(app, team, [game for game in overdue if team in game.teams], used),
            hosts=list(dict.fromkeys(game.opponent for game in fixtures if not (game.at_home or game.has_manager))),
            keep_in_mind=[*outlook.duties(app, team), *outlook.time_to_serve(app, roster), *cuts],
            must_sit=sorted(must_sit.items(), key=lambda item: item[1]),
            moves=[roster_moves.describe(app, move) for move in settled if team in move.teams],
            near_limit=line_ups.near_limit(app, roster, used) if limits_apply else [],
            hashes=[(game, dice.commitment(games.key(app.db, game.play))) for game in own if app.rules.injuries],
        )
        outgoing.send(
            app, to or app.owners(team), f"{subject}: {directory.teams[team].name}", text, kind="briefing", files=files
        )
    games.mark_announced(app.db, opened, with_hash=app.rules.injuries)


def welcome(app: App, team: str, newcomers: Sequence[str], deadline: datetime | None) -> None:
    when = deadline and wording.moment(deadline)
    has_picks = any(pick.team == team for pick in picks.still_to_make(app))
    news = app.render("mail/welcome.txt", team=app.directory().teams[team], deadline=when, has_picks=has_picks).strip()
    send(app, [team], "Welcome", news, outlook.coming_games(app, team), league_files.current(app), newcomers)


def announce_new_games(app: App) -> None:
    """Games that an import has put into a biweek that is open already."""
    added = [game for game in games.unannounced(app.db, app.open_biweek) if app.is_open(game)]
    teams = sorted({team for game in added for team in game.teams})
    if added:
        send(app, teams, "Schedule change", "The schedule has changed, and these games are now open.", added)
