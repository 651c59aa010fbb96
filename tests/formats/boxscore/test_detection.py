import pytest

from bot.formats.boxscore.detection import looks_like_boxscore, split_boxscores
from bot.formats.boxscore.reader import read_boxscore
from tests.formats.boxscore.games import LEAGUE
from tests.formats.boxscore.samples import FIXTURES, HOUSE, plain, text_of

NAMES = [player.name for player in LEAGUE.roster("CAR")]
OTHER_TEXTS = {
    "banter": f"Caribou 2 at Ormond 3 (OT)\n\nWhat a game! {NAMES[0]} had 2 goals and {NAMES[1]} played 36 AC.\n",
    "a covering note": "Boxscore for Caribou at Ormond attached, game 12.\n",
    "three stars": "Stars 2, Millers 3\n" + "".join(f"{n}. {NAMES[n]} 2 1 3\n" for n in (1, 2, 3)),
    "play by play": "Caribou at Ormond\n"
    + "".join(f"At 4:{n + 10} {x} shot wide from 30 feet.\n" for n, x in enumerate(NAMES)),
    "a line sheet": "Caribou at Ormond\n"
    + "".join(f"{name} 1 4 7\n" for name in NAMES)
    + f"PP1: {NAMES[0]}\nPK1: {NAMES[1]}\nShot order: {NAMES[2]}\n",
    "a roster": "Player Pos GP G A\n" + "".join(f"{name} C 74 12 30\n" for name in NAMES),
    "a newsletter's roster": "Caribou at Ormond\n" + "".join(f"{name} [74+2] 12 81\n" for name in NAMES),
    "a bare roster": "".join(f"CAR,{name},C,74\n" for name in NAMES),
    "nothing": "",
}


@pytest.mark.parametrize("kind", OTHER_TEXTS)
def test_other_hockey_texts_are_no_boxscores(kind):
    assert not looks_like_boxscore(OTHER_TEXTS[kind], LEAGUE)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.name)
def test_a_boxscore_is_known_whole_or_cut_short(path):
    text = text_of(path)
    assert looks_like_boxscore(text, LEAGUE) and looks_like_boxscore(text[: len(text) * 2 // 3], LEAGUE)
    assert split_boxscores(text, LEAGUE) == [text]


@pytest.mark.parametrize("text", [HOUSE[:90], plain(heading="Zeit").replace("   G ", " Tore")])
def test_a_scrap_or_an_unfamiliar_boxscore_is_known_so_that_it_is_held(text):
    assert looks_like_boxscore(text, LEAGUE)


def test_several_games_are_split_at_their_titles():
    games = [
        f"Both games, and a replay:\n\n{HOUSE}\n",
        plain("Minot 2 at Wasaga 3", teams=("MIN", "WAS")),
        HOUSE,
        HOUSE,
    ]
    assert split_boxscores("".join(games), LEAGUE) == games
    assert [read_boxscore(game, LEAGUE).home for game in games] == ["ORM", "WAS", "ORM", "ORM"]


def test_a_second_game_that_is_cut_short_is_split_off_too():
    games = [HOUSE, plain("Minot 2 at Wasaga 3", teams=("MIN", "WAS"))[:300]]
    assert split_boxscores("".join(games), LEAGUE) == games
