import random
import re
import textwrap
from datetime import timedelta

import pytest

from bot.hall_of_famer import mail
from bot.hall_of_famer.mail import table
from bot.hall_of_famer.play import commands
from bot.hall_of_famer.rules import engine
from bot.hall_of_famer.rules.cards import face
from tests.hall_of_famer.post import ANN, BOB, CY, DI, ED, PATIENCE, Post, choices, hand_in, text_of

FOUR = [ANN, BOB, CY, DI]
SEED = "made-up seed"


@pytest.fixture
def post(tmp_path, monkeypatch):
    monkeypatch.setattr(table.secrets, "token_hex", lambda length: SEED)
    return Post(tmp_path / "league.sqlite3")


def in_a_series(post):
    """Two people who face each other, each with test sims left."""
    post.seat(*FOUR)
    for person in FOUR:
        post.reply(person, "STOP\nPT 0")
    return [FOUR[side.seat] for side in post.game().series_of(0).sides]


def on_turn(post):
    return FOUR[post.game().turn]


def test_a_whole_game_by_mail(post):
    post.seat(ANN, BOB, CY)
    post.play_until(lambda: "Hall of Famer is chosen" in post.last(ANN).subject)
    game = post.game()
    assert game.seasons_completed == 7
    for person in (ANN, BOB, CY):
        assert f"The Hall of Famer is {game.players[game.winner].name}," in text_of(post.last(person))
        assert sum(letter.to == person for letter in post.letters) <= 7 * 7
    assert post.sql("SELECT finished, due_at FROM card_table") == [(1, None)]
    assert post.wait(10 * PATIENCE) == []
    assert post.reply(ANN, "HOF NEW").accepted


def test_letters_show_only_his_own_hand_and_never_act_as_moves(post):
    post.members.update({ANN: "Play A K", BOB: "HOF LEAVE", CY: "Stop\nAUTO GAME", DI: "Play A K"})
    post.seat(*FOUR)
    pick = random.Random(1)
    while (game := post.game()).season < 4:
        person = FOUR[pick.choice(list(engine.waiting(game)))]
        offered = choices(text_of(post.last(person)).partition("To find a game")[0])
        answer = post.reply(person, pick.choice([*offered, *offered, "STATUS", "HELP", "PLAY 1", "TRAIN x 1"]))
        game = post.game()
        for letter in answer.letters:
            if "Your hand:" in text_of(letter):
                seat = FOUR.index(letter.to)
                assert hand_in(letter) == [face(c) for c in sorted(game.series_of(seat).facing(seat)[0].hand)[::-1]]
    for letter in post.letters:
        assert SEED not in text_of(letter) + letter.subject and "\n" not in letter.subject
        for line in text_of(letter).splitlines():
            assert commands.read_all([line]) == []
            assert all(command.unreadable for command in commands.read_all(textwrap.wrap(line, 72)))


@pytest.mark.parametrize(
    ("subject", "text", "expected"),
    [
        ("cards?", "Hi,\n  hof new\nAnn", True),
        ("HOF NEW", "", True),
        ("AW: [HOF\r\n 3-abc] Season 1", "thanks", True),
        ("HOF candidates", "Hoffman for the HOF", False),
        ("Re: Game 412", "PLAY A\nSTATUS\n-- \nHOF class of 1999", False),
    ],
)
def test_game_mail_is_known_by_a_hof_line_or_by_the_subject(subject, text, expected):
    assert mail.is_game_mail(subject, text) is expected


def test_a_stranger_gets_no_seat_and_no_letter(post):
    answer = post.send("stranger@example.org", "HOF NEW")
    assert (answer.accepted, answer.letters) == (False, [])


def test_computers_fill_the_seats_and_wishes_are_met(post):
    post.send(ANN, "HOF NEW 6 AS Moose")
    assert "Table 1, hosted by Ann, has 5 seats free" in text_of(post.send(BOB, "HOF TABLES").letters[0])
    assert "Another player has that team" in text_of(post.send(BOB, "HOF JOIN 1 AS moose").letters[0])
    assert {letter.to for letter in post.send(BOB, "HOF JOIN").letters} == {ANN, BOB}
    assert "Only the host" in text_of(post.send(BOB, "HOF START").letters[0])
    assert {letter.to for letter in post.send(ANN, "HOF START").letters} == {ANN, BOB}
    players = post.game().players
    assert [player.name for player in players] == ["Ann", "Bob"] + [f"Computer {n}" for n in (1, 2, 3, 4)]
    assert players[0].team == "Moose"


def test_a_full_table_starts_and_takes_nobody_else(post):
    post.send(ANN, "HOF NEW 4")
    for person in FOUR[1:]:
        post.send(person, "HOF JOIN 1")
    assert post.game().season == 1
    assert "Table 1 is not taking players" in text_of(post.send(ED, "HOF JOIN 1").letters[0])


