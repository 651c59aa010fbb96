"""Who picks first, and the teams and conferences."""

from bot.hall_of_famer.rules.moves import IllegalMove
from bot.hall_of_famer.rules.state import CONFERENCES, Game

LONGEST_NAME = 24
STOCK_TEAMS = ("Glaciers", "Huskies", "Loons", "Narwhals", "Otters", "Pikes", "Ravens", "Yetis")


def roll_for_first_pick(game: Game) -> None:
    seats = list(range(len(game.players)))
    while len(seats) > 1:
        rolls = [game.dice.roll(2) for _ in seats]
        game.announce("first_roll", seats=seats, rolls=rolls)
        seats = [seat for seat, roll in zip(seats, rolls, strict=True) if roll == max(rolls)]
    game.starter = game.turn = seats[0]


def pick_conference(game: Game, conference: str) -> None:
    """Place every player, since the conferences alternate from the first player's choice."""
    if conference not in CONFERENCES:
        raise IllegalMove("no_such_conference")
    for pick, seat in enumerate(game.round_from(game.starter)):
        game.players[seat].conference = CONFERENCES[(CONFERENCES.index(conference) + pick) % 2]


def check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise IllegalMove("bad_name", longest=LONGEST_NAME)


def is_free(game: Game, team: str) -> bool:
    return all(player.team.casefold() != team.casefold() for player in game.players)


def pick_team(game: Game, seat: int, team: str) -> None:
    check_name(team)
    if not is_free(game, team):
        raise IllegalMove("team_taken")
    game.players[seat].team = team
    game.announce("team", seat=seat, team=team, conference=game.players[seat].conference)


def seat_names(people: list[str], computers: int) -> list[str]:
    """Return the players' names, short enough for a column and with no two alike."""
    names: list[str] = []
    for name in people + [f"Computer {number + 1}" for number in range(computers)]:
        name = " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())[:LONGEST_NAME]
        repeated = name.casefold() in map(str.casefold, names)
        names.append(f"{name[: LONGEST_NAME - 4]} ({len(names) + 1})" if repeated else name)
    return names
