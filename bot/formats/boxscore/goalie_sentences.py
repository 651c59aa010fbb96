"""Read goalies who are named in sentences, such as "Jelridge (CAR), 24 saves out of 27 shots"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from bot.formats.boxscore.figures import length_of
from bot.formats.boxscore.goalies import Goalie
from bot.formats.boxscore.lines import Line, Span
from bot.formats.boxscore.lineups import NO_TEAM, name_fault
from bot.formats.boxscore.rows import ABSENT
from bot.formats.boxscore.titles import STATISTIC
from bot.formats.names import Directory
from bot.league.model import SECONDS_PER_AC, Player
from bot.patterns import lazy_pattern

_UNDER_CAPTION = 3  # lines that a caption for goalies speaks for, from it or from the last goalie below it
_CAPTION = lazy_pattern(r"\W*(?:\w+ ){0,3}?(?:goalies?|goaltend\w+|goalkeep\w+|netminders?|in goal|saves)\b", re.I)
_HAS_FIGURES = lazy_pattern(
    r"[0-9] ?(?:saves?|shots|stops|ga|sv|ac)\b|\b(?:stopped|saved|saves|ga|sv|ac|toi)\W{1,2}[0-9]", re.I
)
_NAME_AND_SAVES = lazy_pattern(
    r"\W*(?P<name>[^\W\d][^\d():]{1,40}?) ?(?:\((?P<tag>[^()]+)\))?[ ,:-]*(?:stopped [0-9]|[0-9]+ (?:saves?|shots))",
    re.I,
)
_LONGEST_NAME = 4  # words
_NARROWEST_MAIL = 70  # characters
_REST = lazy_pattern(r"(?:[0-9(]|[A-Z]{1,3},|saves|shots|min)(?!.*[A-Z][A-Za-z]{3})")  # of a sentence, with no name
_NAME_WORD = lazy_pattern(r"[^\W\d_](?:[^\W\d_]|['.]|-(?=\w))*")
_COUNT = r"(?<![0-9:.])([0-9]{1,3})(?![0-9]|[:.][0-9])"
_SAID = {
    figure: re.compile(rf"{_COUNT} ?(?:{after})\b(?! ?: ?[0-9])|\b(?:{before}):? {_COUNT}", re.I)
    for figure, before, after in (
        ("saves", "saves|svs?", "saves?|svs?|stops"),
        ("shots", "shots|sa", "shots?|sa"),
        ("goals", "ga|goals against|allowed", "ga|goals?"),
        ("cards", "ac", "acs?|action cards"),
        ("minutes", "min|mins|minutes|toi", "min|mins|minutes"),
    )
}
_KEYS_FIRST = lazy_pattern(r"[^0-9]*\b(?:s[av]|ga|ac|toi|min|saves|shots):? +[0-9]", re.I)
_PAIR = lazy_pattern(
    rf"(?<![-/]){_COUNT}(?: saves?)?(?: (?:out of|of|from|on|for) |-for-| ?[-/] ?|, (?=[0-9]+[;)]))"
    rf"{_COUNT}(?![-/][0-9])",
    re.I,
)
_CLOCK = lazy_pattern(r"(?<!\bat )(?<![0-9])[0-9]{1,3}:[0-5][0-9](?! (?:of|in)\b)")


def goalies_in(lines: Sequence[Line], teams: Sequence[str], directory: Directory) -> list[Goalie]:
    """Find the goalies under a caption or in a list. Prose counts only for a team that has neither."""
    tiers: tuple[list[Goalie], ...] = [], [], []  # listed with figures, listed, and in prose
    room, team = -1, None
    near: set[int] = set()  # the numbers of the lines in or next to a list of these teams' goalies
    others = []
    for line, below in zip_longest(lines, lines[1:]):
        room = _UNDER_CAPTION if not line.is_prose and _CAPTION.match(line.text) else room - 1
        if room < 0 and not _HAS_FIGURES.search(line.text):
            continue
        found = list(_named_in(_unwrapped(line, below), teams, team if room >= 0 else None, directory))
        if found and not line.is_prose:
            near.update(range(line.number - 2, line.number + 3))
        elif not line.is_prose:
            others.append(line)
        label = directory.teams_called(_CAPTION.sub(lambda caption: caption[0].rpartition(" ")[0], line.text))
        team = _one_of(label, teams) or (team if found else None)
        for goalie in found:
            has_figures = bool(goalie.seconds) or goalie.shots is not None or goalie.saves is not None
            if has_figures or (room >= 0 and not line.is_prose):
                tiers[2 if line.is_prose and room < 0 else 0 if has_figures else 1].append(goalie)
        room = _UNDER_CAPTION - 1 if found and room >= 0 else room
    for line in others:
        _check_no_stranger(line, teams, directory, is_in_list=line.number in near)
    goalies: dict[int, Goalie] = {}
    for side in teams:
        for goalie in next(filter(None, ([each for each in tier if each.team == side] for tier in tiers)), []):
            goalies.setdefault(goalie.player.id, goalie).fill_from(goalie)
    return list(goalies.values())


def _unwrapped(line: Line, below: Line | None) -> Line:
    """Rejoin a long line that mail has broken, perhaps between a goalie and his time."""
    if not below or below.number > line.number + 1 or line.text.endswith(".") or not _REST.match(below.text):
        return line
    whole = f"{line.text} {below.text}"
    return line.reading(whole) if len(whole) > _NARROWEST_MAIL else line


def _check_no_stranger(line: Line, teams: Sequence[str], directory: Directory, is_in_list: bool) -> None:
    """Hold a file in which a goalie of these teams, by his tag or place, has a name that fits nobody."""
    if said := _NAME_AND_SAVES.match(line.text):
        name, team = said["name"], _one_of(directory.teams_called(said["tag"] or ""), teams)
        fits = directory.fits(name, team or teams[0])
        if is_in_list and fits and fits[0].is_goalie:
            raise line.fault(NO_TEAM)
        is_caption = directory.teams_called(name) or STATISTIC.match(name) or re.match("(?i)total|empty|team", name)
        if (team or is_in_list) and not fits and not is_caption:
            raise name_fault(line, name, fits, team, directory)


def _one_of(named: frozenset[str], teams: Sequence[str]) -> str | None:
    both = named.intersection(teams)
    return min(both) if len(both) == 1 else None


def _goalies_called(name: str, teams: Sequence[str], directory: Directory) -> list[Player]:
    fits = list({player: None for team in teams for player in directory.fits(name, team) if player.is_goalie})
    return [player for player in fits if player.team in teams] or fits


def _names(text: str, teams: Sequence[str], directory: Directory) -> Iterator[Span]:
    """Yield the position of each goalie's name, taking the longest that fits."""
    words, taken = list(_NAME_WORD.finditer(text)), 0
    for at, first in enumerate(words):
        run = [first]
        for word in words[at + 1 : at + _LONGEST_NAME]:
            if text[run[-1].end() : word.start()] not in (" ", ", "):
                break
            run.append(word)
        for last in reversed(run):
            name = text[first.start() : last.end()]
            if first.start() >= taken and not last[0].islower() and _goalies_called(name, teams, directory):
                yield first.start(), last.end()
                taken = last.end()


