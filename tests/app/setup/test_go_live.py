import re

import pytest

from bot import config
from bot.app.polling.round import Round
from bot.app.setup.go_live import go_live
from bot.demo.owners import BOT, COMMISSIONER, letter, text_of
from bot.errors import Refusal
from tests.support import servers
from tests.support.league import TEAMS, League, boxscore, owner, result, roster, words
from tests.support.odd_servers import OddImap, OddSmtp

FREE, MOVED, STAR = roster("FA")[0], roster("FA")[1], roster("SEA")[0]
TABLES = ["standings", "teams", "games", "rosters", "rulings", "injuries", "violations", "claims", "penalties"]
TABLES += ["managers", "inbox", "skaters"]


@pytest.fixture
def trial(tmp_path):
    league = League(tmp_path).configure(trial=True).set_up()
    league.publish(1)
    with OddImap() as league.imap, OddSmtp() as league.smtp:
        servers.connect(league, league.imap.port, league.smtp.port)
        yield league


def arrives(league, *mails):
    league.wait(minutes=1)
    league.imap.add(*mails, arrived=league.now)
    league.wait(minutes=1)


def launch(league):
    return go_live(league.config, lambda: league.now)


def hashes(smtp):
    return set(re.findall(r"\b[0-9a-f]{64}\b", " ".join(text_of(mail) for _, mail in smtp.taken)))


def test_a_league_after_its_trial_is_like_one_that_had_none(trial, twin):
    arrives(trial, result(1, score=(0, 9)), letter(owner("SEA"), "Claim", f"SIGN {FREE}\nLOCK quack4471"))
    trial.poll()
    trial.do(f"SUSPEND {STAR} 2 slashing\nDOCK VIC 2 late\nALIAS Mr Nobody = {STAR}")
    trial.publish(2, 3, 4)
    trial.do("SERIES SEA VIC")
    trial.set_player(MOVED, team="POR")
    trial.poll()
    revealed = hashes(trial.smtp)
    trial.smtp.taken.clear()
    arrives(trial, result(2))
    done = launch(trial)

    plain = twin()
    plain.set_player(MOVED, team="POR")
    assert trial.poll().faults == []
    assert {name: trial.show(name) for name in TABLES} == {name: plain.show(name) for name in TABLES}
    assert list(done.backup.parent.iterdir()) == [done.backup] and not config.load(trial.config).league.trial
    assert revealed and hashes(trial.smtp) and revealed.isdisjoint(hashes(trial.smtp))
    for team in TEAMS:
        (first,) = trial.smtp.mail_for(owner(team))
        assert f"mail me at {BOT} with the boxscore" in words(first) and "Trial" not in words(first)

    short_name = f"{STAR[0]}.{STAR.split(' ', 1)[1]}"
    arrives(trial, result(1, box=boxscore().replace(STAR, "Mr Nobody").replace(short_name, "Mr Nobody")))
    trial.poll()
    assert trial.scores() == {"1": (1, 4)}


def test_go_live_refuses_once_an_owner_has_had_mail(trial):
    assert "Newsletter 1 is out" in trial.cli("go-live").stdout
    assert "live already" in trial.cli("go-live", status=1).stderr
    trial.send(result())
    trial.poll()
    trial.configure(trial=True)
    assert "Mail has reached the owners" in trial.cli("go-live", status=1).stderr
    assert trial.scores() == {"1": (1, 4)}


def test_mail_that_a_trial_diverted_has_not_reached_an_owner(league):
    with OddImap() as imap, OddSmtp() as smtp:
        servers.connect(league.configure(trial=True), imap.port, smtp.port)
        league.poll()
    assert {address for recipients, _ in smtp.taken for address in recipients} == {COMMISSIONER}
    assert launch(league).newsletter == 1


@pytest.mark.parametrize("command", ["poll", "run", "doctor"])
def test_editing_the_config_does_not_make_a_trials_games_count(trial, command):
    trial.send(result())
    done = trial.configure(trial=False).cli(command, status=1)
    assert "go-live" in done.stdout + done.stderr and trial.smtp.taken == []
    launch(trial)
    assert trial.poll().faults == [] and trial.scores() == {}


def test_a_go_live_that_fails_changes_nothing(tmp_path):
    league = League(tmp_path).configure(trial=True)
    league.load("teams", "team,city,nickname,email\nSEA,Seattle,Sails,sea@owners.example\n")
    with pytest.raises(Refusal, match="rosters and schedule"):
        launch(league)
    assert config.load(league.config).league.trial and len(league.show("teams")) == 1


def test_a_round_that_began_in_the_trial_does_not_divert_the_welcomes(trial):
    with trial.app() as app:
        launch(trial)
        with pytest.raises(Refusal, match="trial has just ended"):
            Round(app).run()
    assert trial.smtp.taken == []


@pytest.mark.parametrize(("has_schedule", "season"), [(False, "2030-31"), (True, "2031-32")])
def test_after_a_rollover_the_latest_season_with_a_schedule_goes_live(trial, has_schedule, season):
    trial.send(result())
    trial.publish(2, 3, 4)
    trial.cli("season", "new", "2031-32")
    if has_schedule:
        trial.load("schedule", "biweek,visitor,home\n1,SEA,VIC\n")
    assert launch(trial).newsletter == 1 and config.load(trial.config).league.season == season
    assert len(trial.show("games")) == (1 if has_schedule else 48) and trial.scores() == {}
    assert "FAULT" not in trial.cli("doctor").stdout


def test_undo_cannot_reach_back_into_the_trial(trial):
    trial.do("DOCK VIC 2 late")
    launch(trial)
    trial.do("UNDO")  # the first newsletter
    with pytest.raises(Refusal):
        trial.do("UNDO")
    assert len(trial.show("games")) == 48


def test_a_deputy_who_was_named_in_the_trial_is_told(trial):
    trial.do("DEPUTY deputy@elsewhere.example")
    launch(trial)
    trial.configure(trial=False).poll()
    assert "You are the deputy" in trial.smtp.mail_for("deputy@elsewhere.example")[0]["Subject"]
