from dataclasses import replace
from itertools import combinations, product

import highspy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.formats.line_sheet import read_line_sheet, write_line_sheet
from bot.formats.names import Directory
from bot.league import eligibility
from bot.league.coach import Candidate, Shortage, make_sheet
from bot.league.line_sheet import LineSheet
from bot.league.model import Player, Team
from bot.league.rulebook import Rulebook
from bot.league.usage import check_usage
from tests.formats.line_sheet.test_reading import LEAGUE, LEGAL, read

NSHL = Rulebook().line_ups
SEATTLE = {player.name.split()[-1]: player for player in LEAGUE.roster("SEA") if player.name != "Wim Tarn"}
LAST = read(LEGAL)


def sheet_for(last=None, out=(), line_ups=NSHL, **facts):
    fit = [p for p in LEAGUE.roster("SEA") if p.name.split()[-1] not in out]
    return make_sheet("SEA", [Candidate(p, **facts.get(p.name.split()[-1], {})) for p in fit], line_ups, last)


def broken(sheet, line_ups=NSHL):
    line_up = eligibility.LineUp(sheet.team, sheet.dressed, {}, (), sheet.main_positions)
    return eligibility.check(line_up, Rulebook(line_ups=line_ups)) + check_usage(sheet).violations


def test_a_legal_last_sheet_comes_back_unchanged():
    assert sheet_for(LAST) == LAST


def test_a_stand_in_takes_the_hurt_players_shifts_and_nobody_else_moves():
    sheet = sheet_for(LAST, out=["Eklund"])
    for player in LAST.skaters:
        now = SEATTLE["Tarn"] if player == SEATTLE["Eklund"] else player
        assert sheet.shifts_of(now, 3) == LAST.shifts_of(player, 3)
    assert sheet.units[0] == LAST.units[0]


def test_with_no_spare_wing_the_team_dresses_eleven_and_seven():
    sheet = sheet_for(LAST, out=["Gantry"])
    assert sorted(sheet.main_positions.values()) == ["D"] * 7 + ["F"] * 11
    assert broken(sheet) == []


def test_an_illegal_last_sheet_is_mended():
    assert (
        broken(sheet_for(read(LEGAL.replace("1 2 3 4 1 2 3 4", "1 1 1 1 1 2 3 4").replace("Corvin\nPP2", "Hale\nPP2"))))
        == []
    )


def test_the_best_rated_players_make_the_first_line():
    assert [spot.player.offense for spot in sheet_for().lines[0].spots] == [4, 4, 4]


def test_a_player_near_his_limit_sits_unless_he_is_needed():
    assert SEATTLE["Birch"] not in sheet_for(LAST, Birch={"save": 3}).dressed
    assert SEATTLE["Birch"] in sheet_for(LAST, out=["Tarn", "Hale"], Birch={"save": 3}).dressed


def test_a_signing_dresses_for_his_duty():
    assert SEATTLE["Tarn"] in sheet_for(LAST, Tarn={"duty_slack": 2}).dressed


def test_a_goalie_at_his_limit_can_only_back_up():
    assert sheet_for(LAST, Ulmer={"at_limit": True}).goalies == (SEATTLE["Voss"], SEATTLE["Ulmer"])
    assert sheet_for(Ulmer={"at_limit": True}, Voss={"at_limit": True}) == Shortage((("G",),))


def test_a_shortage_names_the_positions_that_would_do():
    assert sheet_for(out=["Ashby", "Dunmore", "Voss"]) == Shortage((("LW",), ("G",)))


def roster(cards):
    names = (f"Al {'Bdfgklmprstvz'[at % 13]}{'aeiou'[at // 13]}xon".title() for at in range(len(cards)))
    return [
        Player(at, name, "SEA", tuple(card.split("/")), 82 - at)
        for at, (name, card) in enumerate(zip(names, cards, strict=True))
    ]


def test_a_forward_shares_two_positions_where_no_fixed_lines_would_do():
    players = roster(["LW"] * 4 + ["C"] * 4 + ["LW/C"] + ["RW"] * 3 + ["D"] * 6 + ["G"] * 2)
    assert broken(make_sheet("SEA", [Candidate(player) for player in players], NSHL)) == []


@pytest.mark.parametrize("line_ups", [((9, 6),), ((10, 5),), ((12, 8),)])
def test_another_league_dresses_its_own_numbers(line_ups):
    sheet = sheet_for(line_ups=line_ups)
    assert (len(sheet.skaters), broken(sheet, line_ups)) == (sum(line_ups[0]), [])


def could_fill(cards, positions):
    """By counting alone: 10 shifts a period at 4 each, and 24 early shifts a game at 5 each."""
    for size in range(1, len(positions) + 1):
        for some in map(set, combinations(positions, size)):
            if 4 * sum(bool(card & some) for card in cards) < 10 * size:
                return False
            if 5 * sum(card <= some for card in cards) > 24 * size:
                return False
    return True


