import re
from dataclasses import replace

import pytest

from bot.app.reports import game_files
from bot.demo.made_up import Row
from bot.demo.owners import COMMISSIONER, letter, text_of, zipped
from bot.errors import Refusal
from bot.formats import archive
from tests.support.league import (
    LIST,
    SCHEDULE,
    boxscore,
    fixtures,
    owner,
    recipients,
    result,
    roster,
    sides,
    to,
    words,
)

AGAIN = [game.game for game in SCHEDULE if (game.visitor, game.home) == ("VIC", "SEA")]  # 1 and 13, then later biweeks
FIRST = roster("SEA")[0]


def broken(league):
    return [(v["team"], v["player"], v["rule"]) for v in league.show("violations")]


def files(league):
    with league.app() as app:
        return {name.rpartition("/")[2]: content for name, content in dict(game_files.collect(app, None)).items()}


def test_both_owners_get_one_ruling_with_the_verdict_first(league):
    (ruling,) = league.send(result(files={"box.txt": boxscore(), "a,b.zip": zipped("c,d.EXP")}))
    text = text_of(ruling)
    assert recipients(ruling) == {owner("SEA"), owner("VIC")}
    assert text.startswith(f"Game 1 is in: Victoria 1 at Seattle 4.\n\nInjury: {league.ruling()['player']} (")
    assert text.index('"a,b.zip" has') < text.index('"c,d.EXP", inside') < text.index("BEGIN NSHL DICE")
    assert files(league)["a-b.zip"] == zipped("c,d.EXP")


def test_a_league_can_refuse_commas(league):
    league.configure(commas="refuse")
    (answer,) = league.send(result(files={"a,b.txt": boxscore()}))
    assert league.scores() == {} and '"a,b.txt"' in words(answer) and recipients(answer) == {owner("SEA")}
    league.send(result())
    assert league.scores() == {"1": (1, 4)}


@pytest.mark.parametrize(
    ("attached", "complaint"),
    [
        ({"b.zip": archive.pack({"b.txt": boxscore().encode()}), "e.zip": zipped("E")}, "boxscore came compressed"),
        ({"b.txt": boxscore(), "GAME.H01": b"\0\1\2" * 50}, '"GAME.H01" is not compressed'),
        ({"b.txt": boxscore()}, "export file is missing"),
        ({"b.txt": boxscore(), "e.zip": zipped("E")[:100]}, "seems damaged"),
    ],
)
def test_a_wrongly_packed_game_counts_and_the_ruling_says_what_was_wrong(league, attached, complaint):
    assert complaint in words(league.send(result(files=attached))[0]) and league.scores() == {"1": (1, 4)}


def test_a_later_mail_brings_or_replaces_the_export(league):
    ruling = league.send(result(files={"b.txt": boxscore()}))[0]
    assert "export of game 1" in words(league.answer(ruling, "Forgot this.", "SEA", {"x.zip": zipped("1")})[0])
    assert "replaces" in words(league.write("SEA", "", "game 1 again", files={"y.zip": zipped("2")})[0])
    league.write("SEA", "", "game 1", files={"x.zip": zipped("1")})  # a late copy of the first
    assert set(files(league)) == {"b.txt", "y.zip", "notes.txt"} and league.show("managers") == []


def test_an_export_that_fits_no_game_is_held_until_it_is_placed(league):
    league.write("SEA", "", "the export", files={"x.zip": zipped("1")})
    league.send(result(sender=COMMISSIONER, files={"b.txt": boxscore()}))
    league.do(f"ACCEPT {league.held()[0]['id']} AS 1")
    assert "x.zip" in files(league) and league.held() == []


def test_the_body_is_kept_without_commands_or_lock_codes(league):
    league.send(result(text=f"Three stars: all ours.\nLOCK abc123\nMy lock code is\nxyz789.\nSIGN {roster('FA')[0]}"))
    assert files(league)["notes.txt"] == b"Three stars: all ours." and league.outcomes()["waiting"] == 1


