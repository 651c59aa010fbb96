"""The site shows what is official, and nothing else."""

import re

from bot.app.newsletter import publishing
from bot.app.reports import verify_ruling
from bot.demo.owners import zipped
from bot.store import games
from tests.support.league import TEAMS, boxscore, playoff_result, result, roster, sides
from tests.support.pages import grid, open_series, row, shown, written

SEATTLE = TEAMS["SEA"].name
SKATER = sides(1)[1].rows[0].name  # dresses for Seattle in game 1


def keys_shown(league):
    everything = "".join(written(league).values())
    with league.app() as app:
        return [game.number for game in games.all_games(app.db) if games.key(app.db, game.play) in everything]


def test_nothing_that_waits_for_a_newsletter_changes_a_byte(league):
    league.set_player(SKATER, gp=0)
    before = written(league)
    ruling = league.send(result(1))[0]
    league.answer(ruling, "DISPUTE he never played", "SEA")
    league.do("RESULT 2 3-2")
    league.write("SEA", f"SIGN {roster('FA')[0]}\nLOCK puck99")
    league.do(f"FOR SEA RELEASE {roster('SEA')[3]}")
    league.do(f"TRADE {roster('POR')[0]} FOR {roster('VIC')[0]}")
    league.mailed_draft()
    assert len(league.scores()) == 2 and league.show("violations") and len(league.show("claims")) == 3
    assert written(league) == before


def test_a_newsletter_brings_out_the_score_games_used_violation_and_ruling(league):
    league.set_player(SKATER, gp=0)
    league.send(result(1))
    league.publish(2)
    league.send(result(17))
    site, ruling = written(league), league.ruling(1)
    assert row(site["index.html"], SEATTLE) == [SEATTLE, "1", "1", "0", "0", "0", "2", "1.000", "4", "1"]
    assert row(site["team-sea.html"], SKATER)[3] == "1/0" and league.player(SKATER)["played"] == 2
    assert f"{SKATER} is over his limit" in shown(site["game-1.html"])
    assert f"{ruling['player']} ({ruling['team']}): out for {ruling['length']} game" in shown(site["game-1.html"])
    assert [name for name in site if name.startswith("game-") and "Final" in site[name]] == ["game-1.html"]
    assert keys_shown(league) == ["1"]


def test_a_roster_gives_gp_gi_and_a_bar_of_games_used(league):
    league.set_player(SKATER, gp=74, gi=2, played=27)
    page = written(league)["team-sea.html"]
    assert row(page, SKATER)[2:] == ["[74+2]", "27/81", "", "54"]
    assert re.findall(r"width:([1-9]\d*)%", page) == ["33"]


def test_the_grid_marks_the_games_that_a_player_misses(league):
    league.send(result(1), result(2))
    league.publish(2)
    site, injuries = written(league), league.show("injuries")
    assert injuries
    for code, team in TEAMS.items():
        expected = {injury["player"]: injury["misses"] for injury in injuries if injury["team"] == code}
        assert grid(site["injuries.html"], team.name) == grid(site["newsletter-2.html"], team.name) == expected


def test_the_dice_on_a_games_page_can_be_verified(league):
    league.send(result(1))
    league.publish(2)
    assert league.ruling(1)["player"] in verify_ruling.verify(shown(written(league)["game-1.html"]), None)


def test_a_result_that_came_after_the_draft_waits_for_the_next_newsletter(league):
    league.send(result(1))
    draft = league.mailed_draft()
    league.send(result(2))
    league.answer(draft, "PUBLISH")
    assert "newsletter-2.html" in written(league) and keys_shown(league) == ["1"]


def test_a_ruling_made_after_its_result_was_published_waits_too(league):
    league.do("RESULT 1 1-4")
    league.publish(2)
    league.do(f"INJURE 1 {SKATER}")
    page = shown(written(league)["game-1.html"])
    assert "None is official yet" in page and "the commissioner entered the score" in page
    assert keys_shown(league) == []
    league.publish(3)
    assert f"{SKATER} (SEA): out for 3 games" in shown(written(league)["game-1.html"])


