"""Commands that look something up. About other teams, they show only what has been published."""

from collections.abc import Iterable

from bot.app import wording
from bot.app.commands.call import Call
from bot.app.core import App
from bot.app.newsletter import to_do
from bot.app.newsletter.sections.team_pages import player_line
from bot.app.services import (
    deadlines,
    outlook,
    proposed_lines,
    roster_limit,
    roster_moves,
    season_view,
    waiting,
)
from bot.app.services.injury_rolls import block_in_words
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal
from bot.formats.page_names import page_url
from bot.formats.position_words import ORDER, positions_in
from bot.league.model import FREE_AGENT, Game, Player
from bot.mail.parts import Attachment
from bot.messages.blocks import Bullets, Content, Offer, Page
from bot.phrases import listed, plural
from bot.store import moves, newsletters, results, rulings
from bot.store.rulings import Ruling


def season_for(call: Call, teams: Iterable[str]) -> SeasonView:
    """Return the season as the sender may see it when he asks about these teams."""
    return SeasonView(call.app) if call.may_see_all(teams) else season_view.published(call.app)


def as_of(app: App) -> str:
    return f"as of newsletter {app.open_biweek}" if app.opened else "before the first newsletter"


def _player_table(season: SeasonView, players: Iterable[Player], team: str) -> Content:
    """List players by position, except that free agents who cannot be signed come last."""
    app, must_sit = season.app, outlook.games_to_sit_out(season, team)
    missed = season.missed(team, season.open_games(team))

    def is_spent(player: Player) -> bool:
        return team == FREE_AGENT and not app.rules.may_be_signed(player, season.used[player.id])

    def note(player: Player) -> str:
        counts = {w: len(missed.get((player.id, w), ())) + more.get(player.id, 0) for w, more in season.owed.items()}
        notes = [f"{outlook.WHY[why]} {count}" for why, count in counts.items() if count]
        return ", ".join([*notes, *(["cannot be signed"] if is_spent(player) else [])])

    ordered = sorted(players, key=lambda player: (is_spent(player), ORDER.index(player.positions[0]), -player.gp))
    rows = [(player_line(app, p, season.used), must_sit.get(p, ""), note(p)) for p in ordered]
    return app.message("mail/players.txt", rows=rows, has_games=team != FREE_AGENT)


def status(call: Call, named: str | None) -> Content:
    app, now = call.app, deadlines.stage(call.app)
    reports = [_team_status(call, team, now) for team in ([named] if named else call.teams)]
    if call.is_commissioner and not named:
        entries = [*to_do.for_commissioner(app), *to_do.missing(app)]
        reports.append(app.message("mail/commissioner_status.txt", stage=now, entries=entries))
    return reports or now  # a deputy may have no team


def _team_status(call: Call, team: str, stage: str) -> Content:
    app, roster, is_own = call.app, call.directory.roster(team), team in call.teams
    season = season_for(call, [team])
    pending = [move for move in moves.pending(app.db) if team in move.teams] if is_own else []
    cuts = [news for code, news in roster_limit.cuts_due(app).items() if code == team and is_own]
    return app.message(
        "mail/status.txt",
        stage=stage,
        team=call.directory.teams[team],
        own=is_own,
        games=outlook.fixtures(season, team, season.open_games(team)),
        keep_in_mind=[*cuts, *(outlook.duties(season, team) if is_own else ()), *outlook.time_to_serve(season, roster)],
        moves=[roster_moves.describe(app, move) for move in pending],
        offers=[offer.note for offer in waiting.open_offers(app, [team])] if is_own else [],
        roster=_player_table(season, roster, team),
        next_newsletter=app.next_newsletter,
    )


def lines(call: Call, named: list[Game] | None) -> Content:
    game = named[0] if named else None
    sides = [team for team in call.teams if game and team in game.teams]
    if game and call.teams and not sides:
        raise Refusal(f"Game {game.number} is not one of yours.")
    team = sides[0] if len(sides) == 1 else call.team
    game = game or outlook.next_game(call.app, team) or next(iter(SeasonView(call.app).unplayed(team)), None)
    if not game or game.played:
        raise Refusal(f"Game {game.number} has been played." if game else f"{team} has no game to come.")
    proposal = proposed_lines.propose(call.app, team, game)
    call.enclosures += [proposal.file] if proposal.file else []
    return proposal.content


def table(call: Call) -> Content:
    app = call.app
    return app.message("mail/standings.txt", as_of=as_of(app), divisions=season_view.published(app).divisions)


def roster(call: Call, named: str | None) -> Content:
    answers: list[Content] = []
    for team in [named] if named else call.teams or [call.team]:
        players = call.directory.roster(team)
        news = f"The {call.directory.teams[team].name} have {plural(len(players), 'player')}, {as_of(call.app)}."
        answers += [news, _player_table(season_for(call, [team]), players, team)]
    return answers