def counting_allows(players):
    def side(positions, count):
        cards = [frozenset(("LD", "RD") if p.positions == ("D",) else p.positions) for p in players]
        fit = sorted((card for card in cards if card <= set(positions)), key=sorted)
        return any(could_fill(some, positions) for some in set(combinations(fit, count)))

    skaters = any(side(("LW", "C", "RW"), forwards) and side(("LD", "RD"), defense) for forwards, defense in NSHL)
    return skaters and sum(player.is_goalie for player in players) >= 2


CORE = ["LW", "C", "RW"] * 4 + ["LD", "RD", "D"] * 2 + ["G"] * 2
SPARES = ["LW", "C", "RW", "LD", "RD", "D", "G", "C/LW", "C/RW", "LW/RW"]


@st.composite
def teams(draw, spares):
    players = roster(CORE + draw(st.lists(st.sampled_from(spares), min_size=2, max_size=6)))
    players = [replace(p, offense=draw(st.integers(1, 4)), point=draw(st.integers(0, 2))) for p in players]
    hurt = draw(st.lists(st.sampled_from(players), max_size=4))
    return players, [player for player in players if player not in hurt]


def propose(fit, last=None):
    return make_sheet("SEA", [Candidate(player) for player in fit], NSHL, last)


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(teams([*SPARES, "RW/D", "C/LD"]))
def test_every_proposal_is_legal_and_is_read_back_as_written(team):
    players, fit = team
    sheet = propose(fit, last=propose(players))
    if isinstance(sheet, Shortage):
        signed = [Player(100 + at, f"New {at}", "SEA", cards[-1:], 82) for at, cards in enumerate(sheet.players)]
        assert isinstance(propose(fit + signed), LineSheet)
        return
    assert broken(sheet) == []
    assert len(sheet.dressed) == 20
    assert set(sheet.dressed) <= set(fit)
    assert read_line_sheet(write_line_sheet(sheet), Directory([Team("SEA", "Seattle", "Rainiers")], players)) == sheet


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(teams(SPARES))
def test_none_exists_only_where_counting_proves_it(team):
    _, fit = team
    assert isinstance(propose(fit), LineSheet) == counting_allows(fit)


def sums_allow(players):
    """From the FAQ's figures alone: how many shifts each skater takes, in no order. Every legal sheet has such sums."""
    model = highspy.Highs()
    model.silent()
    places = {
        (at, period, early): [] for at in ("LW", "C", "RW", "LD", "RD") for period in (1, 2, 3) for early in (0, 1)
    }
    forwards, defensemen = [], []
    for player in (player for player in players if not player.is_goalie):
        card = {*player.positions, *(("LD", "RD") if "D" in player.positions else ())}
        takes = {place: model.addIntegral(0, 4 if place[2] else 1) for place in places if place[0] in card}
        up, back = (
            model.addIntegral(0, int(is_carded and player.counts_as in (None, side)))
            for side, is_carded in (("F", player.is_forward), ("D", player.is_defenseman))
        )
        model.addConstr(up + back <= 1)
        for period in (1, 2, 3):
            early, late = (sum(n for place, n in takes.items() if place[1:] == (period, when)) for when in (1, 0))
            model.addConstrs(early <= 4, late <= 1, early + late <= 4 * up + (6 if period == 3 else 4) * back)
        model.addConstr(sum(n for place, n in takes.items() if place[2]) >= 5 * (up + back))
        if not player.counts_as:  # he counts where he plays more, and at either end if it is even
            lead = sum(-1 * n if "D" in place[0] else n for place, n in takes.items())
            model.addConstrs(lead >= -30 * back, lead <= 30 * up)
        for place, n in takes.items():
            places[place].append(n)
        forwards.append(up)
        defensemen.append(back)
    for (_, _, early), taken in places.items():
        model.addConstr(sum(taken, model.addIntegral(0, 0)) == (8 if early else 2))
    model.addConstrs(sum(forwards) + sum(defensemen) == 18, sum(forwards) >= 11, sum(forwards) <= 12)
    model.run()
    return model.getModelStatus() == highspy.HighsModelStatus.kOptimal


@st.composite
def teams_with_two_way_players(draw):
    """Barely enough skaters, so that the answer turns on those who play at both ends."""
    cards = ["LW", "C", "RW"] * 2 + ["LD", "RD"] * 2
    cards += draw(st.lists(st.sampled_from(["LW", "C", "RW", "C", "RW", "LD", "D"]), min_size=5, max_size=8))
    both = ["/".join(card) for card in product(("LW", "C", "RW"), ("D", "LD", "RD"))]
    cards += [draw(st.sampled_from(both)) for _ in range(max(1, draw(st.integers(18, 19)) - len(cards)))]
    sides = st.sampled_from([None, None, "F", "D"])
    return [replace(p, counts_as=draw(sides)) if p.positions[1:] else p for p in roster([*cards, "G", "G"])]


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(teams_with_two_way_players())
def test_none_exists_only_where_no_use_of_two_way_players_would_do(players):
    sheet = propose(players)
    assert not sums_allow(players) if isinstance(sheet, Shortage) else sums_allow(players) and broken(sheet) == []
