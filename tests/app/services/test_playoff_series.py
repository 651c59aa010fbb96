import pytest

from bot.app.reports import verify_ruling
from bot.demo import made_up
from bot.demo.owners import COMMISSIONER, text_of, zipped
from bot.errors import Refusal
from tests.support.league import (
    PLAYERS,
    SCHEDULE,
    TEAMS,
    League,
    fixtures,
    owner,
    playoff_result,
    result,
    roster,
    to,
    words,
)

STAR, FREE = roster("SEA")[0], roster("FA")[0]


@pytest.fixture
def closed(league):
    league.publish(2, 3, 4)
    return league


def misses(league, name=STAR):
    return next(((row["misses"], row["left"]) for row in league.show("injuries") if row["player"] == name), None)


def sweep(league, first, second):
    for number in range(1, 5):
        league.send(playoff_result(f"{first}-{second}-{number}", first))


def test_no_series_or_new_season_before_the_closing_newsletter(league):
    league.publish(2, 3)
    for command in ("SERIES SEA VIC", "SEASON NEW next"):
        with pytest.raises(Refusal, match="newsletter 4"):
            league.do(command)
    assert "Suggested playoff seeds" in league.publish(4)


def test_a_series_is_two_two_one_one_one_and_both_owners_get_its_hashes(closed):
    closed.new_mail()
    closed.do("SERIES Seattle Victoria")
    games = [game for game in closed.show("games") if game["biweek"] is None]
    assert [game["home"] for game in games] == ["SEA", "SEA", "VIC", "VIC", "SEA", "VIC", "SEA"]
    assert [words(mail).count("Game SEA-VIC-7:") for mail in closed.new_mail()] == [1, 1]
    with pytest.raises(Refusal, match="still in series"):
        closed.do("SERIES SEA POR")
    closed.do("UNDO SEA-VIC")
    assert "is open" in closed.do("SERIES SEA POR")


def test_a_playoff_roll_waits_for_an_owner_whose_words_are_mixed_in(twin):
    blocks = []
    for chosen in ("purple zamboni", "crème brûlée; length=9"):
        league = twin()
        league.publish(2, 3, 4), league.do("SERIES SEA VIC")
        briefing = text_of(to(owner("VIC"), league.new_mail())[-1])
        (request,) = league.send(playoff_result("SEA-VIC-1", "SEA"))
        assert "frozen" in words(request) and "key=" not in words(request)
        league.answer(request, "WITNESS me", COMMISSIONER), league.write("POR", "WITNESS me")
        league.load("chart", "roll,0-81\n1-100,40\n")
        assert league.ruling("SEA-VIC-1")["status"] == "pending"
        ruling = league.answer(request, f"WITNESS {chosen}", "VIC")[0]
        rolled = league.ruling("SEA-VIC-1")
        assert rolled["player"] in verify_ruling.verify(text_of(ruling), briefing) and rolled["length"] <= 6
        assert "No roll" in words(league.answer(request, "WITNESS again", "SEA")[0])
        assert misses(league, rolled["player"])[0][0] == "SEA-VIC-2", "it is official at once"
        blocks.append(words(ruling).split("witness=")[1][:14])
    assert blocks == ["purple+zamboni", "cr%C3%A8me+br%"]


def test_with_no_witness_in_24_hours_it_is_rolled_and_says_so(closed, live):
    closed.do("SERIES SEA VIC")
    closed.send(playoff_result("SEA-VIC-1", "SEA"))
    closed.poll(), closed.wait(hours=23), closed.poll()
    assert closed.ruling("SEA-VIC-1")["status"] == "pending"
    closed.wait(hours=1), closed.poll()
    assert "Nobody watched" in words(closed.new_mail()[0])


def test_the_commissioners_own_games_can_need_a_witness(league):
    league.configure(witness_own_games=True, commissioner=owner("SEA"))
    league.send(result(1), result(2))
    assert [ruling["status"] for ruling in league.show("rulings")] == ["pending", "standing"]


def test_injury_time_is_served_from_the_first_playoff_game_and_on_into_the_next_series(league):
    league.publish(2, 3)
    league.send(result(game := fixtures(3, "SEA")[0]))
    league.do(f"OVERRULE {game.game} 6 {STAR}: test")
    league.publish(4)
    assert misses(league) == ([], 6)
    league.do("SERIES SEA VIC")
    assert misses(league) == ([f"SEA-VIC-{number}" for number in range(1, 7)], 0)
    played = league.player(STAR)["played"]
    sweep(league, "SEA", "VIC")
    assert [v["rule"] for v in league.show("violations")] == ["injured"] * 4 and league.player(STAR)["played"] == played
    league.do("SERIES POR SEA FINAL")
    assert misses(league) == (["POR-SEA-1", "POR-SEA-2"], 0)
    assert sum(row["wins"] for row in league.show("standings")) == 1


def test_a_league_can_count_playoff_games_toward_the_limit(league):
    league.configure(limit_counts_playoffs=True).set_player(STAR, gp=1)
    league.publish(2, 3, 4)
    league.do("SERIES SEA VIC")
    league.send(playoff_result("SEA-VIC-1", "SEA"), playoff_result("SEA-VIC-2", "SEA"))
    assert [(v["game"], v["rule"]) for v in league.show("violations")] == [("SEA-VIC-2", "games_limit")]


