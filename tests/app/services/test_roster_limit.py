import pytest

from bot.errors import Refusal
from tests.support.league import roster, words

FULL = len(roster("SEA"))
FIRST, SECOND = roster("FA")[:2]


def test_a_claim_needs_a_place_of_its_own(league):
    league.configure(roster_limit=FULL, signing_games=0)
    assert "must release 1 player first" in words(league.write("SEA", f"SIGN {FIRST}")[0])
    league.do(f"FOR SEA RELEASE {roster('SEA')[0]}")
    league.write("SEA", f"SIGN {FIRST}")
    assert "counts 1 claim made already" in words(league.write("SEA", f"SIGN {SECOND}")[0])
    league.publish(2)
    assert [league.player(name)["team"] for name in (FIRST, SECOND)] == ["SEA", "FA"]


def test_a_claim_whose_place_has_gone_loses_to_a_rival(league):
    league.configure(roster_limit=FULL + 1, signing_games=0)
    league.write("VIC", f"SIGN {FIRST}")
    league.write("SEA", f"SIGN {FIRST}")
    league.do(f"TRADE {roster('POR')[0]} to VIC")
    league.publish(2)
    assert league.player(FIRST)["team"] == "SEA"


def test_a_team_over_the_limit_may_trade_but_not_grow_and_the_draft_names_it(league):
    league.configure(roster_limit=FULL - 1)
    with pytest.raises(Refusal, match="must release 2 players first"):
        league.do(f"TRADE {roster('POR')[0]} to VIC")
    league.do(f"TRADE {roster('POR')[0]} FOR {roster('VIC')[0]}")
    assert f"VIC has {FULL} players, and must release 1" in league.draft()
