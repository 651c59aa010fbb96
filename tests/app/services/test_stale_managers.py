from bot.demo.owners import BOT, zipped
from tests.support.league import fixtures, owner, playoff_result, result, roster, to, words

MANAGER = {"vic.zip": zipped("VIC.MGR")}
STAR = roster("VIC")[0]


def warnings(mails, team="VIC"):
    return [words(mail) for mail in to(owner(team), mails) if "If it does not allow for that" in words(mail)]


def trade_the_star(league):
    league.do(f"TRADE {STAR} FOR {roster('POR')[0]}")
    league.publish(2)
    return league.new_mail()


def test_a_fresh_manager_earns_no_warning(league):
    assert warnings(league.write("VIC", "", files=MANAGER)) == []
    trade_the_star(league)
    assert warnings(league.write("VIC", "", files={"new.zip": zipped("OTHER.MGR")})) == []


def test_a_manager_that_is_reused_or_sent_again_names_who_has_left(league):
    league.write("VIC", "", files=MANAGER)
    trade_the_star(league)
    assert f"{STAR} has left the team" in warnings(league.write("VIC", "REUSE"))[0]
    league.publish(3), league.new_mail()
    assert f"{STAR} has left the team" in warnings(league.write("VIC", "", files=MANAGER))[0]


def test_the_briefing_warns_of_a_manager_that_was_filed_early_and_only_once(league):
    signing = roster("FA", "D")[0]
    league.write("VIC", "", "Manager for biweek 2", files=MANAGER)
    league.send(result())
    league.do(f"OVERRULE 1 20 {roster('VIC')[1]}: slashed"), league.do(f"FOR VIC SIGN {signing}")
    (briefing,) = warnings(trade_the_star(league))
    for expected in (f"{STAR} has left", f"{roster('VIC')[1]} is injured for game", f"{signing} is newly signed"):
        assert expected in briefing
    assert warnings(league.write("VIC", "STATUS")) == []


def test_a_player_who_reaches_his_limit_dates_the_manager(league):
    league.set_player(STAR, gp=1)
    assert f"{STAR} may play only 1 more game" in warnings(league.write("VIC", "", files=MANAGER))[0]
    (warning,) = warnings(league.send(result()))
    assert f"{STAR} is at his limit for game" in warning


def test_a_playoff_ruling_carries_the_warning(league):
    league.publish(2, 3, 4), league.do("SERIES SEA VIC"), league.new_mail()
    league.write("VIC", "", files=MANAGER), league.write("SEA", "", files={"sea.zip": zipped("SEA.MGR")})
    waiting = league.send(playoff_result("SEA-VIC-1", "SEA"))[-1]
    (ruling,) = league.answer(waiting, "WITNESS go", sender=owner("VIC"))
    assert f"{league.ruling('SEA-VIC-1')['player']} is injured for game" in warnings([ruling])[0]


def test_words_beside_a_manager_are_shown_with_the_hosts_address(league):
    host = next(game.home for game in fixtures(1) if game.visitor == "VIC")
    *passed_on, receipt = league.write("VIC", "Manager attached. Start my backup in goal.\nThanks", files=MANAGER)
    assert "Start my backup in goal." in words(receipt) and owner(host) in words(receipt)
    assert "Manager attached" not in words(receipt) and not any("backup" in words(mail) for mail in passed_on)


def test_words_that_only_name_the_file_or_that_the_host_has_are_not_shown(league):
    assert "only the file" not in words(league.write("VIC", "Here is my CM for Seattle.", files=MANAGER)[-1])
    sent = league.write("VIC", "Start my backup.", files={"b.zip": zipped("B")}, to=f"{BOT}, {owner('SEA')}")
    assert "only the file" not in words(sent[-1])
