from bot.demo.owners import COMMISSIONER, tap
from tests.support.league import TEAMS, owner, result, to, words

HEIR = "heir@league.example"


def test_the_new_commissioner_gets_what_is_waiting_and_the_owners_are_told_once(league):
    ruling = league.send(result())[0]
    league.answer(ruling, "DISPUTE he never dressed", "VIC")
    league.write("SEA", "Could the league look at the travel rules next summer?")
    league.digest()  # it is still in the outbox
    sent = league.configure(commissioner=HEIR).send()
    (welcome,) = to(HEIR, sent)
    assert "he never dressed" in words(welcome) and "travel rules" in words(welcome)
    for address in (COMMISSIONER, *map(owner, TEAMS)):
        assert [HEIR in words(mail) for mail in to(address, sent)] == [True]
    assert league.send() == []
    league.answer(welcome, "UPHOLD 1 it is fair", HEIR)
    assert league.ruling()["status"] == "upheld"


def test_the_old_commissioners_tokens_stay_dead_even_if_he_comes_back(league):
    league.send(result())
    draft = league.mailed_draft()
    league.configure(commissioner=HEIR).send()
    league.configure(commissioner=COMMISSIONER).send(tap(draft, COMMISSIONER, "PUBLISH"))
    league.answer(draft, "PUBLISH")
    assert league.ruling()["published"] is None


def test_a_deputy_who_takes_over_is_deputy_no_longer_and_hears_that_a_draft_is_due(league):
    league.do(f"DEPUTY {owner('POR')}")
    league.wait(days=20)
    welcome = to(owner("POR"), league.configure(commissioner=owner("POR")).send())[0]
    assert "a newsletter is due" in words(welcome) and "Your deputy" not in words(welcome)


def test_looking_at_the_league_hands_nothing_over(league):
    league.configure(commissioner="typo@league.example").cli("doctor")
    assert league.configure(commissioner=COMMISSIONER).send() == []


def test_the_owners_are_told_between_two_seasons_too(league):
    league.publish(2, 3, 4)
    league.do("SEASON NEW 2031-32")
    sent = league.configure(season="2031-32", commissioner=HEIR).send()
    assert HEIR in words(to(owner("SEA"), sent)[0])
