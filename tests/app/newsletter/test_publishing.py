from datetime import UTC, date, datetime

import pytest

from bot.app.services import deadlines
from bot.demo.owners import COMMISSIONER, letter, reply, text_of, zipped
from bot.errors import Refusal
from tests.support.league import LIST, TEAMS, League, boxscore, fixtures, owner, recipients, result, roster, to, words

FREE, OTHER_FREE = roster("FA")[:2]


def published(league):
    return {ruling["game"]: ruling["published"] for ruling in league.show("rulings")}


def subjects(mails):
    return [mail["Subject"].split(" [ref")[0] for mail in mails]


def sections(mail):
    return text_of(mail).partition("\nSchedule and Injuries\n")[2].partition("\n-- \n")[0]


def test_only_the_next_number_can_be_published(league):
    for number in (1, 3):
        with pytest.raises(Refusal, match="next is number 2"):
            league.publish(number)


@pytest.mark.parametrize("form", ["text", "markdown", "html"])
def test_each_form_has_the_sections_and_the_injured_player(league, form):
    before = league.draft(form)
    league.send(result())
    league.do(f"OVERRULE 1 2 {(name := roster('SEA')[0])}: test")
    draft = league.draft(form)
    assert "Schedule and Injuries" in draft and "Free Agent Signings" in draft
    assert draft.count(name) > before.count(name)


def test_publish_makes_exactly_the_draft_official_and_leaves_the_rest_for_the_next(league):
    league.send(result(1), letter(owner("SEA"), "x", f"SIGN {FREE}"))
    draft = league.mailed_draft()
    league.send(result(2), letter(owner("VIC"), "x", f"SIGN {FREE}\nSIGN {OTHER_FREE}"))
    sent = league.answer(draft, "Looks good.\n\nPublish!")
    assert sections(sent[0]) == sections(draft) != "" and published(league) == {"1": 2, "2": None}
    assert [move["status"] for move in league.show("claims")] == ["done", "failed", "pending"]
    assert {address for mail in sent for address in recipients(mail)} == {COMMISSIONER, *map(owner, TEAMS)}
    league.publish(3)
    assert published(league)["2"] == 3 and league.player(OTHER_FREE)["team"] == "VIC"


def test_changes_above_publish_are_part_of_it(league):
    league.send(result())
    league.answer(league.mailed_draft(), f"OVERRULE 1 9: fair\nFOR POR SIGN {FREE}\nRESULT 2 1-0\nPUBLISH")
    assert league.show("injuries")[0]["left"] == 1 and league.player(FREE)["team"] == "POR"


def test_a_failed_command_above_publish_stops_it(league):
    league.send(result())
    sent = league.answer(league.mailed_draft(), "Overule 1 9: fair\nPUBLISH")
    assert published(league) == {"1": None} and "[NSHL] Draft of newsletter 2" in subjects(sent)


@pytest.mark.parametrize("change", ["OVERRULE 1 9: x", "VOID 1 x", "RESULT 1 2-4", f"FOR SEA CANCEL {FREE}"])
def test_a_draft_that_has_changed_since_is_refused_with_a_fresh_one(league, change):
    league.send(result(), letter(owner("SEA"), "x", f"SIGN {FREE}"))
    draft = league.mailed_draft()
    league.do(change)
    fresh, refusal = league.answer(draft, "PUBLISH")
    assert "changed since" in words(refusal)
    assert "Newsletter 2 is out" in words(league.answer(fresh, "PUBLISH")[-1])


def test_a_dispute_since_the_draft_stops_nothing(league):
    league.send(result())
    draft = league.mailed_draft()
    league.write("SEA", "DISPUTE 1 no")
    assert "(disputed)" in words(league.answer(draft, "PUBLISH")[0])


def test_publishing_twice_from_one_draft_publishes_once(league):
    draft = league.mailed_draft()
    league.answer(draft, "PUBLISH")
    fresh, refusal = league.answer(draft, "PUBLISH")
    assert "out already" in words(refusal) and "Newsletter 3 is ready" in words(fresh)


def test_without_a_token_the_commissioner_is_asked_once_to_confirm_the_lot(league):
    ruling = league.send(result())[0]
    (question,) = league.answer(ruling, "OVERRULE 1 9: forged?\nPUBLISH")
    assert recipients(question) == {COMMISSIONER} and "Schedule and Injuries" in words(question)
    league.write(COMMISSIONER, "YES"), league.answer(question, "YES", "SEA")
    assert league.ruling()["status"] == "standing" and published(league) == {"1": None}
    league.answer(question, "yes")
    assert league.ruling()["length"] == 9 and published(league) == {"1": 2}
    assert "nothing to confirm" in words(league.answer(question, "yes")[0])


def test_a_token_is_spent_by_a_command_that_works_and_by_nothing_else(league):
    league.send(result())
    draft = league.mailed_draft()
    league.answer(draft, "I am away until Monday."), league.answer(draft, "OVERRULE 99 1: no such game")
    (receipt, *_) = to(COMMISSIONER, league.answer(draft, "OVERRULE 1 8: first"))
    league.answer(draft, "OVERRULE 1 9: a replay")
    assert league.ruling()["length"] == 8
    league.answer(receipt, "OVERRULE 1 7: each answer brings a new token")
    assert league.ruling()["length"] == 7


@pytest.mark.parametrize("fault", ["expired", "guessed", "list", "owner"])
def test_a_token_does_not_act_when_it_is_expired_guessed_on_the_list_or_anothers(league, fault):
    league.send(result())
    draft = league.mailed_draft()
    answer = reply(draft, owner("SEA") if fault == "owner" else COMMISSIONER, "PUBLISH")
    if fault == "expired":
        league.wait(days=15)
    elif fault == "guessed":
        answer = letter(COMMISSIONER, f"Re: Draft [ref {'0' * 24}]", "PUBLISH")
    elif fault == "list":
        answer.replace_header("To", LIST)
    league.send(answer)
    assert published(league) == {"1": None}


