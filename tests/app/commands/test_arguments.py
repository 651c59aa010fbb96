import pytest

from bot.app.commands.verbs import written
from bot.demo.owners import COMMISSIONER
from bot.errors import Refusal
from tests.support.league import result, roster, to, words

STAR = roster("SEA")[0]


def test_a_look_up_for_a_team_does_not_spend_the_drafts_token(league):
    draft = league.mailed_draft()
    assert "Seattle" in words(league.answer(draft, "FOR SEA STATUS")[0])
    assert "Newsletter 2 is out" in " ".join(map(words, league.answer(draft, "PUBLISH")))


def test_a_reply_with_the_games_number_mends_a_dispute_for_a_team(league):
    league.send(result(1))
    (question,) = league.answer(league.mailed_draft(), "FOR SEA DISPUTE he was ejected")
    assert "Say which game" in words(question)
    league.answer(question, "1")
    assert league.ruling(1)["status"] == "disputed"


def test_a_reply_gives_the_missing_reason(league):
    mail = league.mailed_draft()
    for text in (f"SUSPEND {STAR} 2", "He hit a linesman", "YES"):
        assert league.show("penalties") == []
        (mail,) = to(COMMISSIONER, league.answer(mail, text))
    assert [row["reason"] for row in league.show("penalties")] == ["He hit a linesman"]


def test_retry_with_a_number_reads_only_that_item(league):
    league.send(result(1, sender="a@elsewhere.example"), result(2, sender="b@elsewhere.example"))
    first, _ = league.held()
    league.load("teams", "team,city,nickname,email\nSEA,Seattle,Rainiers,a@elsewhere.example; b@elsewhere.example\n")
    with pytest.raises(Refusal, match="There is no item 99"):
        league.do("RETRY 99")
    assert f"Item {first['id']} is processed" in league.do(f"RETRY {first['id']}")
    assert list(league.scores()) == ["1"]


@pytest.mark.parametrize("reason", ["your reason", "[Your reason]", "<reason>", "___", f"[ref {'a1' * 12}]", "..."])
def test_a_placeholder_or_a_token_is_not_a_reason(league, reason):
    league.send(result(1))
    for line in ("VOID 1", "DOCK SEA 2", f"SUSPEND {STAR} 2", "FORFEIT 1 SEA", "OVERRULE 1 2:"):
        with pytest.raises(Refusal, match="Give a reason"):
            league.do(f"{line} {reason}")


@pytest.mark.parametrize("line", [f"OVERRULE 1 2 {STAR} was the one", "RESEND 5", "DOCK SEA 2 games late"])
def test_words_that_fit_no_argument_are_not_passed_over(league, line):
    league.send(result(1))
    with pytest.raises(Refusal, match="goes like this"):
        league.do(line)


@pytest.mark.parametrize(
    "line", ["OVERRULE game 1 2: 3 was too many", "FOR SEA DISPUTE game 1: odd", f"ALIAS Star = {STAR}"]
)
def test_a_stored_line_reads_back_and_acts(league, line):
    assert written(line).in_full == line
    league.send(result(1))
    league.do(line)
    assert league.show("history")[-1]["why"] == line