@pytest.mark.parametrize(("line", "why"), [("HOF NEW", "already have a seat"), ("HOF OPEN 2", "has not begun")])
def test_a_seated_player_is_told_why_not(post, line, why):
    post.send(ANN, "HOF NEW")
    answer = post.send(ANN, line)
    assert not answer.accepted and why in text_of(answer.letters[0])


def test_the_next_player_hosts_when_the_host_leaves_and_an_empty_table_closes(post):
    post.send(ANN, "HOF NEW")
    post.send(BOB, "HOF JOIN 1")
    post.send(ANN, "HOF LEAVE")
    assert "Bob (the host)" in text_of(post.last(BOB))
    post.send(BOB, "HOF LEAVE")
    assert post.sql("SELECT finished FROM card_table") == [(1,)]


def test_a_whole_offseason_can_be_answered_ahead_in_one_mail_each(post):
    post.seat(*FOUR)
    first = on_turn(post)
    for person in sorted(FOUR, key=lambda person: person == first):
        answer = post.reply(person, "Hi all,\nPlay nice!\nOPEN 0\nPT 3\nTRAIN defence 1 scoring 4\n\nCheers\nNew York")
        assert len(answer.letters) == (4 if person == first else 1)
    game = post.game()
    assert game.phase == "playoffs"
    assert {(player.stats["defence"], player.stats["scoring"]) for player in game.players} == {(2, 3)}


def test_a_repeated_move_changes_nothing_and_says_why(post):
    post.seat(*FOUR)
    person = on_turn(post)
    letter = post.last(person)
    assert post.reply(person, "OPEN", letter).accepted
    again = post.reply(person, "OPEN", letter)
    assert not again.accepted and "older letter" in text_of(again.letters[0])
    assert post.reply(person, "STOP").accepted


def test_a_move_needs_the_code_from_his_own_letter(post):
    post.seat(*FOUR)
    person = on_turn(post)
    rival = next(other for other in FOUR if other != person)
    assert not post.reply(person, "STOP", post.last(rival)).accepted
    assert not post.send(person, "HOF LEAVE").accepted
    assert "as a reply" in text_of(post.send(person, "HOF STOP").letters[0])


def test_a_series_is_played_from_one_mail_each(post):
    home, visitor = in_a_series(post)
    hands = [hand_in(post.last(home)), hand_in(post.last(visitor))[::-1]]
    answer = post.reply(home, "PLAY " + " ".join(hands[0]))
    assert [letter.to for letter in answer.letters] == [home]
    assert answer.summary == "Hall of Famer: PLAY."
    post.reply(visitor, "\n".join(f"play {card}" for card in hands[1]))
    series = next(series for series in post.game().bracket if series.shown)
    assert series.winner is not None
    assert [[face(card) for card in series.shown[side::2]] for side in (0, 1)] == [h[: series.matches] for h in hands]


def test_an_illegal_order_of_cards_plays_none_of_them(post):
    home, _ = in_a_series(post)
    card = hand_in(post.last(home))[0]
    answer = post.reply(home, "PLAY" + f" {card}" * 5 + "\nAUTO")
    assert not answer.accepted
    assert "You hold only" in text_of(answer.letters[0]) and '"AUTO": not tried' in text_of(answer.letters[0])


def test_a_sim_stands_though_a_later_line_fails(post):
    home, _ = in_a_series(post)
    assert post.reply(home, "SIM\nGIVE 1").accepted
    assert len(hand_in(post.last(home))) == 8


def test_a_sim_after_the_cards_is_refused_and_not_run_early(post):
    home, _ = in_a_series(post)
    post.reply(home, f"PLAY {hand_in(post.last(home))[0]}\nSIM")
    assert "cannot follow PLAY" in text_of(post.last(home))
    assert len(post.game().players[FOUR.index(home)].unopened) == 5


def test_a_changed_hand_voids_his_order_and_his_old_letter(post):
    home, visitor = in_a_series(post)
    post.reply(home, "PLAY " + " ".join(hand_in(post.last(home))))
    old = post.last(home)
    post.reply(visitor, "SIM 5")
    assert post.is_asked(home) and hand_in(post.last(home)) != hand_in(old)
    assert not post.reply(home, f"PLAY {hand_in(post.last(home))[0]}", old).accepted


def test_auto_hands_over_only_the_part_in_hand(post):
    post.seat(ANN)
    post.reply(ANN, "AUTO")
    assert post.game().phase == "playoffs" and post.is_asked(ANN)
    post.reply(ANN, "AUTO SEASON")
    assert "Season 2: your off-season turn" in post.last(ANN).subject