@pytest.mark.parametrize(
    ("options", "game", "how"),
    [
        ({"subject": f"Game {AGAIN[1]}"}, AGAIN[1], "by the number"),
        ({"files": {f"{AGAIN[1]}.txt": boxscore(dated=False)}}, AGAIN[1], "by the number"),
        ({"box": boxscore(AGAIN[1])}, AGAIN[1], "by the boxscore's date"),
        ({"box": boxscore(AGAIN[1], dated=False), "subject": "Orcas 1, Rainiers 4"}, 1, "as the earliest unplayed"),
    ],
)
def test_a_number_then_the_date_then_the_order_picks_the_game(league, options, game, how):
    assert f"game {game}, {how}" in words(league.send(result(**options))[0]) and list(league.scores()) == [str(game)]


def test_a_near_copy_is_never_guessed_to_be_a_second_game(league):
    league.send(result(dated=False), result(dated=False, score=(1, 5)))
    assert league.scores() == {"1": (1, 4)} and "nearly copies" in league.held()[0]["reason"]
    league.do(f"ACCEPT {league.held()[0]['id']} AS {AGAIN[1]}")
    assert league.scores() == {"1": (1, 4), str(AGAIN[1]): (1, 5)}


def test_a_different_game_of_the_same_teams_takes_the_next_place(league):
    league.send(result(dated=False), result(dated=False, seed=1), result(dated=False, seed=2))
    assert list(league.scores()) == [str(game) for game in AGAIN[:2]] and league.outcomes()["waiting"] == 1


def test_an_early_result_waits_and_a_copy_may_bring_its_export(league):
    game = fixtures(2)[0]
    sent = league.send(result(game, files={"b.txt": boxscore(game)}), result(game))
    assert len(sent) == 1 and "not open yet" in words(sent[0]) and league.scores() == {}
    league.publish(2)
    assert list(league.scores()) == [str(game.game)] and "export.zip" in files(league)


def test_a_late_result_is_judged_by_its_own_biweek(league):
    league.do(f"TRADE {FIRST} FOR {roster('POR')[0]}")
    league.publish(2)
    league.send(result(1), result(game := fixtures(2, "SEA")[0], out=[roster("POR")[0]]))
    assert [(v["game"], v["player"], v["rule"]) for v in league.show("violations")] == [
        (str(game.game), FIRST, "not_on_roster")
    ]


@pytest.mark.parametrize(("sender", "told"), [("someone@elsewhere.example", "SEA"), (owner("POR"), "POR")])
def test_a_result_from_outside_the_game_is_held_until_accepted(league, sender, told):
    assert [recipients(mail) for mail in league.send(result(sender=sender))] == [{owner(told)}]
    assert league.scores() == {}
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert league.scores() == {"1": (1, 4)}


def test_a_strangers_held_copy_does_not_block_the_owners(league):
    league.send(result(sender="someone@elsewhere.example"), result())
    assert league.scores() == {"1": (1, 4)}


def test_an_associate_and_the_commissioner_may_report(league):
    league.load("teams", f"team,city,nickname,email\nSEA,Seattle,Rainiers,{owner('SEA')} helper@owners.example\n")
    sent = league.send(result(sender="helper@owners.example"), result(2, sender=COMMISSIONER))
    assert len(league.scores()) == 2 and "helper@owners.example" in recipients(sent[0])


def test_a_correction_is_held_then_keeps_its_ruling_and_counts_once(league):
    league.send(result(), result(score=(1, 5)))
    ruling = league.ruling()
    assert league.scores() == {"1": (1, 4)}
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert league.scores() == {"1": (1, 5)} and league.ruling() == ruling and league.player(FIRST)["played"] == 1


def test_a_correction_without_the_injured_player_is_drawn_again_with_the_same_key(league):
    first = league.send(result())[0]
    hurt = league.ruling()["player"]
    league.publish(2)
    league.send(result(out=[hurt]))
    league.do(f"ACCEPT {league.held()[0]['id']}")
    second = league.new_mail()[0]
    assert league.ruling()["player"] != hurt and league.player(hurt)["gi"] == 0
    assert words(first).split("key=")[1][:64] == words(second).split("key=")[1][:64]
    assert f"in place of {hurt}" in league.draft()