def _named_in(line: Line, teams: Sequence[str], team: str | None, directory: Directory) -> Iterator[Goalie]:
    """Yield each goalie in a line, with the figures up to the next. His team stands in brackets or before him."""
    text = re.sub(r"(?i)^\W*goalies-", "Goalies ", line.text)
    spans = [(0, 0), *_names(text, teams, directory), (len(text), 0)]
    for ((_, floor), (start, end)), (ceiling, _) in zip(pairwise(spans), spans[2:], strict=False):
        before, name, after = text[floor:start], text[start:end], text[end:ceiling]
        tag = re.match(r" ?\(([^()]+)\)|[ ,-]+([A-Z]{2,3})\b(?![:,] ?[^\W\d])", after)
        tagged = _one_of(directory.teams_called(tag[1] or tag[2]), teams) if tag else None
        labels = directory.mentions_in(re.sub(r"\([^()]*\)|^[ ,-]+[A-Z]{2,3}\b", "", before))
        is_label = labels and re.search(r"[:,-] *$|[A-Z] +$", before)
        team = _one_of(labels[-1].teams, teams) if is_label else team
        side = tagged or team
        fits = _goalies_called(name, [side] if side else teams, directory)
        if len(fits) > 1:
            raise name_fault(line, name, fits, side, directory)
        if fits and (side or fits[0].team) in teams:
            goalie = _said_of(Goalie(line, side or fits[0].team, fits[0]), after[tag.end() if tag and tagged else 0 :])
            if ABSENT.search(re.sub(r"\([^()]*\)", "", before)) or ABSENT.match(after.lstrip(" (-")):
                goalie.seconds = goalie.seconds or 0
            yield goalie


def _said_of(goalie: Goalie, text: str) -> Goalie:
    if _KEYS_FIRST.match(text):  # so that the 27 of "SA 27 GA 3" is not read as GA
        text = re.sub(r"(?<=[0-9]) ", "; ", text)
    said = {figure: int(found[1] or found[2]) for figure, pattern in _SAID.items() if (found := pattern.search(text))}
    goalie.shots, goalie.goals, goalie.saves = said.get("shots"), said.get("goals"), said.get("saves")
    if (goalie.shots is None or goalie.saves is None) and (pair := _PAIR.search(text)):
        saves, shots = sorted(map(int, pair.groups()))
        if saves * 2 >= shots > 4 or re.search("[a-z]", pair[0]):  # unlike a record of wins and losses
            goalie.saves, goalie.shots = saves, shots
    if "cards" in said:
        goalie.seconds, goalie.in_cards = said["cards"] * SECONDS_PER_AC, True
    elif clock := _CLOCK.search(text):
        goalie.seconds = length_of(clock[0])
    elif "minutes" in said:
        goalie.seconds = said["minutes"] * 60
    goalie.went_in = goalie.shots is not None
    return goalie
