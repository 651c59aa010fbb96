"""How games, players and dates are named wherever people read of them."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.formats.names import Directory
from bot.league.model import FREE_AGENT, Game, Player
from bot.phrases import listed

MARKS = {"overtime": " (OT)", "shootout": " (SO)"}


def place(directory: Directory, code: str) -> str:
    """Return the city, unless two teams share it."""
    if code not in directory.teams:
        return "free agent" if code == FREE_AGENT else code
    team = directory.teams[code]
    return team.name if team.city in directory.shared_cities else team.city


def matchup(directory: Directory, game: Game) -> str:
    """Name the teams, with the score once there is one."""
    visitor, home = (place(directory, code) for code in game.teams)
    if game.forfeited_by:
        return f"{visitor} at {home}, forfeited by {place(directory, game.forfeited_by)}"
    if not game.played:
        return f"{visitor} at {home}"
    return f"{visitor} {game.visitor_goals} at {home} {game.home_goals}{MARKS.get(game.decided or '', '')}"


def fixture(directory: Directory, game: Game, team: str) -> str:
    return f"{'vs' if team == game.home else 'at'} {place(directory, game.opponent(team))}"


def games(some: Sequence[Game]) -> str:
    return f"{'game' if len(some) == 1 else 'games'} {listed(game.number for game in some)}"


def day(when: date) -> str:
    return f"{when:%a} {when.day} {when:%b}"


def tag(player: Player) -> str:
    return f"[{player.gp}+{player.gi}]"


def moment(when: datetime) -> str:
    """Name the time zone too, since a league's owners live in several."""
    zone = when.tzname() or ""
    return f"{when:%A} {when.day} {when:%B}, {when:%H:%M} {zone if zone[:1].isalpha() else 'UTC' + zone}"


def excerpt(text: str, length: int = 400) -> str:
    line = " ".join(text[: length * 10].split())
    return line if len(line) <= length else line[:length] + "..."
