"""Penalties: given by the commissioner, official with the next newsletter, and taken back at any time."""

from dataclasses import replace

from bot.app import outgoing
from bot.app.core import App
from bot.app.services import injury_time, playoff_series
from bot.app.services.penalty_wording import concerned, describe, game_of
from bot.errors import Refusal
from bot.store import absences, newsletters, penalties
from bot.store.penalties import Penalty


def give(app: App, penalty: Penalty) -> Penalty:
    """The very same one, while it waits, is not given twice: a reply whose PUBLISH failed is often sent again."""
    if same := next((other for other in penalties.waiting(app.db) if replace(other, id=0) == penalty), None):
        return same
    if game := game_of(app, penalty):
        if earlier := penalties.forfeit_of(app.db, game.play):
            raise Refusal(f"{earlier.team} has forfeited game {game.number} already. First send UNDO {earlier.id}.")
        if game.winner == penalty.team:
            playoff_series.check_may_reopen(app, game)
    return replace(penalty, id=penalties.add(app.db, penalty, app.open_biweek, app.now()))


def publish(app: App, number: int) -> list[str]:
    """Returns what the newsletter says of them. The caller then places the suspensions in their games."""
    lines = []
    for penalty in penalties.waiting(app.db):
        penalties.publish(app.db, penalty, number)
        lines.append(" ".join([describe(app, penalty), *_follow(app, penalty, penalty.amount)]))
    return lines


def undo(app: App, penalty: Penalty) -> str:
    """After publication it counts at once, as a changed ruling does."""
    news, game = f"This penalty is taken back: {describe(app, penalty)}", game_of(app, penalty)
    penalties.undo(app.db, penalty)
    if penalty.published is None:
        return news
    if game and (restored := game_of(app, penalty)) and restored.winner != game.winner:
        playoff_series.check_may_reopen(app, game)
    news = " ".join([news, *_follow(app, penalty, 0)])
    injury_time.place_absences(app)
    newsletters.add_correction(app.db, news)
    outgoing.send(app, app.owners(*concerned(app, penalty)), "A penalty is taken back", news)
    return f"{news} The owners concerned have been told."


def _follow(app: App, penalty: Penalty, games_out: int) -> list[str]:
    """Brings what hangs on a penalty into line with it. Returns how a series then stands."""
    if penalty.player:
        absences.set_suspension(app.db, penalty.id, penalty.player, games_out)
    game = game_of(app, penalty)
    return playoff_series.settle(app, game) if game else []
