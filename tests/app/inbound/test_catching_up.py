"""What a restore carries over, and what it says has come out differently."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app.commands import terminal
from bot.app.services import injury_rolls
from bot.demo.owners import COMMISSIONER, letter, zipped
from bot.store import deliveries, outbox
from tests.hall_of_famer.post import first_choice
from tests.support.league import League, fixtures, owner, playoff_result, recipients, result, roster, to, words

STAR, FREE = roster("SEA")[0], roster("FA")[0]
TABLES = ("games", "rulings", "rosters", "injuries", "violations")


def state(league):
    return [league.show(table) for table in TABLES]


def publish(league, number):
    with league.working() as app:
        terminal.publish(app, number)


def restore(league, **options):
    """Returns the mail that it earns."""
    league.pretend_to_deliver()
    league.restore(**options)
    with league.working():
        pass
    return league.new_mail()


def pending(league):
    return [(row["kind"], row["player"]) for row in league.show("claims") if row["status"] == "pending"]


def queued(league):
    with league.app() as app:
        return [outbox.outgoing(app.db, mail.outgoing).subject for mail in deliveries.waiting(app.db)]


def test_what_owners_did_stands_and_only_the_commissioner_hears_of_the_restore(league):
    league.back_up()
    [ruling] = league.send(result(1))
    league.answer(ruling, "DISPUTE he never played", "VIC")
    league.write("POR", f"SIGN {FREE}")
    league.answer(league.write("SEA", f"RELEASE {STAR}")[0], "YES", "SEA")
    question = league.write("POR", f"TRADE {roster('POR')[0]} FOR {roster('SPO')[0]}")[0]
    league.answer(to(owner("SPO"), league.answer(question, "YES", "POR"))[0], "YES", "SPO")
    before, moves = state(league), pending(league)
    league.wait(days=40)
    [report] = restore(league)
    assert (state(league), pending(league)) == (before, moves)
    assert len(moves) == 3
    assert recipients(report) == {COMMISSIONER}
    assert "No score, injury or roster has come out differently" in words(report)


def test_a_roll_keeps_its_inputs_though_the_chart_is_undone(league):
    league.back_up()
    league.load("chart", "roll,0-81\n1-100,7\n")
    league.send(*map(result, range(1, 5)))
    before = league.show("rulings")
    restore(league)
    assert league.show("rulings") == before
    assert 7 in {row["length"] for row in before}


def test_mail_waits_for_the_newsletter_that_it_came_after(league):
    league.answer(league.write("SEA", f"RELEASE {STAR}")[0], "YES", "SEA")
    league.back_up()
    publish(league, 2)
    league.write("POR", f"SIGN {STAR}")
    league.send(result(1), result(fixtures(2)[0]))
    before = state(league)
    delay = restore(league)
    assert league.scores() == {}
    assert STAR in words(to(owner("POR"), delay)[0])
    assert STAR not in words(to(owner("VIC"), delay)[0])
    assert "Newsletter 2 is out" in words(to(COMMISSIONER, delay)[0])
    publish(league, 2)
    assert (state(league), pending(league)) == (before, [("claim", STAR)])
    assert not [mail for mail in league.new_mail() if "] Game " in mail["Subject"]]


def test_the_commissioner_can_have_a_waiting_mail_read_at_once(league):
    league.back_up()
    publish(league, 2)
    league.send(result(1))
    restore(league)
    league.do(f"ACCEPT {league.show('inbox')[-1]['id']}")
    publish(league, 2)
    assert league.ruling(1)["published"] == 2


def test_an_undone_command_is_listed_and_its_owners_are_told_what_differs(league):
    league.send(result(1))
    league.back_up()
    league.do(f"OVERRULE 1 9 {STAR}: slashed")
    mails = restore(league)
    assert set().union(*map(recipients, mails)) == {COMMISSIONER, owner("SEA"), owner("VIC")}
    assert all(f"Before: {STAR} (SEA), 9 games" in words(mail) for mail in mails)
    assert f"OVERRULE 1 9 {STAR}" in words(to(COMMISSIONER, mails)[0])


def test_owners_hear_of_any_undone_command_that_had_written_to_them(league):
    league.back_up()
    league.do("DEADLINE +3")
    assert "is undone" in words(to(owner("POR"), restore(league))[0])


def test_a_claim_that_no_longer_stands_is_named_to_its_owner_alone(league):
    league.back_up()
    league.load("rosters", "team,player,position,gp\nFA,Newt Newcomer,C,60\n")
    league.write("POR", "SIGN Newt Newcomer")
    naming = [mail for mail in restore(league) if "Newt Newcomer" in words(mail)]
    assert set().union(*map(recipients, naming)) == {COMMISSIONER, owner("POR")}


def test_a_boxscore_that_counts_only_the_second_time_has_its_ruling_sent(league):
    league.back_up()
    league.do("RESULT 1 2-0")
    league.send(result(1, subject="Game 1"))
    assert len([mail for mail in restore(league) if "] Game 1: " in mail["Subject"]]) == 1


def test_a_queued_reply_stays_queued_and_an_undone_newsletters_briefings_do_not(league):
    league.pretend_to_deliver()
    league.back_up()
    league.send(result(1), result(fixtures(2)[0]))
    replies = queued(league)
    publish(league, 2)
    league.restore()
    assert queued(league) == replies
    publish(league, 2)
    assert len([subject for subject in queued(league) if subject.startswith("[NSHL] Game ")]) == 2


def test_items_keep_their_numbers(league):
    league.back_up()
    league.send(result(1), result(2, sender="stranger@example.org"))
    publish(league, 2)
    league.send(result(3), result(4, sender="stranger@example.org"))
    held = league.held()
    restore(league)
    league.write("SEA", "STATUS")
    publish(league, 2)
    assert league.held() == held


def test_a_card_game_goes_on_from_where_it_was(league):
    league.back_up()
    league.write("SEA", "HOF NEW")
    [letter_] = league.write("SEA", "HOF START")
    [letter_] = league.answer(letter_, "STOP", "SEA")
    restore(league)
    [answer] = league.answer(letter_, first_choice(letter_.get_body(["plain"]).get_content()), "SEA")
    assert '": done.' in words(answer)


def test_a_roll_that_nobody_watched_is_made_again_at_once_and_unannounced(league):
    league.publish(2, 3, 4)
    league.do("SERIES SEA VIC")
    league.send(playoff_result("SEA-VIC-1", "SEA"))
    league.back_up()
    league.wait(days=2)
    with league.working() as app:
        injury_rolls.roll_unwitnessed(app, league.now)
    league.send(playoff_result("SEA-VIC-2", "SEA"))
    before = state(league)
    assert len(restore(league)) == 1
    assert state(league) == before


def test_a_season_that_is_begun_again_has_the_same_keys(league):
    league.publish(2, 3, 4)
    league.back_up()
    keys = []
    for name in ("2031-23", "2031-32"):
        league.do(f"SEASON NEW {name}")
        with league.app() as app:
            keys.append(app.db.value("SELECT key FROM season WHERE name = ?", name))
        league.restore()
    assert keys[0] == keys[1]


def test_two_restores_running_lose_no_more_than_one(league):
    league.back_up()
    league.send(result(1))
    publish(league, 2)
    league.send(result(2))
    before = state(league)
    restore(league)
    league.restore()
    league.restore()
    publish(league, 2)
    assert state(league) == before
    assert not [mail for mail in league.new_mail() if "] Game " in mail["Subject"]]


def test_a_restore_is_undone_by_restoring_the_league_that_it_kept(league):
    league.back_up()
    league.send(result(1))
    publish(league, 2)
    league.send(result(2))
    before = state(league)
    league.pretend_to_deliver()
    kept = league.restore().kept
    league.send()
    restore(league, name=kept)
    assert state(league) == before
    assert not [subject for subject in queued(league) if "restored" not in subject]


def test_ingested_mail_can_be_left_out(league):
    league.back_up()
    league.send(result(1))
    restore(league, with_mail=False)
    assert league.scores() == {}


def test_damage_to_one_table_loses_no_other(league):
    league.back_up()
    league.load("chart", "roll,0-81\n1-100,7\n")
    league.send(*map(result, range(1, 5)))
    before, path = league.show("rulings"), league.folder / "data/league.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        [(page, size)] = db.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'history'"
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    [report] = restore(league)
    assert league.show("rulings") == before
    assert "could not tell me your commands" in words(report)


def test_with_the_league_lost_a_witness_still_gives_the_same_roll_and_a_refused_claim_is_told(league, live):
    league.publish(2, 3, 4)
    league.back_up()
    league.do("SERIES SEA VIC")
    league.load("rosters", "team,player,position,gp\nFA,Newt Newcomer,C,60\n")
    witness = letter(owner("VIC"), "Watching", "WITNESS SEA-VIC-1 frozen puck")
    live.deliver(playoff_result("SEA-VIC-1", "SEA"), witness, letter(owner("POR"), "FA", "SIGN Newt Newcomer"))
    league.poll()
    before = league.show("rulings")
    shutil.rmtree(league.folder / "data")
    league.now = league.now.replace(year=2200)
    league.restore()
    league.poll()
    told = [mail for mail in league.new_mail() if "restored" in mail["Subject"] and "Newt Newcomer" in words(mail)]
    assert set().union(*map(recipients, told)) == {COMMISSIONER, owner("POR")}
    league.do("SERIES SEA VIC")
    assert league.show("rulings") == before


def test_another_leagues_mail_is_not_carried_over(league, tmp_path):
    other = League(tmp_path).set_up()
    with other.app() as app:
        app.db.run("UPDATE season SET key = ?", "ab" * 32)
    other.publish(1)
    other.send(result(1))
    other.restore(league.back_up())
    other.send()
    assert other.scores() == {}


@pytest.mark.parametrize("trial", [True, False])
def test_a_backup_from_before_the_schedule_clears_a_trial_away_with_its_keys(tmp_path, trial):
    league = League(tmp_path).configure(trial=trial)
    league.load("teams", "team,city,nickname,email\nSEA,Seattle,Owls,a@example.org\n")
    with league.app() as app:
        key = app.db.value("SELECT key FROM season")
    league.back_up()
    league.write("a@example.org", "HELP")
    restore(league)
    with league.app() as app:
        assert (app.db.value("SELECT key FROM season") != key) is trial
    assert (league.show("inbox") == []) is trial


def test_picks_wait_until_the_entry_draft_is_opened_again(tmp_path):
    league = League(tmp_path).set_up()
    league.back_up()
    league.do("PICKS OPEN 2")
    league.write("VIC", f"PICK {FREE}")
    picks = league.show("picks")
    restore(league)
    league.do("PICKS OPEN 2")
    assert league.show("picks") == picks
    assert league.player(FREE)["team"] == "VIC"


def test_managers_and_lock_codes_stay_with_their_biweek_and_are_not_passed_on_twice(league):
    league.back_up()
    publish(league, 2)
    league.write("VIC", "LOCK quack4471", "My manager", files={"vic.zip": zipped("VIC.MGR")})
    filed = league.show("managers")
    delay = restore(league)
    publish(league, 2)
    assert league.show("managers") == filed
    assert not [mail for mail in league.new_mail() if "vic.zip" in mail.as_string()]
    assert not [mail for mail in delay if "quack4471" in words(mail).lower()]


def test_a_new_owner_is_told_of_his_lost_claim_and_the_replaced_one_is_not(league):
    league.back_up()
    league.do("OWNER VIC pat@owners.example")
    league.write("pat@owners.example", f"SIGN {FREE}")
    assert [mail["To"] for mail in restore(league) if FREE in words(mail)] == [COMMISSIONER, "pat@owners.example"]


@pytest.mark.parametrize("injuries", [True, False])
def test_a_game_is_judged_and_rolled_by_the_rules_of_its_first_reading(league, injuries):
    league.configure(injuries=injuries).back_up()
    league.send(result(1))
    before = state(league)
    league.configure(injuries=not injuries, line_ups=[13, 5])
    assert [recipients(mail) for mail in restore(league)] == [{COMMISSIONER}]
    assert state(league) == before


def test_an_undone_dock_and_an_undone_trade_of_picks_are_told(league):
    league.back_up()
    league.do("DOCK SEA 2 late again")
    league.do("TRADE VIC: PICK 2 to POR")
    publish(league, 2)
    restore(league)
    publish(league, 2)
    told = {mail["To"]: words(mail) for mail in league.new_mail() if "restored" in mail["Subject"]}
    assert "What SEA is docked. Before: 2 points. Now: none." in told[owner("SEA")]
    assert all("VIC's round 2 pick in the 2031-32 draft. Before: to POR" in told[owner(t)] for t in ("VIC", "POR"))
