import shutil

import pytest

from bot.app.services import backups
from bot.app.setup.restore import Restore
from bot.demo.owners import COMMISSIONER, zipped
from bot.errors import Refusal
from bot.store import deliveries
from tests.support.league import TEAMS, boxscore, fixtures, owner, playoff_result, recipients, result, roster, to, words

STRANGER = "work@elsewhere.example"
FREE = roster("FA")


def records(league):
    return {name: league.show(name) for name in ("standings", "teams", "games", "rosters", "rulings", "injuries")}


def statuses(league, subject):
    sql = "SELECT status FROM delivery JOIN outgoing ON id = outgoing WHERE subject LIKE ?"
    with league.app() as app:
        return set(app.db.column(sql, f"%] {subject}%"))


@pytest.fixture
def played(league):
    league.send(result(1), result(2))
    league.publish(2)
    league.pretend_to_deliver()
    league.new_mail()
    return league


@pytest.fixture
def closed(league):
    league.publish(2, 3, 4)
    return league


def test_undo_goes_back_one_step_at_a_time_and_the_history_keeps_both(played):
    states = []
    for lines in ("VOID 1 wrong lines", "RESULT 2 9-0\nDOCK SEA 2 late", "PUBLISH", "OWNER SEA NONE"):
        states.append(records(played))
        played.do(lines)
    for state in reversed(states):
        played.do("UNDO")
        assert records(played) == state
    assert [row["why"] for row in played.show("history")][-5:] == ["OWNER SEA NONE", *["UNDO"] * 4]


def test_queued_mail_is_withdrawn_and_nobody_else_hears_of_it(played):
    played.do("VOID 1 wrong lines")
    played.new_mail()
    played.do("UNDO")
    played.do("RESEND")
    assert statuses(played, "Game 1 is void") == {"withdrawn"} and played.new_mail() == []


def test_whoever_was_told_gets_a_correction_that_shows_nothing_private(played):
    played.do(f"VOID 1 wrong lines\nFOR POR SIGN {FREE[0]}")
    played.pretend_to_deliver()
    played.new_mail()
    played.do("UNDO")
    sent = played.new_mail()
    assert [recipients(mail) for mail in sent] == [{owner("SEA")}, {owner("VIC")}]
    assert all("game 1 stands" in words(mail) and FREE[0] not in words(mail) for mail in sent)


def test_a_void_is_undone_after_the_teams_next_games(played, twin):
    other = twin()
    other.send(result(1), result(2))
    other.publish(2)
    played.do("VOID 1 wrong lines")
    for league in (played, other):
        league.send(result(3), result(4), result(5))
    played.do("UNDO")
    assert records(played) == records(other)


@pytest.mark.parametrize(
    ("line", "mail", "named"),
    [
        ("VOID 1 wrong lines", result(1, seed=1), "Game 1 has had a result"),
        ("PUBLISH", result(33), "Game 33 has had a result"),
        ("OVERRULE 1 9: slashed", "DISPUTE 1 too long", "Game 1 has had a result or a ruling"),
        (f"FOR POR RELEASE {roster('POR')[0]}\nPUBLISH", f"SIGN {roster('POR')[0]}", "SEA's claim has come in"),
    ],
    ids=["replay", "result", "dispute", "claim"],
)
def test_a_step_that_something_rests_on_is_not_undone(played, line, mail, named):
    played.do(line)
    played.write("SEA", mail) if isinstance(mail, str) else played.send(mail)
    before = records(played)
    with pytest.raises(Refusal, match=named):
        played.do("UNDO")
    assert records(played) == before


def test_a_publication_is_undone_despite_a_claim_that_does_not_rest_on_it(played):
    played.do("PUBLISH")
    played.write("SEA", f"SIGN {FREE[0]}")
    played.pretend_to_deliver()
    assert "Biweek 2 is open. The deadline is" in played.do("UNDO")
    assert "Biweek 2 is open. The deadline is" in words(to(owner("POR"), played.new_mail())[0])
    played.publish(3)
    assert played.player(FREE[0])["team"] == "SEA"


def test_a_publication_that_let_a_waiting_game_be_rolled_is_not_undone(league):
    league.send(result(17))
    league.do("PUBLISH")
    with pytest.raises(Refusal, match="It let game 17 count"):
        league.do("UNDO")


def test_an_import_is_not_undone_once_its_new_player_has_been_claimed(league, tmp_path):
    (tmp_path / "new.csv").write_text("team,player,position,gp\nFA,Ned Newcomer,C,40\n")
    league.cli("import", "rosters", tmp_path / "new.csv")
    league.write("SEA", "SIGN Ned Newcomer")
    with pytest.raises(Refusal, match="I cannot undo .import new.csv"):
        league.do("UNDO")
    assert league.player("Ned Newcomer")


