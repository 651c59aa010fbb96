"""What a penalty says, and whom it concerns."""

from bot.app import wording
from bot.app.core import App
from bot.app.services import privacy
from bot.league.model import Game
from bot.phrases import plural
from bot.store import games, penalties
from bot.store.penalties import Penalty


def game_of(app: App, penalty: Penalty) -> Game | None:
    return games.by_play(app.db, penalty.play) if penalty.play else None


def describe(app: App, penalty: Penalty) -> str:
    directory = app.directory()
    team = wording.place(directory, penalty.team)
    if game := game_of(app, penalty):
        verdict = f"{team} forfeits game {game.number} to {wording.place(directory, game.opponent(penalty.team))}"
    elif penalty.player:
        verdict = f"{directory.players[penalty.player].name} ({team}) is suspended for {plural(penalty.amount, 'game')}"
    else:
        verdict = f"{team} is docked {plural(penalty.amount, 'point')}"
    reason = privacy.public(app, penalty.reason)
    return f"{verdict}: {reason}{'' if reason.endswith(tuple('.!?')) else '.'}"


def concerned(app: App, penalty: Penalty) -> set[str]:
    game, directory = game_of(app, penalty), app.directory()
    teams = {penalty.team, *(game.teams if game else ())}
    if penalty.player:
        teams.add(directory.players[penalty.player].team)
    return teams & set(directory.teams)


def news_for(app: App, team: str) -> list[str]:
    """Return the latest newsletter's penalties that touch a team."""
    latest = (penalty for penalty in penalties.standing(app.db) if penalty.published == app.open_biweek)
    return [describe(app, penalty) for penalty in latest if team in concerned(app, penalty)]