def test_a_playoff_result_before_its_series_is_held_until_the_series_opens(closed):
    closed.send(playoff_result("SEA-VIC-1", "SEA"))
    assert closed.scores() == {}
    closed.do("SERIES SEA VIC")
    assert list(closed.scores()) == ["SEA-VIC-1"]


def test_late_signings_return_when_the_finals_end_and_a_void_reopens_them(league):
    league.configure(trade_deadline=1)
    league.do(f"FOR SEA SIGN {(early := roster('FA')[1])}")
    league.publish(2)
    league.do(f"FOR SEA SIGN {FREE}")
    league.publish(3, 4), league.do("SERIES SEA VIC FINAL")
    with pytest.raises(Refusal, match="not finished"):
        league.do("SEASON NEW next")
    sweep(league, "SEA", "VIC")
    assert (league.player(FREE)["team"], league.player(early)["team"]) == ("FA", "SEA")
    league.do("VOID SEA-VIC-4 replay it")
    assert league.player(FREE)["team"] == "SEA" and len(league.show("games")) == len(SCHEDULE) + 7


def test_a_small_league_goes_from_opening_day_into_the_next_season_by_mail_alone(tmp_path):
    league = League(tmp_path).configure(playoff_teams=4).set_up()

    def last(mails):
        return to(COMMISSIONER, mails)[-1]

    def publish():
        return league.answer(last(league.write(COMMISSIONER, "DRAFT")), "PUBLISH")

    publish()
    for biweek in (1, 2, 3):
        for team in TEAMS:
            league.write(team, "", "CM", files={"cm.zip": zipped(f"{team}{biweek}")})
        out = [(row["player"], row["misses"]) for row in league.show("injuries")]
        for game in fixtures(biweek):
            visitor_is_better = list(TEAMS).index(game.visitor) < list(TEAMS).index(game.home)
            sitting = [name for name, games in out if str(game.game) in games]
            league.send(result(game, score=(3, 1) if visitor_is_better else (1, 3), out=sitting))
        if biweek == 3:
            league.write("VIC", f"Please sign {FREE} for us.")
        closing = publish()
    assert league.player(FREE)["team"] == "VIC" and "SERIES SEA VIC - To open POR against SPO: SERIES POR SPO" in words(
        closing[0]
    )

    token_mail = closing[0]
    for first, second, final in (("SEA", "VIC", ""), ("POR", "SPO", ""), ("SEA", "POR", " FINAL")):
        token_mail = last(league.answer(token_mail, f"SERIES {first} {second}{final}"))
        for number, winner in enumerate((first, second, first, first, first), 1):
            (request,) = league.send(playoff_result(f"{first}-{second}-{number}", winner))
            league.answer(request, "Witness: go team", second)
    assert "Seattle wins the Farley Cup, 4-1" in words(request) and set(league.outcomes()) == {"processed"}
    final_table, rosters = league.show("standings"), league.show("rosters")

    schedule = made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE)["schedule"]
    question = last(league.write(COMMISSIONER, "SEASON NEW 2031-32\nIMPORT schedule", files={"games.csv": schedule}))
    league.answer(question, "YES")
    publish()
    assert 'season = "2031-32"' in league.config.read_text() and league.scores() == {}
    assert [(r["team"], r["player"], 0, 0) for r in rosters] == [
        (r["team"], r["player"], r["gi"], r["played"]) for r in league.show("rosters")
    ]
    league.send(result(seed=1))
    league.write("SEA", f"SIGN {roster('FA')[1]}"), league.write("POR", f"SIGN {roster('FA')[1]}")
    assert f"last season's percentage: SEA 1.000, POR {final_table[1]['percentage']}" in league.draft()
    assert list(league.scores()) == ["1"] and league.show("standings", season="2030-31") == final_table


def test_an_injury_that_missed_the_closing_newsletter_is_put_to_the_commissioner(league):
    league.publish(2, 3, 4)
    league.send(result(1)), league.do(f"OVERRULE 1 2 {STAR}: test")
    assert "after the closing newsletter" in words(league.digest()) and "DRAFT" in league.do("SERIES SEA VIC")
    league.publish(5)
    assert league.show("injuries")[0]["misses"] == ["SEA-VIC-1", "SEA-VIC-2"] and league.digest() is None


def test_a_series_that_another_rests_on_cannot_change_hands_and_its_manager_goes_to_the_next_host(league):
    league.publish(2, 3, 4), league.do("SERIES SEA VIC")
    league.write("SEA", "", files={"cm.zip": zipped("SEA")})
    league.send(*(playoff_result(f"SEA-VIC-{number}", "SEA") for number in range(1, 5)))
    league.do("SERIES POR SEA")
    with pytest.raises(Refusal, match="has been opened on this result"):
        league.do("RESULT SEA-VIC-4 1-3")
    assert to(owner("POR"), league.write("SEA", "", files={"cm.zip": zipped("SEA")}))
