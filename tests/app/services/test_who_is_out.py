from bot.app.services import injury_time
from bot.app.services.season_view import SeasonView
from bot.store import absences, games
from tests.app.services.test_injuries import NEXT, SKATER, hurt, injury
from tests.support.league import fixtures, playoff_result, result, roster


def out(league, name=SKATER):
    """Why he is out of each open game that he is out of."""
    with league.app() as app:
        schedule = app.open_games()
        found = {game.id: SeasonView(app).out_of(game) for game in schedule}
    return {game.number: one.why for game in schedule for one in found[game.id] if one.player.name == name}


def suspend(league, count):
    with league.working() as app:
        absences.set_suspension(app.db, 1, app.directory().player(SKATER).id, count)
        injury_time.place_absences(app)


def test_an_injury_follows_a_player_whom_an_import_moves(league):
    hurt(league, 8)
    league.publish(2)
    league.send(result(int(NEXT[0]), out=[SKATER]))
    league.set_player(SKATER, team="SPO")
    theirs = {str(game.game) for game in fixtures(2, "SPO")}
    to_come = out(league).keys() - {NEXT[0]}
    assert len(to_come) == 7
    assert to_come <= theirs


def test_a_released_player_keeps_the_games_that_he_owes(league):
    hurt(league, 3)
    league.publish(2)
    league.set_player(SKATER, team="FA")
    assert injury(league) == ([], 3)


def test_he_is_out_of_a_replay_only_while_his_injury_stands(league):
    hurt(league, 8)
    league.publish(2)
    league.send(*(result(int(number), out=[SKATER]) for number in NEXT[:2]))
    league.do(f"VOID {NEXT[0]} wrong goalie")
    assert list(out(league)) == NEXT
    league.do("OVERRULE 1 0: he was never hurt")
    league.do(f"VOID {NEXT[1]} played short of a man")
    assert out(league) == {}


def test_an_overdue_game_keeps_the_absences_of_its_own_biweek(league):
    hurt(league, 8)
    league.publish(2)
    league.do(f"TRADE {SKATER} FOR {roster('SPO')[0]}")
    league.publish(3)
    assert list(out(league)) == NEXT


def test_an_injury_follows_a_trade_in_the_playoffs(league):
    league.publish(2, 3)
    hurt(league, 2, fixtures(3, "SEA")[0].game)
    league.publish(4)
    league.do("SERIES SEA VIC")
    league.do("SERIES POR SPO")
    league.send(playoff_result("SEA-VIC-1", "SEA", out=[SKATER]))
    league.do(f"TRADE {SKATER} FOR {roster('SPO')[0]}")
    league.publish(5)
    assert injury(league) == (["SEA-VIC-1", "POR-SPO-1"], 0)


def test_a_carried_injury_waits_for_the_next_biweek_however_few_games_are_left(league, monkeypatch):
    monkeypatch.setattr("bot.league.absences.first_game_die", lambda key, biweek, games: 7)
    league.configure(overflow="carry")
    hurt(league, 7)
    league.publish(2)
    league.send(result(int(NEXT[0])))
    league.set_player(SKATER)
    assert injury(league) == (NEXT[6:], 5)


def test_a_suspension_starts_with_the_next_unplayed_game_and_can_be_taken_back(league):
    first = [str(game.game) for game in fixtures(1, "SEA")]
    league.send(result(int(first[0])))
    suspend(league, 2)
    assert out(league) == dict.fromkeys(first[1:3], "suspension")
    assert league.player(SKATER)["gi"] == 0
    suspend(league, 0)
    assert out(league) == {}


def test_a_suspension_and_an_injury_never_share_a_game(league):
    hurt(league, 7)
    suspend(league, 9)
    league.publish(2)
    assert [out(league)[number] for number in NEXT] == ["suspension"] * 2 + ["injury"] * 6
    assert injury(league)[1] == 1


def test_a_player_at_his_limit_is_out_of_the_unplayed_games_that_count(league):
    league.set_player(SKATER, gp=1)
    league.send(result(1))
    assert out(league) == {str(game.game): "limit" for game in fixtures(1, "SEA")[1:]}
    league.publish(2, 3, 4)
    league.do("SERIES SEA VIC")
    with league.app() as app:
        opener = games.by_number(app.db, "SEA-VIC-1")
        assert "limit" not in {one.why for one in SeasonView(app).out_of(opener)}
