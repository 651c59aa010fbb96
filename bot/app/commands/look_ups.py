"""STANDINGS, ROSTER, AGENTS, NEWSLETTER, SCHEDULE and GAME. Of other teams they tell only what is published."""

import re
from collections.abc import Iterable

from bot.app import wording
from bot.app.commands.call import Call
from bot.app.core import App
from bot.app.newsletter import edition
from bot.app.newsletter.sections.season_view import unpublished_plays
from bot.app.newsletter.sections.team_pages import player_line
from bot.app.services import deadlines, outlook, standings, who_is_out
from bot.errors import Refusal
from bot.formats.commands import GAME, Command
from bot.formats.position_words import ORDER, positions_in
from bot.league.model import FREE_AGENT, Game, Player
from bot.phrases import listed, plural
from bot.store import games, newsletters, results, rulings
from bot.store.newsletters import SinceDraft

LEAD_IN = re.compile(r"(?:(?:for|of|on|the|vs\.?|versus|against|at|my|our|team|games?|no\.?)\s+|[#@]\s*)*", re.I)
A_GAME = rf"(?:for\s+)?(?:{GAME}|(?:(?:my|the)\s+)?next(?:\s+game)?|(?:vs\.?|against|at)\s+[\w .]{{2,30}})"


def subject_of(words: str) -> str:
    return LEAD_IN.sub("", words, count=1).strip(" ?")


def teams_named(call: Call, words: str) -> tuple[str, ...]:
    """With no name, the asker's own."""
    name = subject_of(f"{words} ")
    return (call.directory.team(name).code,) if name else call.teams


def game_named(call: Call, words: str) -> Game:
    """By its number, or as the asker's next, or as his next against some team."""
    app, name = call.app, subject_of(words)
    own = [game for team in call.teams for game in outlook.unplayed(app, team)]
    own.sort(key=lambda game: outlook.is_overdue(app, game))
    in_his_series = (game for game in own if game.series and game.number.endswith(f"-{name}"))
    if game := next(in_his_series, None) or games.by_number(app.db, name):
        return game
    if name.isdecimal():
        own, fault = [], f"There is no game {name}."
    elif re.fullmatch(r"(?i)(?:next(?:\s+game)?)?", name):
        fault = "You have no game to come. Give a game's number."
    else:
        other = call.directory.team(name)
        own, fault = [g for g in own if other.code in g.teams], f"You have no game to come against {other.name}."
    if not own:
        raise Refusal(fault)
    return own[0]


def may_see_all(call: Call, teams: Iterable[str]) -> bool:
    """An owner has had the rulings of his own games, whether or not a newsletter has carried them."""
    return call.is_commissioner or not set(teams).isdisjoint(call.teams)


def games_used(call: Call, teams: Iterable[str]) -> dict[int, int]:
    if may_see_all(call, teams):
        return call.app.games_used()
    return standings.games_used(call.app, SinceDraft(results=unpublished_plays(call.app)))


def stage(app: App) -> str:
    period, deadline = app.rules.period_name, deadlines.next_deadline(app)
    news = f"{period.capitalize()} {app.open_biweek} is open." if app.opened else f"No {period} is open yet."
    news = "The regular season is over." if app.season_closed else news
    return news + (f" The deadline is {wording.moment(deadline)}." if deadline else "")


def as_of(app: App) -> str:
    return f"as of newsletter {app.open_biweek}" if app.opened else "before the first newsletter"


def player_table(call: Call, players: Iterable[Player], team: str) -> str:
    app, used = call.app, games_used(call, [team])
    must_sit = {} if team == FREE_AGENT else outlook.games_to_sit_out(app, team, used)
    ordered = sorted(players, key=lambda player: (ORDER.index(player.positions[0]), -player.gp))
    out = who_is_out.of_games(app, outlook.coming_games(app, team), used).values()
    missing: list[tuple[int, str]] = [(each.player.id, each.why) for some in out for each in some]
    owed = {"injury": who_is_out.still_to_serve(app), "suspension": who_is_out.still_to_serve(app, "suspension")}

    def note(player: Player) -> str:
        counts = {why: missing.count((player.id, why)) + more.get(player.id, 0) for why, more in owed.items()}
        notes = [f"{outlook.WHY[why]} {count}" for why, count in counts.items() if count]
        is_spent = team == FREE_AGENT and not app.rules.may_be_signed(player, used[player.id])
        return ", ".join([*notes, *(["cannot be signed"] if is_spent else [])])

    rows = [(player_line(app, p, used), must_sit.get(p, ""), note(p)) for p in ordered]
    return app.render("mail/players.txt", rows=rows, has_games=team != FREE_AGENT)