def test_a_phase_can_be_handed_over_for_good_and_taken_back(post):
    post.seat(ANN)
    post.reply(ANN, "AUTO PLAYOFFS\nAUTO TRAINING\nSTOP")
    assert "Season 2: your off-season turn" in post.last(ANN).subject
    post.reply(ANN, "MANUAL\nSTOP")
    assert "Season 2: your training" in post.last(ANN).subject


def test_a_silent_player_is_reminded_once_and_then_played_for(post):
    post.seat(ANN)
    asked = post.last(ANN)
    assert post.wait(PATIENCE - timedelta(seconds=1)) == []
    [reminder] = post.wait(timedelta(seconds=1))
    assert "In 2 days the computer plays for you" in text_of(reminder)
    assert post.wait(PATIENCE / 2) == []
    [played] = post.wait(PATIENCE / 2)
    assert "Time ran out" in text_of(played) and post.game().phase == "playoffs"
    assert not post.reply(ANN, "AUTO", asked).accepted


def test_a_bot_that_slept_still_reminds_first_and_the_first_letter_still_works(post):
    post.seat(ANN)
    asked = post.last(ANN)
    assert "Reminder" in post.wait(30 * PATIENCE)[0].subject
    assert post.reply(ANN, "STOP", asked).accepted
    assert "Reminder" in post.wait(PATIENCE)[0].subject


def test_a_table_that_everyone_forgets_starts_and_ends_by_itself(post):
    post.send(ANN, "HOF NEW")
    for _ in range(6):
        assert len(post.wait(PATIENCE)) == 1
    assert "taken over your seat" in text_of(post.last(ANN)) and post.game().phase == "over"


def test_those_who_leave_the_table_or_the_league_are_played_for_and_hear_no_more(post):
    post.seat(ANN, BOB, CY)
    post.reply(BOB, "LEAVE")
    del post.members[CY]
    letters = post.reply(ANN, "AUTO GAME").letters
    assert [letter.to for letter in letters] == [ANN] and post.game().phase == "over"


@pytest.mark.parametrize(("text", "notice"), [("Thanks!", "no command"), ("STOP\n" * 31, "too many commands")])
def test_a_reply_that_is_no_turn_changes_nothing(post, text, notice):
    post.seat(ANN)
    answer = post.reply(ANN, text)
    assert not answer.accepted and notice in text_of(answer.letters[0])


def test_a_damaged_table_is_left_alone_and_stops_no_other(post, caplog):
    post.sql("INSERT INTO card_table VALUES (7, '{', 0, '2000-01-01')")
    post.send(ANN, "HOF NEW")
    assert [letter.to for letter in post.wait(PATIENCE)] == [ANN]
    assert "table 7 is damaged" in caplog.text and post.rows()[0][1] == "{"


def test_an_order_is_called_queued_until_it_is_carried_out(post):
    post.seat(*FOUR)
    first = on_turn(post)
    last = FOUR[FOUR.index(first) - 1]
    post.reply(last, "OPEN 1, PT 2")
    assert '"OPEN 1": queued, for your turn.' in text_of(post.last(last))
    post.reply(first, "STOP, PT 2, TRAIN def 2")
    assert '"STOP": done.' in text_of(post.last(first))
    assert '"TRAIN def 2": queued, for your training.' in text_of(post.last(first))


def test_a_card_is_queued_until_the_opponent_has_chosen(post):
    home, visitor = in_a_series(post)
    post.reply(home, f"PLAY {hand_in(post.last(home))[0]}")
    assert "queued, until your opponent chooses" in text_of(post.last(home))
    post.reply(visitor, f"PLAY {hand_in(post.last(visitor))[0]}")
    assert '": done.' in text_of(post.last(visitor))


def test_a_series_score_has_the_home_side_first_throughout(post):
    home, visitor = in_a_series(post)
    post.reply(home, "PLAY " + " ".join(hand_in(post.last(home))))
    post.reply(visitor, "PLAY " + " ".join(hand_in(post.last(visitor))[::-1]))
    post.reply(visitor, "STATUS")
    text = "".join(text_of(letter) for letter in post.letters if letter.to == visitor)
    scores = re.findall(r"^- Match.* \[(\w+) (\d)-(\d) (\w+)]$", text, re.MULTILINE)
    assert {(score[0], score[3]) for score in scores} == {(post.members[home], post.members[visitor])}
    assert "0" not in scores[-1]


def test_a_letter_warns_only_him_whose_ace_would_fold_the_league(post):
    post.seat(*FOUR)
    post.sql("UPDATE card_table SET state = json_set(state, ?, 10)", "$.sitting.game.players[0].stats.scoring")
    assert "if you open an ace, the league folds" in text_of(post.reply(ANN, "STATUS").letters[0])
    assert "folds" not in text_of(post.reply(BOB, "STATUS").letters[0])
