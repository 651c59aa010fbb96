"""The role of each known heading. Headings break ties, and name the figures that no sum can."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.formats.boxscore.lines import Line, Token, text_of
from bot.phrases import fold

_SPELLINGS = {
    "ac": "ac, acs, a c, action cards, action card, act cards, cards, crds, cards played, cards used, ac used, "
    "ac played, total ac, tot ac, time ac",
    "minutes": "toi, t o i, time on ice, ice time, icetime, ice, mp, min played, mins played, minutes played, "
    "time played, total toi",
    "goals": "g, goals, goal, gls, gl, go",
    "assists": "a, as, ast, asst, assist, assists",
    "points": "p, pt, pts, points, tp",
    "penalty_minutes": "pim, pims, pen min, pen mins, penalty minutes, penalty min, penalty mins",
    "shots": "s, sog, sht, shts, shot, shots, shots on goal",
    "plus_minus": "+/-, +-, +\\-, ±, plus minus, plusminus",
    "shots_against": "sa, shots against, shots faced, sv sa, saves shots",
    "goals_against": "ga, goals against, goals allowed",
    "saves": "sv, svs, saves",
    "player": "player, players, name, player name, skater, skaters, forward, forwards, defense, defence, defensemen, "
    "defencemen, lineup, first, last, first name, last name, surname",
    "goalie": "goalie, goalies, goaltender, goaltenders, goaltending, goalkeeper, goalkeepers, netminder, netminders, "
    "in goal",
    "position": "pos, position, ps, po, psn",
    "team": "team, tm, club",
    "side": "h a, home away, home road, h v, v h, h r, side, venue",
    "jersey": "#, no, num, nr, number, jersey, uni, rk",
    "decision": "dec, decision, w l, wl, res, result",
    "games": "gp, games, games played",
    "shifts": "shifts, shift, shf, shft, sft",
    "event": "per, period, prd, scorer, penalty, infraction, offence, offense, strength, type, description, reason",
    # These mean different things to different programs, so the figures under them must tell.
    "time": "min, mins, minutes, time, mn",
    "pm": "pm, pen",
    "sh": "sh",
    "other": "sv%, save%, gaa, save pct, sv pct, pp, ppg, shg, gw, gwg, hits, blk, fo, fow, fol, ev, es, pk",
}
# What a league may say of a heading.
TEACHABLE = (
    *("ac", "minutes", "goals", "assists", "penalty_minutes", "shots", "plus_minus"),
    *("shots_against", "goals_against", "saves", "player", "other"),
)
TIME_ROLES = ("ac", "minutes", "time")  # the best first
NAME_ROLES = ("player", "goalie")
WORD_ROLES = (*NAME_ROLES, "position", "team", "side", "jersey")  # of columns that hold no figures
GOALIE_ROLES = ("shots_against", "goals_against", "saves")
STRENGTHS = ("pp", "sh", "pk", "ev", "es")
_LONGEST_SPELLING = 4  # words


@lru_cache(maxsize=4096)
def key_of(heading: str) -> str:
    return " ".join((fold(word) + "%" * word.count("%")) or word for word in heading.split())


_BUILT_IN = {key_of(heading): role for role, headings in _SPELLINGS.items() for heading in headings.split(", ")}


def role_called(words: str) -> str | None:
    """Return the role that a commissioner means by its name, or by a usual heading for it."""
    names = {role.replace("_", " "): role for role in TEACHABLE} | dict.fromkeys(("ignore", "nothing", "none"), "other")
    role = names.get(key_of(words.replace("_", " ").replace("-", " "))) or _BUILT_IN.get(key_of(words))
    return "minutes" if role == "time" else role if role in TEACHABLE else None


class Vocabulary(NamedTuple):
    roles: Mapping[str, str]
    taught: frozenset[str]  # the league's own headings


@lru_cache(maxsize=8)
def vocabulary(taught: Iterable[tuple[str, str]]) -> Vocabulary:
    """Combine the built-in headings with a league's own pairs of role and heading, which win."""
    own = {key_of(heading): role for role, heading in taught}
    return Vocabulary(_BUILT_IN | own, frozenset(own))


class Label(NamedTuple):
    """One column's heading."""

    text: str
    role: str  # empty if unknown
    tokens: Sequence[Token]


def read_labels(line: Line, tokens: Sequence[Token], delimiter: str, words: Vocabulary) -> list[Label]:
    """Split a heading into labels: one for each cell or, between spaces, for each word or known phrase."""
    labels: list[Label] = []
    cells = line.spans(tokens, delimiter) if delimiter else []
    at = 0
    while at < len(tokens):
        end = at + 1
        while end < len(tokens) and (
            cells[end] == cells[at] if delimiter else line.is_joined(*tokens[end - 1 : end + 1])
        ):
            end += 1
        if not delimiter:
            longest = range(min(end, at + _LONGEST_SPELLING), at + 1, -1)
            end = next((stop for stop in longest if key_of(text_of(tokens[at:stop])) in words.roles), at + 1)
        if delimiter or tokens[at].lastgroup != "note":
            labels.append(label_of(tokens[at:end], words))
        elif labels and words.roles.get(key_of(tokens[at][0])) == "ac":  # as in "Time (AC)"
            labels[-1] = labels[-1]._replace(role="ac")
        at = end
    return labels


def label_of(tokens: Sequence[Token], words: Vocabulary) -> Label:
    """Make a label. One that ends in a word such as "goalies" heads names."""
    text = text_of(tokens)
    last = words.roles.get(key_of(tokens[-1][0]), "")
    return Label(text, words.roles.get(key_of(text), last if last in NAME_ROLES else ""), tokens)
