from fractions import Fraction

from bot.league.model import Game
from bot.league.standings import Record, Scoring, percentage_text, standings


def game(number, score=(None, None), decided=None, series=None):
    return Game(0, str(number), 1, "A", "B", 0, None, series, 1 if decided else None, *score, decided)


def test_a_win_is_two_points_and_a_tie_or_an_overtime_loss_one():
    games = [game(1, (3, 2), "regulation"), game(2, (2, 2), "overtime"), game(3, (3, 2), "shootout"), game(4)]
    before = {"A": Record("A"), "B": Record("B", wins=1)}
    best, worst = standings(before, [*games, game(5, (0, 9), "regulation", series=1)], Scoring())
    assert (best.points, best.percentage, worst.points, worst.percentage) == (5, Fraction(5, 6), 4, Fraction(1, 2))
    assert standings(before, games, Scoring(overtime_loss=0))[1].points == 3


def test_an_overtime_win_may_be_worth_less():
    record = Record("A", scoring=Scoring(win=3, overtime_win=2))
    record.add(3, 1, in_regulation=True)
    record.add(2, 1, in_regulation=False)
    assert (record.wins, record.points) == (2, 5)


def test_nine_points_from_eight_games_round_up():
    assert percentage_text(Record("SEA", wins=4, losses=3, ties=1).percentage) == ".563"


def ranked(*results):
    """Each result is a winner and a loser, by 2-1."""
    games = [Game(0, "1", 1, winner, loser, 0, None, None, 1, 2, 1, "regulation") for winner, loser in results]
    return [(r.team, *r.level_with) for r in standings({team: Record(team) for team in "ABCD"}, games, Scoring())]


def test_level_teams_are_ranked_by_their_games_against_each_other():
    assert ranked("BA", "CB", "AD") == [("C",), ("B",), ("A",), ("D",)]


def test_teams_that_nothing_separates_are_marked_as_level():
    assert ranked("AB", "BC", "CA") == [("A", "B", "C"), ("B", "A", "C"), ("C", "A", "B"), ("D",)]