def table(call: Call, command: Command) -> str:
    app = call.app
    divisions = edition.standings_by_division(app, standings.table(app, unpublished_plays(app)))
    return app.render("mail/standings.txt", as_of=as_of(app), divisions=divisions)


def roster(call: Call, command: Command) -> str:
    answers = []
    for team in teams_named(call, command.words) or (call.team(command),):
        players = call.directory.roster(team)
        news = f"The {call.directory.teams[team].name} have {plural(len(players), 'player')}, {as_of(call.app)}."
        answers.append(f"{news}\n\n{player_table(call, players, team)}")
    return "\n".join(answers)


def agents(call: Call, command: Command) -> str:
    wanted = positions_in(command.words)
    if command.words and not wanted:
        raise Refusal("The positions are C, LW, RW, F, D and G. For all free agents, send AGENTS alone.")
    players = [p for p in call.directory.roster(FREE_AGENT) if not wanted or wanted & set(p.positions)]
    carded = {position for player in players for position in player.positions}
    at = f" at {listed(p for p in ORDER if p in wanted & (carded or wanted))}" if wanted else ""
    news = f"The list has {plural(len(players), 'free agent')}{at}, {as_of(call.app)}."
    if not players:
        return news
    return f"{news} To claim one, reply SIGN and his name.\n\n{player_table(call, players, FREE_AGENT)}"


def newsletter(call: Call, command: Command) -> str:
    issues = {str(issue.number): issue for issue in newsletters.all_published(call.app.db)}
    if not issues:
        raise Refusal("No newsletter is out yet this season.")
    number = subject_of(command.words) or list(issues)[-1]
    if number not in issues:
        raise Refusal(f"There is no newsletter {number}. The latest is number {list(issues)[-1]}.")
    return issues[number].text


def schedule(call: Call, command: Command) -> str:
    app, answers = call.app, [stage(call.app)]
    for team in teams_named(call, command.words):
        later: dict[int | None, list[str]] = {}
        for game in (game for game in outlook.unplayed(app, team) if not app.is_open(game)):
            later.setdefault(game.biweek, []).append(f"{game.number} {wording.fixture(call.directory, game, team)}")
        coming = outlook.fixtures(app, team, outlook.coming_games(app, team), games_used(call, [team]))
        named = call.directory.teams[team]
        answers.append(app.render("mail/schedule.txt", team=named, games=coming, later=later, own=team in call.teams))
    return "\n".join(answers)


def game(call: Call, command: Command) -> str:
    if not command.words:
        raise call.usage(command)
    found = game_named(call, command.words)
    return _played(call, found) if found.played else _unplayed(call, found)


def _unplayed(call: Call, game: Game) -> str:
    app = call.app
    return app.render(
        "mail/game.txt",
        game=outlook.fixtures(app, game.home, [game], games_used(call, game.teams))[0],
        home=wording.place(call.directory, game.home),
        biweek=game.biweek,
        is_open=app.is_open(game),
        own=may_see_all(call, game.teams),
    )


def _played(call: Call, game: Game) -> str:
    app = call.app
    is_official = not game.result or game.play not in unpublished_plays(app)  # with no result, it is a forfeit
    later = f"official with newsletter {app.next_newsletter}"
    if not (is_official or may_see_all(call, game.teams)):
        teams = " at ".join(wording.place(call.directory, team) for team in game.teams)
        return f"That is {teams}. Game {game.number} has been reported, and its result is {later}."
    news = [f"The result of game {game.number}: {wording.matchup(call.directory, game)}."]
    news[0] += "" if is_official else f" It is {later}."
    appearances = results.appearances(app.db, game, call.directory.players)
    for team in game.teams:
        scorers = [
            a.player.name + (f" {a.goals}" if a.goals > 1 else "") for a in appearances if a.team == team and a.goals
        ]
        news += [f"- Goals for {wording.place(call.directory, team)}: {', '.join(scorers)}."] if scorers else []
    revisions = (
        r for r in rulings.revisions(app.db, game.play) if r.published or game.series or may_see_all(call, game.teams)
    )
    ruling = next(reversed([r for r in revisions if r.player]), None)
    if ruling and ruling.player:
        name = call.directory.players[ruling.player].name
        news.append(f"- Injury: {name}, {plural(ruling.length, 'game')}." if ruling.length else "- Nobody was hurt.")
    return "\n".join(news)