@pytest.mark.parametrize("text", ["UNDO", "Undo that"])
@pytest.mark.parametrize("has_token", [True, False])
def test_a_reply_to_a_receipt_undoes_that_receipts_step(played, has_token, text):
    (receipt,) = to(COMMISSIONER, played.answer(played.mailed_draft(), "RESULT 2 9-0"))
    played.do("RESULT 3 4-4")
    played.wait(days=0 if has_token else 60)
    answer = to(COMMISSIONER, played.answer(receipt, text))[-1]
    if not has_token:
        played.answer(answer, "YES")
    assert (played.scores()["2"], played.scores()["3"]) == ((1, 4), (4, 4))


@pytest.mark.parametrize("text", ["UNDO", "undo", "UNOD", "That score was a slip of mine.\nUNDO"])
def test_an_undo_that_waits_for_a_yes_takes_the_step_that_its_question_named(played, text):
    played.do("RESULT 2 9-0")
    (question,) = played.write(COMMISSIONER, text)
    assert 'would undo "RESULT 2 9-0"' in words(question)
    played.do("RESULT 3 4-4")
    played.answer(question, "YES")
    assert (played.scores()["2"], played.scores()["3"]) == ((1, 4), (4, 4))


def test_two_undos_that_wait_take_two_steps(played):
    before = played.scores()
    played.do("RESULT 2 9-0")
    played.do("RESULT 3 4-4")
    played.answer(played.write(COMMISSIONER, "UNDO\nUNDO")[0], "YES")
    assert played.scores() == before


def test_an_undo_below_a_command_that_waits_does_not_guess_its_step(played):
    played.do("RESULT 2 9-0")
    (question,) = played.write(COMMISSIONER, "RESULT 3 4-4\nUNDO")
    assert "cannot tell which step" in words(question)
    played.answer(question, "YES")
    assert played.scores()["2"] == (9, 0)


def test_a_refusal_names_the_later_step_and_the_command_that_undoes_it(played):
    played.do("RESULT 2 9-0")
    played.do("RESULT 2 8-0")
    with pytest.raises(Refusal, match='"RESULT 2 8-0". To undo that first, send UNDO STEP 2'):
        played.do("UNDO STEP 1")


def test_the_deputy_undoes_only_his_own_steps(played):
    played.do(f"DEPUTY {owner('POR')}\nOWNER SEA ADD {COMMISSIONER}")
    notice = to(owner("POR"), played.write("VIC", "DISPUTE 1 he was ejected"))[0]
    (receipt,) = to(owner("POR"), played.answer(notice, "UPHOLD 1 he dressed", "POR"))
    with pytest.raises(Refusal, match="only your deputy"):
        played.do("UNDO")
    (receipt,) = to(owner("POR"), played.answer(receipt, "UNDO", "POR"))
    assert played.ruling(1)["status"] == "disputed"
    assert "nothing to undo" in words(played.answer(receipt, "UNDO", "POR")[0])


def test_an_undone_roll_comes_back_whatever_is_changed_meanwhile(league):
    league.send(result(1, sender=STRANGER))
    league.do(f"ACCEPT {league.held()[0]['id']}")
    first = league.ruling(1)
    league.do("UNDO")
    assert league.scores() == {} and len(league.held()) == 1
    league.load("chart", "roll,0-81\n1-100,7\n")
    league.send(result(1, score=(2, 5)))
    assert league.ruling(1) == first


def test_the_identical_boxscore_after_a_void_gets_its_old_ruling_back(played):
    before = records(played)
    played.do("VOID 1 wrong lines")
    played.send(result(1, box=boxscore(1), subject="Again"))
    played.do(f"ACCEPT {played.held()[0]['id']}")
    assert records(played) == before


def test_an_undone_moves_number_is_not_given_to_another_move(league):
    league.do(f"FOR SEA SIGN {FREE[0]}")
    league.do("UNDO")
    league.write("POR", f"SIGN {FREE[1]}")
    with pytest.raises(Refusal):
        league.do("UNDO 1")
    assert [row["status"] for row in league.show("claims")] == ["pending"]


def test_an_owner_who_was_put_in_by_mistake_loses_the_team_and_is_told(league):
    league.do("OWNER SEA new@owners.example")
    league.pretend_to_deliver()
    league.new_mail()
    league.do("UNDO")
    assert to("new@owners.example", league.new_mail())
    league.write("new@owners.example", f"SIGN {FREE[0]}")
    league.write("SEA", f"SIGN {FREE[1]}")
    assert [row["player"] for row in league.show("claims")] == [FREE[1]]