def test_no_page_holds_an_address_a_token_a_lock_code_a_dispute_or_a_note(league):
    box = boxscore(1) + "\nSaved by sam@home.example\nMy lock code is puck99\nTry heron77 or q7z\n"
    league.write("VIC", "LOCK heron77")
    league.write("VIC", "LOCK q7z")
    ruling = league.send(result(1, box, text="A private remark."))[0]
    league.answer(ruling, "DISPUTE the dice are crooked", "SEA")
    token = re.search(r"\[ref (\w+)\]", league.mailed_draft()["Subject"])[1]
    league.do(f"UPHOLD 1 as I told sam@home.example [ref {token}]")
    league.answer(ruling, "DISPUTE still crooked", "SEA")
    league.publish(2)
    everything = "".join(written(league).values())
    assert "upheld the roll: as I told [address]" in everything and "Saved by [address]" in everything
    assert "Try [private] or [private]" in everything
    assert not re.findall(rf"\w@\w|puck99|heron77|q7z|crooked|private remark|{token}", everything)


def test_a_corrected_score_shows_at_once_and_says_so_until_the_next_newsletter(league):
    league.set_player(SKATER, gp=0)
    league.send(result(1))
    league.publish(2)
    league.do("RESULT 1 5-4")
    site = written(league)
    assert row(site["index.html"], SEATTLE)[1:4] == ["1", "0", "1"]
    for words in ("Victoria 5 at Seattle 4", "has been corrected", "over his limit"):
        assert words in shown(site["game-1.html"])
    league.publish(3)
    assert "has been corrected" not in written(league)["game-1.html"]


def test_a_violation_found_in_a_corrected_boxscore_waits_for_a_newsletter(league):
    league.send(result(1))
    league.publish(2)
    league.set_player(SKATER, gp=0)
    league.send(result(1, score=(2, 4)))
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert league.show("violations") and "over his limit" not in written(league)["game-1.html"]
    league.publish(3)
    assert "over his limit" in written(league)["game-1.html"]


def test_an_overruling_shows_at_once_and_its_reason_with_the_next_newsletter(league):
    league.send(result(1))
    league.publish(2)
    league.do(f"OVERRULE 1 7 {SKATER}: a misread line")
    page = shown(written(league)["game-1.html"])
    assert f"{SKATER} (SEA): out for 7 games" in page and "roll that was overruled" in page and "misread" not in page
    league.publish(3)
    assert "overruled the roll: a misread line" in written(league)["game-1.html"]


def test_a_voided_game_is_unplayed_until_its_replay_is_published(league):
    league.send(result(1))
    league.publish(2)
    assert "Final" in written(league)["game-1.html"]
    league.do("VOID 1 wrong rosters")
    league.send(result(1, seed=1, score=(6, 0)))
    site = written(league)
    assert league.scores() == {"1": (6, 0)} and row(site["index.html"], SEATTLE)[1] == "0"
    assert "Final" not in site["game-1.html"] and keys_shown(league) == []


def test_a_playoff_game_shows_at_once_and_its_key_only_when_rolled(league):
    waiting = open_series(league)
    assert "None is official yet" in written(league)["game-sea-por-1.html"] and keys_shown(league) == []
    league.answer(waiting, "WITNESS frozen puck", "POR")
    assert league.ruling("SEA-POR-1")["player"] in written(league)["game-sea-por-1.html"]
    assert keys_shown(league) == ["SEA-POR-1"]


def test_an_earlier_season_keeps_its_finals_and_newsletters(league):
    open_series(league)
    league.send(*(playoff_result(f"SEA-POR-{number}", "SEA") for number in (2, 3, 4)))
    league.do("SEASON NEW 2031-32")
    assert "playoffs.html" not in written(league)
    league.cli("site", "old", "--season", "2030-31")
    finals = shown((league.folder / "old/playoffs.html").read_text("utf-8"))
    assert f"Farley Cup Finals {SEATTLE} 4 {TEAMS['POR'].name} 0" in finals and "Game 5" not in finals
    assert len(list(league.folder.glob("old/newsletter-*.html"))) == 4


def test_a_past_newsletter_is_the_page_that_was_published(league):
    with league.working() as app:
        page = publishing.publish(app, 2)["html"]
    league.configure(name="Renamed")
    assert shown(page) in shown(written(league)["newsletter-2.html"])


def test_a_boxscore_reads_the_same_however_it_was_saved(twin):
    text, pages = boxscore(1) + "\nPlayed at the café.\n", set()
    for content in (text.encode(), text.encode("utf-16"), (text + "\x1a").replace("\n", "\r\n").encode("cp1252")):
        league = twin()
        league.send(result(1, files={"box.txt": content, "export.zip": zipped("G1.EXP")}))
        league.publish(2)
        pages.add(written(league)["game-1.html"])
    assert len(pages) == 1 and text.strip() in pages.pop()
