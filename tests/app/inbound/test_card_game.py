from bot.demo.owners import buttons, letter, reply, tap, text_of
from bot.mail.html import to_text
from tests.hall_of_famer.post import choices, first_choice
from tests.support.league import owner, recipients, roster, to, words


def test_a_whole_card_game_is_played_by_mail_and_the_league_is_untouched(league):
    history = league.show("history")
    league.write("SEA", "HOF NEW")
    joined = league.write("POR", "HOF JOIN 1")
    letters, last = league.write("SEA", "HOF START"), {}
    assert to(owner("POR"), joined)
    for _ in range(400):
        last |= {address: mail for mail in letters for address in recipients(mail)}
        asking = [address for address, mail in last.items() if ": your " in mail["Subject"]]
        if not asking:
            break
        asked = last.pop(asking[0])
        letters = league.send(reply(asked, asking[0], first_choice(text_of(asked))))
    assert all("The Hall of Famer is" in words(mail) for mail in last.values()) and len(last) == 2
    with league.app() as app:
        assert app.db.column("SELECT finished FROM card_table") == [1]
    assert league.show("history") == history and set(league.outcomes()) == {"processed"}


def test_each_choice_is_a_button_that_makes_its_move_once(league):
    league.write("SEA", "HOF NEW")
    (asked,) = league.write("SEA", "HOF START")
    assert [body for _, body in buttons(asked)] == choices(text_of(asked)) != []
    assert '"STOP": done' in words(league.send(tap(asked, owner("SEA"), "STOP"))[0])
    assert '"OPEN": not done' in words(league.send(tap(asked, owner("SEA"), "OPEN"))[0])


def test_a_letters_choices_are_no_moves_when_pasted_back(league):
    league.write("SEA", "HOF NEW")
    (asked,) = league.write("SEA", "HOF START\nHOF HELP")
    with league.app() as app:
        before = app.db.rows("SELECT * FROM card_table")
    league.send(reply(asked, owner("SEA"), to_text(asked.get_body(["html"]).get_content()).partition("Each card")[2]))
    with league.app() as app:
        assert app.db.rows("SELECT * FROM card_table") == before


def test_a_mail_can_hold_a_league_command_beside_a_card_game_one(league):
    league.send(letter(owner("SEA"), "x", f"HOF NEW\nSIGN {roster('FA')[0]}"))
    assert [item["kind"] for item in league.show("inbox")] == ["card game", "command"]