def test_undoing_a_new_season_puts_the_configs_season_back(closed):
    before = records(closed)
    closed.cli("season", "new", "2031-32")
    closed.cli("do", "UNDO")
    assert "2030-31" in closed.config.read_text() and records(closed) == before


def test_only_the_latest_pick_is_undone(closed):
    closed.do("SEASON NEW 2031-32")
    closed.do("PICKS OPEN 1")
    first, second, third = (row["team"] for row in closed.show("picks")[:3])
    closed.do(f"FOR {first} PICK {FREE[0]}")
    closed.do("UNDO")
    assert closed.player(FREE[0])["team"] == "FA"
    closed.do(f"FOR {first} PICK {FREE[1]}")
    closed.write(second, f"PICK {FREE[2]}")
    with pytest.raises(Refusal, match=f"{second}'s pick has come in") as refusal:
        closed.do("UNDO")
    assert "UNDO STEP" not in str(refusal.value)  # the draft's opening cannot be undone either


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("VOID 1 wrong lines", ["Victoria 1 at Seattle 4", "3 games", owner("VIC")]),
        ("VOID 1 wrong lines\n\nI still have to ask Bob about the next one.", ["Victoria 1 at Seattle 4"]),
        ("VIOD 1 wrong lines", ["Victoria 1 at Seattle 4"]),
        ("OWNER SEA new@owners.example", [owner("SEA")]),
        ("TELL ALL Play your games.", [owner(team) for team in TEAMS]),
        ("IMPORT rosters", [roster("SEA")[0]]),
    ],
)
@pytest.mark.parametrize("has_token", [True, False])
def test_a_grave_command_is_previewed_and_one_yes_carries_it_out(played, text, shown, has_token):
    files = {"rosters.csv": f"player,gp\n{roster('SEA')[0]},7\n".encode()} if "IMPORT" in text else None
    draft, before = played.mailed_draft(), played.show("history")
    sent = played.answer(draft, text, files=files) if has_token else played.write(COMMISSIONER, text, files=files)
    assert sent == to(COMMISSIONER, sent) and played.show("history") == before
    assert [each for each in shown if each not in words(sent[0])] == []
    played.answer(sent[0], "YES")
    assert played.show("history") != before


def test_a_yes_to_an_outdated_preview_is_asked_again(played):
    (question,) = played.answer(played.mailed_draft(), "VOID 1 wrong lines\nDOCK SEA 2 late")
    played.do("VOID 1 wrong lines")
    played.send(result(1, score=(5, 2), seed=1))
    (again,) = played.answer(question, "YES")
    assert "Victoria 5 at Seattle 2" in words(again) and played.scores()["1"] == (5, 2)
    assert "is docked" in words(played.answer(again, "YES")[-1]) and "1" not in played.scores()


def test_commands_below_a_previewed_one_wait_with_it_and_keep_their_order(played):
    (question,) = played.answer(played.mailed_draft(), "VOID 1 wrong lines\nRESULT 1 6-0")
    assert played.scores()["1"] == (1, 4)
    played.answer(question, "YES")
    assert played.scores()["1"] == (6, 0)


def test_the_preview_of_a_new_season_shows_no_roll_and_changes_no_file(closed):
    closed.do("SERIES SEA POR")
    closed.send(*(playoff_result(f"SEA-POR-{number}", "SEA") for number in range(1, 5)))
    draft, config = closed.mailed_draft(), closed.config.read_text()
    (question,) = closed.answer(draft, "SEASON NEW 2031-32")
    assert not [name for name in roster("SEA") + roster("POR") if name in words(question)]
    assert closed.config.read_text() == config and closed.ruling("SEA-POR-4")["status"] == "pending"


def test_new_games_played_for_a_closed_season_are_refused(closed):
    with pytest.raises(Refusal, match="SEASON NEW"):
        closed.set_player(roster("SEA")[0], gp=3)
    assert "Imported" in closed.load("rosters", "team,player,position,gp\nFA,Ned Newcomer,C,40\n")


def test_a_finished_series_can_be_marked_as_the_final(closed):
    closed.do("SERIES SEA POR")
    closed.send(*(playoff_result(f"SEA-POR-{number}", "SEA") for number in range(1, 5)))
    assert "Seattle wins the Farley Cup" in closed.do("SERIES POR SEA FINAL")


def test_an_undone_newsletter_leaves_the_public_pages(league):
    league.configure(site_dir="public").cli("do", "NOTE Pineapple")
    league.cli("newsletter", "publish", 2)

    def pages():
        return [page.name for page in (league.folder / "public").rglob("*.html") if "Pineapple" in page.read_text()]

    assert pages()
    league.cli("do", "UNDO")
    assert pages() == []


