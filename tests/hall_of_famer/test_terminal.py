import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.hof import cli
from bot.errors import BotError
from bot.hall_of_famer import terminal
from bot.hall_of_famer.rules import engine
from tests.hall_of_famer.post import ANN, BOB, Post, hand_in, text_of

FIXTURES = Path(__file__).parents[2] / "fixtures" / "hall_of_famer"
ALONE = ["--name", "Ann", "--seed", "3"]  # she picks first


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def play(file, entries, *options, env=None):
    typed = "".join(f"{entry}\n" for entry in entries)
    result = CliRunner().invoke(cli, ["play", str(file), *options], input=typed, env=env, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_it_asks_who_plays_until_the_answers_fit(file):
    output = play(file, ["3", "lots", "5", "2", "Zoë [b]", "Zoë [b]"])
    assert output.count("Type a number from 4 to 8") == 2
    names = [player.name for player in terminal.load(file).sitting.game.players]
    assert names == ["Zoë [b]", "Zoë [b] (2)", "Computer 1", "Computer 2", "Computer 3"]


def test_computers_alone_play_to_the_end(file):
    assert "The Hall of Famer is Computer" in play(file, ["8", "0"])


def test_a_wrong_entry_asks_again(file):
    entries = [
        "north",
        "e",
        "x" * 40,
        "Moose",
        "",
        "open 4",
        "play A",
        "n",
        "9",
        "2",
        "def 9",
        "help",
        "status",
        "def 2",
    ]
    output = play(file, entries, *ALONE)
    for why in (
        "West and East",
        "1 to 24",
        "cannot read",
        "3 more cards",
        "not wanted now",
        "4 PTs at most",
        "you have 2",
    ):
        assert why in output
    ann = terminal.load(file).sitting.game.players[0]
    assert (ann.team, ann.conference, ann.stats["defence"]) == ("Moose", "East", 3)
    assert "Standings, season 1" in output and "Bracket, season 1" in output


def test_a_resumed_game_goes_on_as_if_it_had_never_stopped(file, tmp_path):
    entries = ["west", "", "open", "stop", "2", "auto", "sim", "auto", "auto game"]
    assert "The Hall of Famer is" in play(tmp_path / "straight.json", entries, *ALONE)
    assert "The game is saved" in play(file, ["quit"], *ALONE)
    for entry in entries:
        play(file, [entry])
    assert file.read_text() == (tmp_path / "straight.json").read_text()


def test_ctrl_c_in_the_middle_of_a_move_keeps_the_last_whole_game(file, monkeypatch):
    play(file, ["west", ""], *ALONE)
    before = file.read_text()

    def interrupted(game, seat, move):
        game.deck.pop()
        raise KeyboardInterrupt

    monkeypatch.setattr(engine, "apply", interrupted)
    assert "The game is saved" in play(file, ["open"])
    assert file.read_text() == before


def test_bytes_that_are_not_text_are_a_wrong_entry(file):
    result = CliRunner().invoke(cli, ["play", str(file), *ALONE], input=b"\xff\xfe\n")
    assert result.exit_code == 0 and "The conferences are West and East" in result.output


def test_leaving_before_the_game_begins_writes_nothing(file):
    assert "No game was begun" in play(file, [])
    assert not file.exists()


def test_people_sharing_a_screen_see_hands_only_behind_the_curtain(file):
    options = ["--name", "Ann", "--name", "Bob", "--name", "Cy", "--seed", "3"]
    output = play(file, ["auto"] * 60, *options, env={"FORCE_COLOR": "1", "TERM": "xterm"})
    opening, *curtains = output.split("\x1b[?1049h")
    private, public = zip(*(part.split("\x1b[?1049l") for part in curtains), strict=True)
    assert all(len({name for name in ("Ann>", "Bob>", "Cy>") if name in screen}) == 1 for screen in private)
    assert all("Your hand:" in screen for screen in private) and len(private) > 3
    for secret in ("Your hand", "You take", "The visitor takes", "given back"):
        assert secret not in opening + "".join(public)


def test_an_unfinished_game_is_never_overwritten(file):
    play(file, [], *ALONE)
    with pytest.raises(BotError, match="holds an unfinished game"):
        play(file, [], "--players", "5")


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: '{"shopping": []}', "is not a saved Hall of Famer game"),
        (lambda text: text.replace('"format":1', '"format":2'), "newer nshl-bot"),
        (lambda text: text.replace('"deck":[', '"deck":[14,'), "do not add up"),
        (lambda text: text.replace('"season":0', '"season":"x"'), "damaged"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_explained_and_left_alone(file, spoil, why):
    play(file, [], *ALONE)
    file.write_text(spoilt := spoil(file.read_text()))
    with pytest.raises(BotError, match=why):
        play(file, [])
    assert file.read_text() == spoilt


def test_a_game_that_cannot_be_saved_says_so_before_it_begins(tmp_path):
    with pytest.raises(BotError, match="cannot be saved"):
        play(tmp_path / "missing" / "game.json", [], *ALONE)


def test_a_game_saved_in_format_1_is_resumed(file):
    shutil.copy(FIXTURES / "game-format-1.json", file)
    output = play(file, ["auto game"])
    assert "Your hand: Q 10 7 4 3 3 2" in output and "The Hall of Famer is" in output


def test_a_table_stored_in_format_1_plays_on(tmp_path):
    post = Post(tmp_path / "league.sqlite3")
    post.sql("INSERT INTO card_table (state) VALUES (?)", (FIXTURES / "table-format-1.json").read_text())
    assert hand_in(post.send(ANN, "HOF STATUS").letters[0]) == ["A", "8", "7", "6", "5", "4", "3"]
    post.send(BOB, "HOF STATUS")
    post.reply(ANN, "AUTO GAME")
    post.reply(BOB, "AUTO GAME")
    assert "The Hall of Famer is" in text_of(post.last(ANN))


def test_simulate_lists_repeatable_games_and_sums_them_up():
    arguments = ["simulate", "--players", "5", "--games", "12", "--seed", "4"]
    games = json.loads(CliRunner().invoke(cli, [*arguments, "--json"]).stdout)
    summary = " ".join(CliRunner().invoke(cli, arguments).stdout.split())
    assert len(games) == 12
    for game in games:
        assert len(game["honours"]) == 5 and game["honours"][game["winner"]] == max(game["honours"].values())
    for seat in games[0]["honours"]:
        assert f"{seat} {sum(game['winner'] == seat for game in games)} " in summary
    assert f"folded in {sum(game['seasons'] < 7 for game in games)} game" in summary


@pytest.mark.parametrize(
    "arguments",
    ["simulate --players 3", "simulate --games 0", "play --players 9", "play --players 4" + " --name A" * 5],
)
def test_wrong_usage_exits_2(arguments):
    assert CliRunner().invoke(cli, arguments.split()).exit_code == 2


def test_one_entry_holds_several_moves_and_those_before_an_illegal_one_stand(file):
    output = play(file, ["e", "Moose", "open 0, pt 2, pt 9"], *ALONE)
    assert '"pt 9": You can do 4 PTs at most.' in output
    assert "Ann does 2 PTs" in output
