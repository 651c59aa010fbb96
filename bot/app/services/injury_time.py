"""Making injuries official, and placing injuries and suspensions in the games that they cost."""

from collections.abc import Callable, Collection, Mapping, Sequence

from bot.app import outgoing, wording
from bot.app.core import App
from bot.league.absences import choose
from bot.league.dice import game_key
from bot.league.model import Game
from bot.messages.blocks import Bullets, Content
from bot.store import absences, games, players, rulings, seasons
from bot.store.absences import Absence, Sentence


def book(app: App, play: int, player: int | None, length: int | None) -> None:
    """Make the official injury time of one playing agree with its ruling."""
    given = absences.time_given(app.db, play)
    due = {player: length} if player and length else {}
    changes = {who: due.get(who, 0) - given.get(who, 0) for who in given | due}
    for who, change in changes.items():
        if change:
            absences.give_time(app.db, play, who, change, not players.is_goalie(app.db, who), app.next_newsletter)


def is_official(app: App, game: Game) -> bool:
    return game.series is not None or any(ruling.published for ruling in rulings.revisions(app.db, game.play))


def missed_the_close(app: App) -> list[str]:
    """Return the regular-season games whose injuries came too late for the closing newsletter."""
    if not app.season_closed:
        return []
    current, published = rulings.all_current(app.db), rulings.first_published(app.db)
    hurt = (game for game in games.all_games(app.db) if game.play in current and current[game.play].length)
    return [game.number for game in hurt if game.series is None and game.play not in published]


def apply_at_once(app: App, play: int, player: int | None, length: int | None) -> None:
    """Book a playoff injury, or a change to a published ruling. The caller tells the two teams of that game."""
    book(app, play, player, length)
    place_absences(app, told=games.teams_of_play(app.db, play))


def place_absences(
    app: App, opening: int | None = None, carried: Collection[int] = (), told: Collection[str] = ()
) -> None:
    """Make the unplayed games' absences agree with the rulings, suspensions and rosters as they now stand.

    An absence that still holds stays where it is. `opening` is the biweek that is being opened, and the `carried`
    players go on from its first game. Between newsletters, the teams that a change touches are mailed, except those
    that are `told` in another mail.
    """
    if not (opening or app.opened):
        return
    biweek, schedule = opening or app.open_biweek, games.all_games(app.db)
    in_playoffs = biweek > games.last_biweek(app.db)
    unplayed = {game.id: game for game in schedule if not game.played}
    before = [absence for absence in absences.all_absences(app.db) if absence.game in unplayed]
    _withdraw_stale(app, unplayed, before)
    open_now = [game for game in schedule if game.biweek == (None if in_playoffs else biweek)]
    # A suspension starts with the next game, so the injury's die picks among the rest.
    _place(app, "suspension", open_now, lambda player: True)
    _place(app, "injury", open_now, lambda player: in_playoffs or player in carried)
    if not opening:
        _announce(app, unplayed, before, told)


def _announce(app: App, unplayed: Mapping[int, Game], earlier: list[Absence], told: Collection[str]) -> None:
    """Tell each changed game's host, who plays both sides, and the team of the player."""
    before = {(absence.game, absence.player) for absence in earlier}
    now = {(absence.game, absence.player) for absence in absences.all_absences(app.db) if absence.game in unplayed}
    if not (changes := before ^ now):
        return
    to_be_briefed = games.unannounced(app.db, app.open_biweek)
    news: dict[str, list[str]] = {}
    for game_id, player_id in sorted(changes):
        game = unplayed[game_id]
        player = app.directory(game.biweek).players[player_id]
        change = "no longer" if (game_id, player_id) in before else "now"
        line = f"Game {game.number}, {wording.matchup(app.directory(), game)}: {player.name} is {change} out."
        for team in {game.home, player.team}.intersection(game.teams).difference(told):
            if game not in to_be_briefed:
                news.setdefault(team, []).append(line)
    for team, lines in sorted(news.items()):
        content: Content = ["Who is out of your games has changed. Please check before you play them.", Bullets(lines)]
        outgoing.send(app, app.owners(team), f"A change to who is out: {app.directory().teams[team].name}", content)


def _withdraw_stale(app: App, unplayed: Mapping[int, Game], to_come: list[Absence]) -> None:
    """Free a player from the games of a team that he has left, and from the last games of a shortened sentence."""
    stale = {absence for absence in to_come if not _plays_in(app, absence.player, unplayed[absence.game])}
    for player, causes in absences.balances(app.db).items():
        for cause, balance in causes.items():
            if balance < 0:
                placed = [absence for absence in to_come if (absence.player, absence.cause) == (player, cause)]
                stale.update(sorted(placed, key=lambda absence: absence in stale)[balance:])
    # Playoff time is served from the next game on, so what he still owes there closes up.
    freed = {absence.player for absence in stale}
    for absence in to_come:
        if absence in stale or (absence.player in freed and unplayed[absence.game].series):
            absences.remove(app.db, absence)


def _plays_in(app: App, player: int, game: Game) -> bool:
    return app.directory(game.biweek).players[player].team in game.teams


def _place(app: App, kind: Sentence, schedule: Sequence[Game], from_the_top: Callable[[int], bool]) -> None:
    """Place the games that players owe of this kind. Those who go `from_the_top` get no die for their first game."""
    owed = absences.owed(app.db, kind)
    placed = absences.all_absences(app.db) if owed else []
    for player, queue in owed.items():
        team, his = app.directory().players[player].team, {a.game: a for a in placed if a.player == player}
        missing = [game for game, absence in his.items() if absence.cause.kind == kind]
        own = [game for game in schedule if team in game.teams and (game.id in missing or game.id not in his)]
        play = queue[0].play
        key = games.key(app.db, play) if play else game_key(seasons.key(app.db), "player", player)
        chosen, die = choose(own, missing, len(queue), key, from_the_top(player), app.rules)
        for game, cause in zip(chosen, queue, strict=False):
            absences.add(app.db, Absence(game.id, player, cause, die))


def cut_short(app: App) -> set[int]:
    """Return the players whose rolled run of games reached the end of the biweek with games still to serve."""
    last = {absence.player: absence for absence in absences.all_absences(app.db) if absence.cause.kind == "injury"}
    return {player for player in absences.owed(app.db) if player in last and last[player].die}