NEWCOMER = "new@elsewhere.example"


def deliveries_to(league, address):
    sql = "SELECT subject FROM delivery JOIN outgoing ON id = outgoing WHERE address = ? AND status = 'waiting'"
    with league.app() as app:
        return " ".join(app.db.column(sql, address))


def test_the_deputy_is_not_shown_the_later_step_that_stops_his_undo(league):
    league.do(f"DEPUTY {owner('POR')}\nAWAY +9")
    (receipt, *_) = [
        m for m in league.answer(league.write("POR", "DRAFT")[0], "PUBLISH", "POR") if "Re: " in m["Subject"]
    ]
    league.do(f"FOR SEA SIGN {FREE[0]}")
    answer = words(league.answer(receipt, "UNDO", "POR")[0])
    assert "only he can undo it" in answer and FREE[0] not in answer


@pytest.mark.parametrize("was_delivered", [False, True])
def test_an_owner_who_is_put_back_gets_his_teams_mail_and_his_result_counts(league, was_delivered):
    league.pretend_to_deliver()
    league.do("TELL SEA Your dues are late.")
    league.do(f"OWNER SEA {NEWCOMER}")
    with league.working() as app:
        deliveries.forward_from_former_holders(app.db)
    league.wait(minutes=1)
    league.write("VIC", "Here.", "My computer manager", files={"manager.zip": zipped("CM")})
    league.send(result(1))
    if was_delivered:
        league.pretend_to_deliver()
    assert league.scores() == {}
    league.do("UNDO")
    league.do(f"OWNER POR {NEWCOMER}")
    his = deliveries_to(league, owner("SEA"))
    assert "dues are late" in his and "computer manager" in his and "Welcome" not in his and "1" in league.scores()
    assert "dues" not in deliveries_to(league, NEWCOMER)
    assert ("You no longer act for SEA" in " ".join(map(words, league.new_mail()))) == was_delivered


def test_a_new_owner_who_has_made_a_move_is_not_undone_in_silence(league):
    league.do(f"OWNER SEA {NEWCOMER}")
    league.write(NEWCOMER, f"SIGN {FREE[0]}")
    with pytest.raises(Refusal, match="SEA's claim has come in since"):
        league.do("UNDO")


@pytest.mark.parametrize(
    "lines", [(f"OWNER POR {NEWCOMER}", "UNDO"), (f"OWNER SPO ADD {owner('POR')}", "OWNER SPO NONE")]
)
def test_an_open_offer_can_still_be_accepted_by_an_owner_who_has_his_team(league, lines):
    (question,) = league.write("SEA", f"TRADE {roster('SEA')[0]} FOR {roster('POR')[0]}")
    (offer,) = to(owner("POR"), league.answer(question, "YES", "SEA"))
    for line in lines:
        league.do(line)
    assert "Both owners have agreed" in words(to(owner("POR"), league.answer(offer, "YES", "POR"))[-1])


def test_a_receipt_keeps_what_was_called_off_apart_from_its_own_news(league):
    (question,) = league.write("SEA", f"TRADE {roster('SEA')[0]} FOR {roster('POR')[0]}")
    league.answer(question, "YES", "SEA")
    (preview,) = league.answer(league.mailed_draft(), f"OWNER POR {NEWCOMER}")
    assert "act for POR. This offer is off" in words(to(COMMISSIONER, league.answer(preview, "YES"))[-1])


def test_undo_says_so_when_a_step_changed_nothing(league):
    for _ in range(2):
        league.do(f"DEPUTY {owner('POR')}")
    assert league.do("UNDO").startswith("Nothing was put back")
    assert league.do("UNDO").startswith("Undone")


def test_undo_does_not_make_a_new_commissioner_his_own_deputy(league):
    league.do(f"DEPUTY {NEWCOMER}")
    league.do("DEPUTY NONE")
    league.configure(commissioner=NEWCOMER)
    with pytest.raises(Refusal, match="your own deputy"):
        league.do("UNDO")


def test_mail_that_waited_in_a_backup_is_corrected_after_a_restore(played):
    played.do("VOID 1 wrong lines")
    played.wait(minutes=1)
    with played.app() as app:
        backups.write_file(app, played.folder / "saved.zip")
    shutil.rmtree(played.folder / "data")
    Restore(played.config, lambda: played.now).from_file(played.folder / "saved.zip")
    assert "I have sent a correction" in played.do("UNDO")


def test_a_result_that_waits_still_counts_after_its_sender_has_left(league):
    early = fixtures(2)[0]
    league.send(result(early))
    league.wait(minutes=1)
    league.do(f"OWNER {early.home} {NEWCOMER}")
    league.publish(2)
    assert str(early.game) in league.scores()
