from tests.support.league import result, roster, words

FIRST, SECOND, THIRD = roster("FA")[:3]


def teams(league):
    return [league.player(name)["team"] for name in (FIRST, SECOND, THIRD)]


def fit(league):
    for name in (FIRST, SECOND, THIRD):
        league.set_player(name, gp=40)
    return league


def test_a_ranked_claim_stops_at_the_first_player_that_it_gets(league):
    receipt = words(fit(league).write("SEA", f"SIGN {FIRST} OR {SECOND} OR {THIRD}")[0])
    league.write("VIC", f"SIGN {FIRST}")
    league.publish(2)
    assert f"{FIRST}, else {SECOND}, else {THIRD}" in receipt
    assert teams(league) == ["VIC", "SEA", "FA"]


def test_a_better_teams_first_choice_beats_a_worse_teams_second(league):
    fit(league).write("SPO", f"sign {FIRST} or {SECOND}")
    league.write("VIC", f"SIGN {FIRST}")
    league.write("SEA", f"SIGN {SECOND}")
    league.publish(2)
    assert teams(league) == ["VIC", "SEA", "FA"]


def test_two_ranked_claims_with_one_fallback_sign_him_once(league):
    fit(league).write("SEA", f"SIGN {FIRST} OR {THIRD}\nSIGN {SECOND} OR {THIRD}")
    league.write("VIC", f"SIGN {FIRST}, {SECOND}")
    assert "claiming first" not in league.draft()
    league.publish(2)
    assert teams(league) == ["VIC", "VIC", "SEA"]


def test_cancelling_the_first_choice_leaves_the_second(league):
    fit(league).write("SEA", f"SIGN {FIRST} OR {SECOND}")
    assert f"Your claim for {SECOND} stands" in words(league.write("SEA", f"CANCEL {FIRST}")[0])
    league.publish(2)
    assert teams(league) == ["FA", "SEA", "FA"]


def test_a_fallback_added_after_the_draft_lapses_when_the_first_choice_is_signed(league):
    fit(league).write("SEA", f"SIGN {FIRST}")
    draft = league.mailed_draft()
    league.write("SEA", f"SIGN {FIRST} OR {SECOND}")
    league.answer(draft, "PUBLISH")
    league.publish(3)
    assert teams(league) == ["SEA", "FA", "FA"]


def test_a_choice_who_is_no_free_agent_is_left_out_and_named(league):
    receipt = words(fit(league).write("SEA", f"SIGN {roster('POR')[0]} OR {SECOND}")[0])
    assert f"claim for {SECOND} is in" in receipt
    assert f"Left out: {roster('POR')[0]} is not on the free-agent list" in receipt


def test_the_receipt_says_that_the_player_is_hurt(league):
    hurt = roster("SEA")[0]
    league.send(result())
    league.do(f"OVERRULE 1 3 {hurt}: slashed")
    league.do(f"FOR SEA RELEASE {hurt}")
    league.publish(2)
    assert f"{hurt} is hurt, and would miss 3 games" in words(league.write("POR", f"SIGN {hurt}")[0])
