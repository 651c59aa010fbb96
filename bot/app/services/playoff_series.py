"""Opening a series, following it to its end, and withdrawing one."""

from bot.app import wording
from bot.app.core import App
from bot.app.services import briefings, injury_time, roster_moves
from bot.errors import Refusal
from bot.league.model import Game
from bot.league.playoffs import Series, series_games
from bot.messages.blocks import Offer
from bot.store import games, inbox


def open_series(app: App, first: str, second: str, final: bool) -> None:
    if not app.season_closed:
        closing = games.last_biweek(app.db) + 1
        raise Refusal(f"The playoffs start once newsletter {closing} has closed the regular season.")
    if first == second:
        raise Refusal("A series needs two different teams.")
    for series in games.all_series(app.db):
        _check_free(series, {first, second}, final)
    series_id = games.add_series(app.db, first, second, final)
    for number, visitor, home in series_games(first, second, app.rules.series_games):
        games.add(app.db, number, visitor=visitor, home=home, series=series_id)
    injury_time.place_absences(app, told=(first, second))
    title = f"The {app.rules.cup} Finals are" if final else "Your series is"
    news = f"{title} open: {' against '.join(wording.place(app.directory(), code) for code in (first, second))}."
    news += f" It is the best of {app.rules.series_games}."
    briefings.send(app, (first, second), f"Series {first}-{second}", news, games.all_series(app.db)[-1].games)


def mark_final(app: App, first: str, second: str) -> str | None:
    """Make the two teams' series the final, and say so. Return None if they have no series."""
    everyone = games.all_series(app.db)
    series = next((each for each in everyone if set(each.teams) == {first, second}), None)
    if not series:
        return None
    if final := next((each for each in everyone if each.final), None):
        raise Refusal(f"Series {final.name} is the Finals already.")
    check_may_reopen(app, series.games[0])
    games.mark_final(app.db, series)
    news = f"Series {series.name} is the {app.rules.cup} Finals."
    news = " ".join([news, *(settle(app, series.games[0]) if series.winner else ())])
    briefings.tell(app, (first, second), f"The {app.rules.cup} Finals", news)
    return news


def _check_free(series: Series, teams: set[str], final: bool) -> None:
    """Refuse a new series between these teams if an earlier one stands in its way."""
    name = series.name
    if final and series.final:
        raise Refusal(f"Series {name} is the Finals already.")
    for team in teams & set(series.teams):
        if not series.winner:
            undo = "" if any(game.played for game in series.games) else f" If it was a mistake, send UNDO {name}."
            raise Refusal(f"{team} is still in series {name}.{undo}")
        if series.winner != team:
            raise Refusal(f"{team} lost series {name}.")


def withdraw(app: App, name: str) -> str:
    series = next((s for s in games.all_series(app.db) if s.name == name.upper()), None)
    if not series:
        raise Refusal(f"There is no move or series {name}.")
    if not all(games.remove_if_untouched(app.db, game) for game in series.games):
        raise Refusal(f"Series {name} has begun, so it cannot be taken back.")
    games.remove_series(app.db, series)
    news = f"Series {series.name} was opened by mistake, and is withdrawn."
    briefings.tell(app, series.teams, f"Series {series.name} is withdrawn", news)
    return news


def opened_on(app: App, game: Game) -> Series | None:
    """Return a later series of either team in a playoff game."""
    later = (series for series in games.all_series(app.db) if series.id > game.series) if game.series else ()
    return next((series for series in later if set(series.teams) & set(game.teams)), None)


def check_may_reopen(app: App, game: Game) -> None:
    """Refuse to change the winner of a playoff game on which a later series rests."""
    if series := opened_on(app, game):
        raise Refusal(f"Series {series.name} has been opened on this result.")


def settle(app: App, game: Game) -> list[str]:
    """Update a series after a change to one of its games, and say how it stands."""
    if game.series is None:
        return []
    series = next(series for series in games.all_series(app.db) if series.id == game.series)
    for other in series.games:
        games.set_needed(app.db, other, other.played or not series.winner)
    injury_time.place_absences(app, told=game.teams)
    if series.final:
        roster_moves.return_late_signings(app, season_over=series.winner is not None)
    ahead, behind, score = series.standing
    leader, is_tied = wording.place(app.directory(), ahead), series.wins[ahead] == series.wins[behind]
    if not series.winner:
        return [f"The series is tied {score}." if is_tied else f"{leader} leads the series {score}."]
    news = f"{leader} wins {f'the {app.rules.cup}' if series.final else 'the series'}, {score} over {behind}."
    next_season = Offer("Start the next season", "SEASON NEW", blank="its name")
    next_series = Offer("Open its next series", f"SERIES {ahead}", blank="its opponent")
    offers = [next_season if series.final else next_series]
    if all(each.winner and not each.final for each in games.all_series(app.db)):
        offers.append(Offer("Make that series the final", f"SERIES {series.first} {series.second} FINAL"))
    inbox.add_notice(app.db, news, *offers)
    return [news]
