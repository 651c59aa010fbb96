from bot.app.newsletter.sections import leaders
from bot.league.model import Appearance, Player
from bot.league.statistics import by_player


def boards(*games):
    return {board.title: board for board in leaders.boards(by_player(games).values(), 10)}


def game(number, position="C", **figures):
    return Appearance("SEA", Player(number, f"Player {number}", "SEA", (position,), 50), 3600, **figures)


def test_players_who_are_level_share_a_rank_and_nobody_leads_with_nothing():
    found = boards(game(1, goals=1), game(1, goals=1), game(2, goals=2), game(3, goals=1), game(4, goals=0))
    assert list(found) == ["Goals"]
    assert [(one.rank, one.name[-1]) for one in found["Goals"].leaders] == [(1, "2"), (1, "1"), (3, "3")]


def test_a_rate_needs_a_third_of_the_busiest_goalies_games():
    starts = {1: (7, 3), 2: (3, 2), 3: (2, 0)}
    found = boards(
        *(game(n, "G", shots_against=32, goals_against=ga) for n, (gp, ga) in starts.items() for _ in range(gp))
    )
    assert [one.figure for one in found["Save percentage"].leaders] == [".938", ".906"]
    assert [one.figure for one in found["Goals-against average"].leaders] == ["2.00", "3.00"]
    assert [(one.name, one.figure) for one in found["Shutouts"].leaders] == [("Player 3", "2")]