def test_forged_requests_cannot_flood_the_commissioner(league):
    league.configure(replies_per_day=1).send(result(box="garbled"))
    sent = league.send(*(letter(COMMISSIONER, "x", verb) for verb in ("DRAFT", "DIGEST", "RETRY") * 5))
    assert 0 < len(sent) <= 10, "three form letters, a look-up and four questions, and a word as each cap starts"


def test_the_token_in_the_subject_is_enough(league):
    league.send(result())
    league.write(COMMISSIONER, "PUBLISH", f"RE: {league.mailed_draft()['Subject']}")
    assert published(league) == {"1": 2}


def test_a_publish_that_is_not_on_its_own_line_is_answered(league):
    assert "Shall I do this" in words(league.answer(league.mailed_draft(), "Looks fine, go and publish it.")[0])


def test_the_checklist_comes_with_the_draft(league):
    league.send(result(files={"b.txt": result().get_payload(1).get_content()}), result(2, box="garbled"))
    league.write("SEA", f"SIGN {FREE}", files={"cm.zip": zipped("SEA.MGR")})
    text = words(league.mailed_draft())
    for line in (
        "Held: item 2",
        "15 games not reported: 2 (",
        "1 export missing: game 1 (VIC at SEA)",
        "POR, SPO and VIC",
    ):
        assert line in text
    assert f"Roster moves to enter in the game: - Seattle signs {FREE}" in text


def test_the_newsletter_goes_to_the_list_only_if_the_league_says_so(league):
    league.publish(2)
    assert not to(LIST, league.new_mail())
    league.configure(post_to_list=True).publish(3)
    (posted,) = to(LIST, league.new_mail())
    assert "Schedule and Injuries" in words(posted) and "[ref" not in posted.as_string()


def test_the_draft_is_mailed_once_at_each_deadline_even_after_a_long_sleep(league, live):
    counts = []
    for days in (14, 0.5, 0.1, 45, 0.1):
        league.wait(days=days)
        league.poll()
        counts.append(subjects(league.new_mail()).count("[NSHL] Draft of newsletter 2"))
    assert counts == [0, 1, 0, 1, 0]


@pytest.mark.parametrize(("published_on", "next_one"), [(9, (10, 25)), (12, (10, 25)), (27, (11, 8))])
def test_deadlines_keep_their_rhythm_whether_a_newsletter_is_early_or_late(league, published_on, next_one):
    league.configure(first_deadline=date(2030, 10, 11), timezone="America/Toronto")
    league.now = datetime(2030, 10, published_on, tzinfo=UTC)
    league.publish(2)
    with league.app() as app:
        assert deadlines.next_deadline(app).timetuple()[1:4] == (*next_one, 21)


def test_only_teams_that_owe_something_are_reminded_and_only_once(league, live):
    league.send(*(result(game) for game in fixtures(1) if game.game != 1))
    league.wait(days=10), league.poll()
    assert league.new_mail() == []
    league.wait(days=2), league.poll(), league.poll()
    home, visitor = league.new_mail()
    assert recipients(home) == {owner("SEA")} and "result of game 1" in words(home) and "manager" not in words(home)
    assert recipients(visitor) == {owner("VIC")} and "computer manager" in words(visitor)
    assert "REUSE" not in words(visitor)  # he has never sent one


def test_the_digest_comes_once_a_day_and_only_when_something_needs_him(league, live):
    live.deliver(result())
    league.poll()
    assert COMMISSIONER not in live.reached()
    for days, digests in ((0, 1), (0.1, 1), (1, 2)):
        live.deliver(result(2, box=f"garbled {days}"))
        league.wait(days=days), league.poll()
        assert live.reached().count(COMMISSIONER) == digests


def test_in_a_trial_every_mail_goes_to_the_commissioner(league, live):
    league.send(result(1))
    league.configure(trial=True)
    live.deliver(result(2))
    league.poll()
    assert live.reached() == [COMMISSIONER] * 2
    assert words(league.new_mail()[0]).startswith(f"Trial: this would have gone to {owner('SPO')}")


def test_a_league_can_join_in_mid_season(tmp_path):
    league = League(tmp_path).configure(first_biweek=2).set_up()
    league.load("teams", f"team,city,nickname,email,wins,losses\nSEA,Seattle,Rainiers,{owner('SEA')},6,2\n")
    league.set_player(name := roster("SEA")[0], gp="[60+10]", played=5, out=9)
    assert "60+10] misses 8 here, and 1 more later" in league.publish(2)
    game = next(game for game in fixtures(2) if (game.visitor, game.home) == ("VIC", "SEA"))
    league.send(result(game, dated=False), result(1))
    assert list(league.scores()) == [str(game.game)] and "from before the bot" in league.held()[0]["reason"]
    assert league.show("standings")[0]["wins"] == 7 and league.player(name)["played"] == 6
    assert "game 1," not in words(league.mailed_draft())


def test_no_forfeit_is_offered_while_the_hosts_boxscore_is_held(league):
    league.send(*(result(game) for game in fixtures(1) if game.game != 1))
    assert "FORFEIT 1 " in words(league.mailed_draft())
    league.send(result(1, box=boxscore(1).replace(roster("SEA")[0].split()[-1], "Nobodey")))
    draft = words(league.mailed_draft())
    assert "FORFEIT 1 " not in draft and "A file from SEA is held." in draft
