"""Penalties: given by the commissioner, official with the next newsletter, and taken back at any time."""

from dataclasses import replace

from bot.app import outgoing, wording
from bot.app.core import BOT, App
from bot.app.services import injury_time, playoff_series
from bot.app.services.penalty_wording import concerned, describe, game_of
from bot.errors import Refusal
from bot.store import absences, games, newsletters, penalties
from bot.store.penalties import Penalty


def give(app: App, penalty: Penalty) -> Penalty:
    """Give a penalty, unless the same one is waiting: a reply whose PUBLISH failed is often sent again."""
    game = game_of(app, penalty)
    penalty = replace(penalty, opponent=game.opponent(penalty.team) if game else None)
    if same := next((other for other in penalties.waiting(app.db) if replace(other, id=0) == penalty), None):
        return same
    if game:
        if earlier := penalties.forfeit_of(app.db, game.play):
            raise Refusal(f"{earlier.team} has forfeited game {game.number} already. First send UNDO {earlier.id}.")
        if game.winner == penalty.team:
            playoff_series.check_may_reopen(app, game)
    return replace(penalty, id=penalties.add(app.db, penalty, app.open_biweek, app.now()))


def drop_impossible(app: App) -> list[str]:
    """Drop each waiting penalty that can no longer be given, and return a sentence for each."""
    dropped = []
    for penalty in penalties.waiting(app.db):
        if why := _obstacle(app, penalty):
            penalties.undo(app.db, penalty)
            dropped.append(f"Penalty {penalty.id}, the {penalty.kind} for {penalty.team}, is dropped: {why}")
            app.log(BOT, dropped[-1], "It could no longer be carried out.")
    return dropped


def _obstacle(app: App, penalty: Penalty) -> str | None:
    if penalty.team not in app.directory().teams and not penalty.player:
        return "the team has left the league."
    if not (game := game_of(app, penalty)):
        return None
    if set(game.teams) != {penalty.team, penalty.opponent}:
        return f"game {game.number} is now {wording.matchup(app.directory(), game)}."
    if not app.is_open(game) or not games.by_number(app.db, game.number):
        return f"game {game.number} is no longer open."
    if game.winner == penalty.team and (later := playoff_series.opened_on(app, game)):
        return f"series {later.name} has been opened on the result of game {game.number}."
    return None


def publish(app: App, number: int) -> list[str]:
    """Make the waiting penalties official, and return their lines. The caller places the suspensions in games."""
    lines = []
    for penalty in penalties.waiting(app.db):
        penalties.publish(app.db, penalty, number)
        lines.append(" ".join([describe(app, penalty), *_follow(app, penalty, penalty.amount)]))
    return lines


def undo(app: App, penalty: Penalty) -> str:
    """Take a penalty back. If it was published, the change counts at once, as a changed ruling does."""
    news, game = f"This penalty is taken back: {describe(app, penalty)}", game_of(app, penalty)
    penalties.undo(app.db, penalty)
    if penalty.published is None:
        return news
    if game and (restored := game_of(app, penalty)) and restored.winner != game.winner:
        playoff_series.check_may_reopen(app, game)
    news = " ".join([news, *_follow(app, penalty, 0)])
    injury_time.place_absences(app, told=concerned(app, penalty))
    newsletters.add_correction(app.db, news)
    outgoing.send(app, app.owners(*concerned(app, penalty)), "A penalty is taken back", news)
    return f"{news} The owners concerned have been told."


def _follow(app: App, penalty: Penalty, games_out: int) -> list[str]:
    """Update the suspension or the series that depends on a penalty, and say how the series stands."""
    if penalty.player:
        absences.set_suspension(app.db, penalty.id, penalty.player, games_out)
    game = game_of(app, penalty)
    return playoff_series.settle(app, game) if game else []