def test_many_boxscores_held_for_one_cause_are_one_item_that_one_alias_settles(league):
    games = fixtures(1, "SEA")
    sent = league.send(*(result(game, boxscore(game).replace(FIRST, "The Rocket".ljust(len(FIRST)))) for game in games))
    assert all("The Rocket" in words(mail) and "Line " in words(mail) for mail in sent) and len(sent) == len(games)
    digest = league.digest()
    assert "1 thing" in words(digest) and "ALIAS The Rocket =" in words(digest)
    league.answer(digest, f"alias The Rocket = {FIRST}")
    assert len(league.scores()) == len(games) and league.digest() is None


def test_retry_reads_held_mail_with_the_mended_config(league):
    league.send(result(box=boxscore().replace(" AC", "SHF")))
    assert len(league.held()) == 1
    league.configure("headings", ac=["SHF"])
    assert "now count: 1" in league.do("RETRY") and league.scores() == {"1": (1, 4)}


def test_a_text_file_that_is_nothing_known_is_held_and_its_export_goes_to_nobody(league):
    sent = league.send(result(files={"box.txt": "garbled", "x.zip": zipped("E")}))
    assert len(league.held()) == 1 and [recipients(mail) for mail in sent] == [{owner("SEA")}]


def test_reject_tells_the_sender_why(league):
    league.send(result(box=boxscore()[:900]))
    league.do(f"REJECT {league.held()[0]['id']} Send the whole file.")
    assert "Send the whole file." in words(to(owner("SEA"), league.new_mail())[0]) and league.held() == []


def test_the_limit_is_broken_by_the_first_game_past_it_after_a_warning(league):
    league.set_player(FIRST, gp=46, played=48)
    sent = league.send(*(result(game) for game in fixtures(1, "SEA")[:2]))
    assert f"limit: {FIRST} (SEA) 1." in words(sent[0]) and f"limit: {FIRST} (SEA) 0." in words(sent[1])
    assert broken(league) == []
    assert "this is game 51" in words(league.send(result(fixtures(1, "SEA")[2]))[0])
    assert broken(league) == [("SEA", FIRST, "games_limit")]
    league.send(result(fixtures(1, "SEA")[0], score=(2, 4)))
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert len(broken(league)) == 1, "a corrected game keeps its place in the order"


def test_a_backup_goalie_uses_no_game_and_an_unlisted_one_is_not_checked(league):
    league.send(result())
    assert [league.player(name)["played"] for name in roster("SEA", "G")] == [1, 0, 0]
    lines = [replace(side, rows=side.rows[:-1]) for side in sides(2)]
    assert "goalie," not in words(league.send(result(2, lines=lines))[0]) and broken(league) == []


def test_a_two_way_player_counts_where_the_commissioner_says(twin):
    visitor, home = sides(1, (0, 0))
    swing = roster("SEA", "D")[0]
    home.rows[0] = Row(roster("SEA", "D")[6], "D", 20)
    home.rows[1] = Row(roster("SEA", "D")[7], "D", 20)  # ten forwards and eight who can play defense
    for command, expected in ((None, []), ("F", []), ("D", [("SEA", None, "dressed_count")])):
        league = twin()
        league.set_player(swing, position="LW/D")
        if command:
            league.do(f"POSITION {swing} {command}")
        league.send(result(lines=[visitor, home]))
        assert broken(league) == expected and league.scores()


def test_the_commissioner_can_enter_a_score_and_name_the_injured_player(league):
    league.do("RESULT 1 2-3 OT")
    assert next(row for row in league.show("standings") if row["team"] == "VIC")["overtime_losses"] == 1
    assert league.ruling()["status"] == "pending" and "INJURE 1" in words(league.digest())
    with pytest.raises(Refusal, match="Among the two teams"):
        league.do(f"INJURE 1 {roster('POR')[0]}")
    league.do(f"INJURE 1 {FIRST}")
    assert (league.ruling()["player"], league.ruling()["length"]) == (FIRST, 3)
    with pytest.raises(Refusal, match="has its roll"):
        league.do(f"INJURE 1 {roster('SEA')[1]}")


