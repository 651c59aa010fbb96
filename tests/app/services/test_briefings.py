from tests.support.league import fixtures, owner, result, roster, to, words

HURT, FREE = roster("SEA")[0], roster("FA", "D")[0]


def briefing(league, team):
    league.new_mail()
    league.publish(2)
    return words(to(owner(team), league.new_mail())[0])


def test_the_host_is_told_who_is_out_for_the_visitor_and_what_is_overdue(league):
    league.send(result())
    league.do(f"OVERRULE 1 8 {HURT}: slashed")
    text, late = briefing(league, "POR"), fixtures(1, "POR")[0]
    assert f"Oct They lack {HURT} (injured)." in text
    assert "The deadline is Tuesday 15 October" in text
    assert f"{late.date:%a} {late.date.day} Oct. Overdue: the rosters and injuries of biweek 1 apply." in text


def test_the_games_that_a_player_must_sit_out_are_counted(league):
    league.set_player(HURT, gp=10)
    assert "[10+0] 0 11 13" in words(league.write("SEA", "STATUS")[0])
    assert HURT not in briefing(league, "SEA"), "he is not running low yet"


def test_a_signings_duty_is_counted_and_warned_of_before_it_is_impossible(league):
    league.set_player(FREE, gp=40)
    league.do(f"FOR SEA SIGN {FREE}")
    assert f"{FREE}, newly signed, has dressed for 0 of 6 games." in briefing(league, "SEA")
    first, second, *rest = fixtures(2, "SEA")
    league.send(result(first))
    ruling = words(league.send(result(second))[0])
    assert f"Warning: dress him for games {rest[0].game}, " in ruling
