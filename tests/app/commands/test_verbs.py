import pytest

from bot.app.commands.verbs import VERBS
from bot.errors import BotError
from tests.support.league import result


@pytest.mark.parametrize(
    "verb", sorted({name for name, verb in VERBS.items() if verb.changes} - {"PUBLISH", "RETRY", "RESEND", "NOTE"})
)
def test_a_command_that_cannot_be_carried_out_changes_nothing_and_says_why(league, verb):
    league.send(result())
    with league.app() as app:
        before = list(app.db.iterdump())
    for rest in ("", "zzz", "99999999999999999999999", "1", "= :", "² ٣", "SEA SIGN", "999 1-2: x"):
        if (verb, rest) not in (("DISPUTE", "1"), ("TELL", "SEA SIGN")):
            with pytest.raises(BotError, match=r"\w+ \w+"):
                league.do(f"{verb} {rest}")
    with league.app() as app:
        assert list(app.db.iterdump()) == before


@pytest.mark.parametrize(
    ("line", "recorded"),
    [
        ("FOR SEA SIGN Sam Lockhart", "FOR SEA SIGN Sam Lockhart"),
        ("FOR SEA lock code: open sesame", "FOR SEA LOCK"),
    ],
)
def test_history_keeps_a_command_whole_but_for_a_lock_code(league, line, recorded):
    league.load("rosters", "team,player,position,gp\nFA,Sam Lockhart,C,40\n")
    league.do(line)
    assert league.show("history")[-1]["why"] == recorded
