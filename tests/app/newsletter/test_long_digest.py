from bot.app.newsletter import digest
from tests.support.league import fixtures, result, roster, words


def test_broken_rules_past_the_most_are_counted_and_crowd_out_nothing_else(league, monkeypatch):
    monkeypatch.setattr(digest, "MOST_OFFENDERS", 1)
    league.set_player(roster("VIC")[0], gp=0)
    league.set_player(roster("SEA")[0], gp=0)
    league.send(*(result(game) for game in fixtures(1, "SEA")[:3]))
    league.write("POR", "I am away next week.")
    text = words(league.digest())
    assert text.count("Rule broken by SEA") == 0 or text.count("Rule broken by VIC") == 0
    assert "And 1 more of that kind. - To see them all: SHOW violations" in text
    assert "I am away next week." in text


def test_a_line_up_with_many_offenders_is_cut_short_in_the_digest_and_whole_in_the_ruling(league):
    for name in roster("SEA"):
        league.set_player(name, gp=0)
    (ruling,) = league.send(result(fixtures(1, "SEA")[0]))
    broken = [row["detail"] for row in league.show("violations")]
    text = words(league.digest())
    assert [detail for detail in broken if detail in words(ruling)] == broken
    assert [detail for detail in broken if detail in text] == broken[:8]
    assert f"The table of violations has {len(broken) - 8} more." in text