def test_a_void_undoes_the_game_and_gives_it_a_new_key(league):
    first = league.send(result())[0]
    hurt = league.ruling()["player"]
    league.publish(2)
    league.new_mail()
    league.do("VOID 1 The wrong manager was loaded.")
    notice = league.new_mail()[0]
    assert league.scores() == {} and league.show("injuries") == [] and league.show("rulings") == []
    assert (league.player(hurt)["gi"], league.player(FIRST)["played"]) == (0, 0)
    assert f"is void, and its ruling ({hurt}" in league.draft()
    league.send(result())
    assert league.scores() == {} and "was voided" in league.held()[0]["reason"]
    new_hash = words(league.send(result(seed=1))[0]).split("hash=")[1][:64]
    assert new_hash in words(notice) and new_hash not in words(first)


def test_a_deliberate_resend_is_acknowledged_but_the_lists_copy_is_not(league):
    league.send(result())
    copy = result()
    copy.replace_header("To", LIST)
    assert league.send(copy) == []
    league.wait(days=2)
    assert "was in already" in words(league.send(result())[0])


def test_a_fault_in_the_bot_holds_that_mail_until_retry(league, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr("bot.league.injuries.decide", lambda inputs: 1 / 0)
        league.send(result(), letter(owner("SEA"), "x", f"SIGN {roster('FA')[0]}"))
    assert league.scores() == {} and len(league.show("claims")) == 1 and len(league.held()) == 1
    league.do("RETRY")
    assert league.scores() == {"1": (1, 4)} and league.held() == []


FREE, STAR = roster("FA")[0], roster("SEA")[0]


def test_a_boxscore_may_be_the_game_that_was_entered_by_hand(league):
    league.do("RESULT 1 1-4")
    league.send(result(dated=False))
    assert list(league.scores()) == ["1"] and len(league.held()) == 1
    league.do(f"ACCEPT {league.held()[0]['id']}")
    assert list(league.scores()) == ["1"] and league.player(STAR)["played"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("layout", ["{box}{more}", "{more}{box}"])
def test_a_boxscore_over_the_limit_is_refused_by_name_and_is_no_export(league, layout, encoding):
    huge = layout.format(box=boxscore(1), more="A long line of play-by-play, é.\n" * 40_000).encode(encoding)
    [answer] = league.send(result(1, files={"huge.txt": huge}))
    assert '"huge.txt" was not counted. It is over the 1 MB' in words(answer)
    assert [(item["kind"], item["outcome"]) for item in league.show("inbox")] == [("game", "refused")]


@pytest.mark.parametrize(
    ("subject", "dated", "is_later"),
    [
        ("Tough loss, {} shots in the third", True, False),
        ("Tough loss, {} shots in the third", False, False),
        ("Re: Hello [ref 4be{}c0ffa5d38e26f0b47c]", False, False),
        ("VIC SEA {}", True, False),
        ("VIC SEA {}", False, True),
        ("Game {}", True, True),
    ],
)
def test_only_a_number_that_is_given_as_a_games_outweighs_the_date(league, subject, dated, is_later):
    first, later = (game for game in fixtures(1) if (game.visitor, game.home) == ("VIC", "SEA"))
    league.send(result(first, subject=subject.format(later.game), dated=dated))
    assert list(league.scores()) == [str((later if is_later else first).game)]


@pytest.mark.parametrize(
    ("subject", "text", "missing"),
    [
        ("Victoria at Seattle", "https://www.dropbox.com/s/made-up/g1", "boxscore"),
        ("My computer manager", "sea.zip\n<https://drive.google.com/file/d/made-up/view>", "computer manager"),
        ("Hello", "The export is at https://1drv.ms/u/made-up", "export"),
        ("Holiday pictures", "https://www.icloud.com/sharedalbum/made-up", None),
        ("Game 1", "STATUS\n\nPat\npat@icloud.com", None),
    ],
)
def test_a_cloud_link_matters_only_where_a_file_was_expected(league, subject, text, missing):
    said = " ".join(map(words, league.write("SEA", text, subject)))
    assert re.findall("Your (.*?) has not arrived", said) == ([missing] if missing else [])
    assert len(league.held()) == bool(missing)
