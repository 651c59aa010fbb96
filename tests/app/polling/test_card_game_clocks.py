"""A card player's time to answer runs from the delivery of the letter."""

from tests.app.polling.test_clocks import refuse, rounds
from tests.support.league import words


def notices(league):
    """Return what the game has said about time since the last call."""
    letters = [words(mail) for mail in league.new_mail() if "[HOF" in mail["Subject"]]
    return [notice for letter in letters for notice in ("A reminder", "Time ran out") if notice in letter]


def test_a_player_has_two_days_from_the_delivery_of_each_letter(league, smtp):
    league.write("SEA", "HOF NEW\nHOF START")
    for notice in ("A reminder", "Time ran out"):
        refuse(smtp)
        rounds(league, 0, 1.5, 1.5)
        smtp.answers.clear()
        rounds(league, 1, 1.9)
        assert notices(league) == []
        refuse(smtp)
        rounds(league, 0.2)
        assert notices(league) == [notice]


def test_a_letter_dated_by_a_clock_that_ran_ahead_is_chased_after_the_usual_time(league, smtp):
    league.wait(days=30)
    league.write("SEA", "HOF NEW\nHOF START")
    rounds(league, 0, -30, 1.9)
    assert notices(league) == []
    rounds(league, 0.2)
    assert notices(league) == ["A reminder"]


def test_the_time_runs_from_delivery_also_if_the_mailbox_could_not_be_read_then(league, imap, smtp):
    league.write("SEA", "HOF NEW\nHOF START")
    imap.answers["LOGIN"] = "{tag} NO [UNAVAILABLE] Try again later"
    rounds(league, 3)
    imap.answers.clear()
    rounds(league, 1.9)
    assert notices(league) == []
    imap.answers["LOGIN"] = "{tag} NO [UNAVAILABLE] Try again later"
    rounds(league, 0.2)
    assert notices(league) == []
    imap.answers.clear()
    rounds(league, 1)
    assert notices(league) == ["A reminder"]
