import pytest

from bot.errors import UnknownName
from bot.formats.names import Directory, nearest
from bot.phrases import fold
from tests.formats.boxscore.games import LEAGUE


def codes(text):
    return [team.code for team in LEAGUE.teams_in(text)]


def test_folding_drops_case_accents_and_punctuation():
    assert fold("  Émile O’DWYER-Løkke, Jr. ") == "emile odwyer lokke jr"


def test_nearest_suggests_only_what_is_near():
    assert nearest("stauts", ["STATUS", "SIGN"]) == "STATUS"
    assert nearest("zebra", ["STATUS", "SIGN"]) is None


@pytest.mark.parametrize(
    "typed, name",
    [
        ("zoltan kovari", "Zoltán Kővári"),
        ("KOVARI, Zoltan", "Zoltán Kővári"),
        ("Z.Kovari", "Zoltán Kővári"),
        ("kovari", "Zoltán Kővári"),
        ("PJ Stockley", "P.J. Stockley"),
        ("Ivo DeBrakel", "Ivo de Brakel"),
        ("J-L Grand Maison", "Jean-Loup Grand-Maison"),
        ("Tolvin, H.", "Halvar Tolvin"),
        ("Mi. Jorvik", "Milo Jorvik"),
        ("St Brieux", "Marlo St. Brieux"),
        ("Gus O’Dwyer", "Gus O'Dwyer"),
    ],
)
def test_a_player_is_found_as_people_type_him(typed, name):
    assert LEAGUE.player(typed).name == name


def test_a_name_is_sought_in_the_team_first():
    assert [LEAGUE.player("Jorvik", team).name for team in ("NAP", "NAF")] == ["Matti Jorvik", "Milo Jorvik"]
    assert LEAGUE.player("Milo Jorvik", "NAP").team == "NAF"


def test_a_name_that_fits_two_lists_them():
    with pytest.raises(UnknownName, match=r"Matti Jorvik \(NAP\) or Milo Jorvik \(NAF\)"):
        LEAGUE.player("M. Jorvik")


@pytest.mark.parametrize("typed", ["Halvar Tolvan", "Halvar Tolv"])
def test_a_near_name_is_suggested_and_never_taken(typed):
    with pytest.raises(UnknownName, match="Did you mean Halvar Tolvin"):
        LEAGUE.player(typed, "MIN")


@pytest.mark.parametrize("typed", ["", "?", "Halvar", "Zed Tolvin"])
def test_part_of_a_name_is_nobody(typed):
    with pytest.raises(UnknownName):
        LEAGUE.player(typed)


@pytest.mark.parametrize("printed", ["J.Grand-Mai", "Jean-Loup Gra", "GRAND-MA,J"])
def test_a_printed_name_may_be_cut_short_only_within_its_team(printed):
    assert [player.name for player in LEAGUE.fits(printed, "WAS")] == ["Jean-Loup Grand-Maison"]
    assert not LEAGUE.fits(printed, "MIN")


def test_an_alias_takes_no_name_from_another_teams_own_player():
    milo = LEAGUE.player("Milo Jorvik")
    taught = Directory(LEAGUE.teams.values(), LEAGUE.players.values(), {"m jorvik": milo.id, "gone": 10_000})
    assert taught.player("M. Jorvik") == taught.player("M.JORVIK", "CAR") == milo
    assert taught.player("M. Jorvik", "NAP").name == "Matti Jorvik"
    assert not taught.fits("gone")


@pytest.mark.parametrize(
    "typed, code",
    [("was", "WAS"), ("Wasaga", "WAS"), ("the herons", "WAS"), ("N.A. Foxes", "NAF"), ("trois iles eperviers", "TRI")],
)
def test_a_team_is_found_by_code_city_or_nickname(typed, code):
    assert LEAGUE.team(typed).code == code


def test_a_city_with_two_teams_is_not_one_team():
    with pytest.raises(UnknownName, match="New Arden Foxes or New Arden Pilots"):
        LEAGUE.team("New Arden")


def test_a_misspelt_team_gets_a_suggestion():
    with pytest.raises(UnknownName, match=r"Did you mean Caribou Stars \(CAR\)"):
        LEAGUE.team("Cariboo")


@pytest.mark.parametrize(
    "text, teams",
    [
        ("car-min.zip", ["CAR", "MIN"]),
        ("WAS_at_CAR", ["WAS", "CAR"]),
        ("was@orm12.txt", ["WAS", "ORM"]),
        ("re: min at car", ["MIN", "CAR"]),
        ("Geese 3 Stars 4", ["MIN", "CAR"]),
        ("New Arden Foxes at New Arden Pilots", ["NAF", "NAP"]),
        ("New Arden at Ormond", ["ORM"]),
        ("Manager for CAR, biweek 3", ["CAR"]),
        ("it was late and my car took a min to start", []),
        ("SORRY IT WAS LATE", []),
        ("Three Stars from Wasaga", ["WAS"]),
        ("Ormond Drax and Marlo St. Brieux are hurt", []),
    ],
)
def test_teams_are_found_in_subjects_and_file_names_but_not_in_ordinary_words(text, teams):
    assert codes(text) == teams


def test_players_are_found_in_a_sentence_by_their_full_names_in_order():
    found = LEAGUE.players_in("I'd take pj stockley, Emile Theriot's twin or Jorvik, and Lon Page.")
    assert [player.name for player in found] == ["P.J. Stockley", "Émile Thériot", "Lon Page"]