def agents(call: Call, position: str | None) -> Content:
    wanted = positions_in(position or "")
    if position and not wanted:
        raise Refusal("The positions are C, LW, RW, F, D and G. For all free agents, send AGENTS alone.")
    players = [p for p in call.directory.roster(FREE_AGENT) if not wanted or wanted & set(p.positions)]
    carded = {position for player in players for position in player.positions}
    at = f" at {listed(p for p in ORDER if p in wanted & (carded or wanted))}" if wanted else ""
    news = f"The list has {plural(len(players), 'free agent')}{at}, {as_of(call.app)}."
    if not players:
        return news
    listing = _player_table(season_for(call, []), players, FREE_AGENT)
    return [news, Offer("Claim one", "SIGN", blank="his name"), listing]


def newsletter(call: Call, number: int | None) -> Content:
    issues = {issue.number: issue for issue in newsletters.all_published(call.app.db)}
    if not issues:
        raise Refusal("No newsletter is out yet this season.")
    number = number or max(issues)
    if number not in issues:
        raise Refusal(f"There is no newsletter {number}. The latest is number {max(issues)}.")
    return [f"Here is newsletter {number}.", Page(issues[number].text, issues[number].html)]


def schedule(call: Call, code: str | None) -> Content:
    app = call.app
    answers: list[Content] = [deadlines.stage(app)]
    for team in [code] if code else call.teams:
        later: dict[int | None, list[str]] = {}
        season = season_for(call, [team])
        for game in (game for game in season.unplayed(team) if not app.is_open(game)):
            later.setdefault(game.biweek, []).append(f"{game.number} {wording.fixture(call.directory, game, team)}")
        coming = outlook.fixtures(season, team, season.open_games(team))
        named = call.directory.teams[team]
        answers.append(app.message("mail/schedule.txt", team=named, games=coming, later=later, own=team in call.teams))
    return answers


def game(call: Call, named: list[Game]) -> Content:
    return _played(call, named[0]) if named[0].played else _unplayed(call, named[0])


def _unplayed(call: Call, game: Game) -> Content:
    app = call.app
    return app.message(
        "mail/game.txt",
        game=outlook.fixtures(season_for(call, game.teams), game.home, [game])[0],
        home=wording.place(call.directory, game.home),
        biweek=game.biweek,
        is_open=app.is_open(game),
        own=call.may_see_all(game.teams),
    )


def _played(call: Call, game: Game) -> Content:
    app = call.app
    is_official = game.play not in season_view.published(app).hidden
    later = f"official with newsletter {app.next_newsletter}"
    if not (is_official or call.may_see_all(game.teams)):
        teams = " at ".join(wording.place(call.directory, team) for team in game.teams)
        return f"That is {teams}. Game {game.number} has been reported, and its result is {later}."
    news, facts = f"The result of game {game.number}: {wording.matchup(call.directory, game)}.", []
    news += "" if is_official else f" It is {later}."
    appearances = results.appearances(app.db, game, call.directory.players)
    for team in game.teams:
        scorers = [
            a.player.name + (f" {a.goals}" if a.goals > 1 else "") for a in appearances if a.team == team and a.goals
        ]
        facts += [f"Goals for {wording.place(call.directory, team)}: {', '.join(scorers)}."] if scorers else []
    ruling = next((ruling for ruling in _known_rulings(call, game) if ruling.player), None)
    if ruling and ruling.player:
        name = call.directory.players[ruling.player].name
        facts.append(f"Injury: {name}, {plural(ruling.length, 'game')}." if ruling.length else "Nobody was hurt.")
    return [news, Bullets(facts)]


def _known_rulings(call: Call, game: Game) -> list[Ruling]:
    """Return the revisions of a game's ruling that the sender may see, the latest first."""
    sees_all = game.series or call.may_see_all(game.teams)
    revisions = reversed(rulings.revisions(call.app.db, game.play))
    return [ruling for ruling in revisions if ruling.status != "pending" and (sees_all or ruling.published)]


def verify(call: Call, named: list[Game] | None) -> Content:
    """Send the dice page, with the game's roll filled in."""
    app, game = call.app, named[0] if named else call.game
    block = next((ruling.proof for ruling in _known_rulings(call, game) if ruling.proof), "") if game else ""
    call.enclosures.append(Attachment("dice.html", app.render("site/dice.html", ruling=block, home=None).encode()))
    roll, page = block and block_in_words(block), page_url(app.settings.site_url, "dice")
    return app.message("mail/verify.txt", game=game, roll=roll, page=page)
