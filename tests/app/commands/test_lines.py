import re

from tests.support.league import fixtures, result, roster, words

GAMES = [game.game for game in fixtures(2, "SEA")]


def lines(league, line="LINES"):
    """The answer's words, and its sheet."""
    (answer,) = league.write("SEA", line)
    sheets = [part.get_payload(decode=True).decode() for part in answer.walk() if part.get_filename()]
    return words(answer), "".join(sheets)


def check(league, sheet, subject="Lines"):
    return words(league.write("SEA", "", subject, files={"sheet.txt": sheet})[0])


def hurt_for_one_game(league, name):
    league.send(result())
    league.do(f"OVERRULE 1 1 {name}: slashed")
    league.publish(2)
    return int(next(row for row in league.show("injuries") if row["player"] == name)["misses"][0])


def test_a_proposal_leaves_out_the_injured_and_passes_the_check(league):
    star = lines(league)[1].split("Line 1: ")[1].split(",")[0]
    game = hurt_for_one_game(league, star)
    _, sheet = lines(league, f"LINES {game}")
    assert star not in sheet
    assert check(league, sheet).startswith(f"SEA's line sheet for game {game} breaks no rule")


def test_a_sheet_is_judged_for_the_game_that_it_or_its_subject_names(league):
    sheet = "\n".join(row for row in lines(league)[1].splitlines() if not row.startswith("Game"))
    star = sheet.split("Line 1: ")[1].split(",")[0]
    out = hurt_for_one_game(league, star)
    fit = next(game for game in GAMES if game != out)
    assert f"{star} is injured for game {out}" in check(league, sheet, f"Lines for game {out}")
    assert "breaks no rule" in check(league, f"Game {fit}\n{sheet}", f"Lines for game {out}")


def test_it_starts_from_the_last_sheet_and_brings_back_whoever_that_had_to_leave_out(league):
    star = lines(league)[1].split("Line 1: ")[1].split(",")[0]
    out = hurt_for_one_game(league, star)
    own_way = "Period 1 lines: 4 3 2 1 4 3 2 1 2 1"
    sheet = lines(league, f"LINES {out}")[1].replace("Period 1 lines: 1 2 3 4 1 2 3 4 2 1", own_way)
    check(league, sheet)
    assert own_way in lines(league, f"LINES {out}")[1]
    assert star in lines(league, f"LINES {next(game for game in GAMES if game != out)}")[1]


def test_a_signing_is_dressed_and_a_player_near_his_limit_is_saved(league):
    star, signing = lines(league)[1].split("Line 1: ")[1].split(",")[0], roster("FA", "D")[0]
    league.set_player(star, gp=5, offense=4)
    league.set_player(signing, gp=7, offense=1)
    league.do(f"FOR SEA SIGN {signing}")
    league.publish(2)
    text, sheet = lines(league)
    assert (signing in sheet, star in sheet) == (True, False)
    assert f"{star} rests, as he has only 5 games left" in text


def test_with_no_legal_line_up_it_says_what_is_short_and_who_would_do(league):
    for name in roster("SEA", "G")[1:]:
        league.do(f"FOR SEA RELEASE {name}")
    league.publish(2)
    text, sheet = lines(league)
    assert sheet == ""
    assert "1 more at G. Free agents who would do:" in text
    assert roster("FA", "G")[0] in text


def test_an_unreadable_sheet_gets_every_fault_and_a_sheet_to_edit(league):
    sheet = lines(league)[1].replace("Line 2: ", "Line 2: Zzyzx ").replace("PP1", "shoot more\nPP1")
    (answer,) = league.write("SEA", sheet)
    (enclosed,) = [part.get_payload(decode=True).decode() for part in answer.walk() if part.get_filename()]
    assert "Zzyzx" in words(answer)
    assert "shoot more" in words(answer)
    assert "breaks no rule" in check(league, enclosed)


def test_the_body_has_the_lines_and_says_what_changed(league):
    text, sheet = lines(league)
    first_line = sheet.split("Line 1: ")[1].splitlines()[0]
    assert first_line in text and "Changes from" not in text
    check(league, sheet)
    assert "None." in lines(league)[0].split("Changes from your last sheet")[1].split("The lines")[0]
    star = first_line.split(",")[0]
    text = lines(league, f"LINES {hurt_for_one_game(league, star)}")[0]
    assert re.search(rf"Line 1: [^.]+ in for {star}\.", text) and "Shot order: " in text.split("The lines")[0]
