"""Find teams and players by the names that people and boxscores give them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.errors import UnknownName
from bot.league.model import Player, Team
from bot.phrases import fold, words_of

SHORTEST_CUT = 6  # letters that a name cut short must keep
LONGEST_GIVEN_CUT = 11  # letters that tell a player even where the cut leaves none of his surname
LONGEST_KEY = 60  # letters; no name is longer, and any text may be looked up
JOINERS = frozenset({"at", "v", "vs", "versus"})
# Codes and nicknames that are also everyday words.
ORDINARY = frozenset(
    {"was", "car", "min", "van", "pit", "sea", "win", "new", "san", "ham", "man", "cal", "col"}
    | {"wild", "stars", "blues", "kings", "wings", "flames", "lightning", "avalanche", "jets"}
)


def _letters(text: str) -> str:
    """Return one spelling for de Vries and DeVries, P.J. and PJ."""
    return "".join(word for word in fold(text).split() if word != "jr")


def nearest(text: str, choices: Iterable[str]) -> str | None:
    """Return the most similar choice, only ever to suggest it: Mike Richter is near Mike Fisher."""
    found = process.extractOne(text[:100], list(choices), scorer=fuzz.ratio, processor=fold, score_cutoff=65)
    return found[0] if found else None


def _splits(name: str) -> Iterator[tuple[str, str, str]]:
    """Yield each way to split a name: the given name, its initials, and the surname."""
    words = [word for word in name.split() if _letters(word)]
    for at in range(1, len(words)):
        given = fold(" ".join(words[:at])).split()
        yield "".join(given), "".join(word[0] for word in given), _letters(" ".join(words[at:]))


class _Index:
    """Some players, under every spelling of their names."""

    def __init__(self, players: Iterable[Player]) -> None:
        self.whole: dict[str, list[Player]] = {}
        self.surnames: dict[str, list[tuple[str, str, Player]]] = {}  # each with the given name and its initials
        for player in players:
            whole = {_letters(player.name)}
            for given, initials, surname in _splits(player.name):
                whole.add(surname + given)
                self.surnames.setdefault(surname, []).append((given, initials, player))
            for key in whole:
                self.whole.setdefault(key, []).append(player)

    def initialled(self, key: str) -> list[Player]:
        """Return those whose surname the key has, with initials or the start of the given name on either side."""
        return [
            player
            for at in range(1, min(len(key), LONGEST_KEY))
            for surname, short in ((key[at:], key[:at]), (key[:at], key[at:]))
            for given, initials, player in self.surnames.get(surname, ())
            if short == initials or (given.startswith(short) and short != given)
        ]

    def shortened(self, key: str) -> list[Player]:
        return _distinct(self.initialled(key) + [player for _, _, player in self.surnames.get(key, ())])

    def cut_short(self, key: str) -> list[Player]:
        if len(key) < SHORTEST_CUT:
            return []
        return _distinct(
            player
            for surname, bearers in self.surnames.items()
            for given, initials, player in bearers
            if key[0] in (given[0], surname[0])  # which is quick, and rules out most
            if any(_is_cut_from(key, short, surname) for short in {given, initials, given[0], ""})
        )


def _is_cut_from(key: str, given: str, surname: str) -> bool:
    """Return whether the key is a name whose surname was cut short, with the given name before or after it."""
    if (given + surname).startswith(key):
        return len(key) >= min(len(given) + 1, LONGEST_GIVEN_CUT)
    return key.endswith(given) and len(key) - len(given) >= SHORTEST_CUT and surname.startswith(key.removesuffix(given))


def _distinct(players: Iterable[Player]) -> list[Player]:
    return list({player.id: player for player in players}.values())


class Mention(NamedTuple):
    """The words from `start` up to `end` name a team, or either team of one city."""

    start: int
    end: int
    teams: frozenset[str]


class Directory:
    """The league's teams and players in one biweek. Build it once and ask it often."""

    def __init__(
        self, teams: Iterable[Team], players: Iterable[Player], aliases: Mapping[str, int] | None = None
    ) -> None:
        """`aliases` maps folded text to a player's id."""
        self.teams = {team.code: team for team in teams}
        self.players = {player.id: player for player in players}
        self.aliases = dict(aliases or {})
        self._indexes: dict[str | None, _Index] = {}
        self._spelled = lru_cache(maxsize=8192)(self._by_spelling)
        self._mentioned = lru_cache(maxsize=8192)(self._find_mentions)

    @cached_property
    def shared_cities(self) -> set[str]:
        return {city for city, teams in Counter(team.city for team in self.teams.values()).items() if teams > 1}

    def roster(self, team: str) -> list[Player]:
        return list(self._rosters.get(team, ()))

    def team(self, text: str) -> Team:
        """Return the one team with this code, city, nickname or full name."""
        codes = self._team_names.get("".join(words_of(text)).lower().removeprefix("the"))
        fits = [self.teams[code] for code in sorted(codes or self.teams_called(text))]
        if len(fits) == 1:
            return fits[0]
        if fits:
            choices = [team.name for team in fits]
            raise UnknownName(f'"{text}" could be {" or ".join(choices)}.', text, choices)
        names = {name: team for team in self.teams.values() for name in _names_of(team)}
        guess = nearest(text, names)
        hint = f" Did you mean {names[guess].name} ({names[guess].code})?" if guess else ""
        raise UnknownName(f'"{text}" is not a team of this league.{hint}', text, [names[guess].code] if guess else [])

    def player(self, text: str, team: str | None = None) -> Player:
        """Return the one player whom a typed name fits, looking in `team` first."""
        fits = self.fits(text, team, typed=True)
        if len(fits) == 1:
            return fits[0]
        if fits:
            either = " or ".join(f"{p.name} ({p.team})" for p in fits)
            raise UnknownName(f'"{text}" could be {either}.', text, [p.name for p in fits])
        guess = self.suggest(text, team)
        hint = f" Did you mean {guess}?" if guess else ""
        raise UnknownName(f'No player is called "{text}".{hint}', text, [guess] if guess else [])

    def fits(self, text: str, team: str | None = None, *, typed: bool = False) -> Sequence[Player]:
        """Return everyone whom a name could mean, looking in `team` first.

        A printed name may be cut short, but outside `team` it needs an initial and the whole surname.
        A `typed` name is never cut short, and may be a bare surname from any team.
        """
        fits = self._spelled(text, team, typed)
        if not self.aliases:
            return fits
        alias = self.players.get(self.aliases.get(fold(text), -1))
        # One team's alias must not take a name away from another team's own player.
        if alias and (alias.team == team or not any(player.team == team for player in fits)):
            return (alias,)
        return fits

    def suggest(self, text: str, team: str | None = None) -> str | None:
        """Return the name nearest to one that fits nobody."""
        for players in (self.roster(team or ""), self.players.values()):
            forms = {form: player.name for player in players for form in _printed_forms(player.name)}
            found = process.extractOne(fold(text[:100]), list(forms), scorer=fuzz.ratio, score_cutoff=80)
            if found:
                return forms[found[0]]
        return nearest(text, (player.name for player in self.players.values()))

    def players_in(self, text: str) -> list[Player]:
        """Return the players whose full names stand in a sentence, in order."""
        return _distinct(player for _, _, player in self._full_names(words_of(text)))

    def teams_in(self, text: str) -> list[Team]:
        """Return the teams that a subject or a file name mentions, in order."""
        words = words_of(text)
        for start, end, _ in list(self._full_names(words)):
            words[start:end] = ["?"] * (end - start)  # Dallas Drake is no team
        mentions = self.mentions(words)
        paired = {m for pair in zip(mentions, mentions[1:], strict=False) if _joined(words, *pair) for m in pair}
        is_file_name = len(text.split()) == 1
        meant = [m for m in mentions if is_file_name or m in paired or self._stands_out(words, m, text.isupper())]
        return [self.teams[code] for code in dict.fromkeys(min(m.teams) for m in meant if len(m.teams) == 1)]

    def mentions(self, words: Sequence[str]) -> list[Mention]:
        """Find every run of words that spells a team's name or code, in any case."""
        lower = [word.lower() for word in words]
        found: list[Mention] = []
        for start, word in enumerate(lower):
            if word not in self._team_openings or (found and start < found[-1].end):
                continue
            for end in range(min(len(lower), start + 6), start, -1):
                if teams := self._team_names.get("".join(lower[start:end])):
                    if not _is_three_stars(lower, start, found):
                        found.append(Mention(start, end, teams))
                    break
        return found

    def teams_called(self, text: str) -> frozenset[str]:
        """Return the teams that the whole of a text names."""
        mentions, length = self._mentioned(text)
        if not mentions or sum(mention.end - mention.start for mention in mentions) < length:
            return frozenset()
        return frozenset.intersection(*(mention.teams for mention in mentions))

    def mentions_in(self, text: str) -> Sequence[Mention]:
        """Return a text's `mentions` from a cache, for short texts that recur."""
        return self._mentioned(text)[0]

    def _find_mentions(self, text: str) -> tuple[tuple[Mention, ...], int]:
        words = words_of(text)
        return tuple(self.mentions(words)), len(words)

    def _stands_out(self, words: Sequence[str], mention: Mention, shouted: bool) -> bool:
        word = words[mention.start]
        if mention.end - mention.start > 1:
            return True
        if word.upper() in self.teams and not any(fold(self.teams[c].city) == word.lower() for c in mention.teams):
            return word.isupper() and not (shouted and word.lower() in ORDINARY)
        return word[0].isupper() or word not in ORDINARY

    def _by_spelling(self, text: str, team: str | None, typed: bool) -> tuple[Player, ...]:
        key = _letters(text)
        own = self._index(team or "")
        if key in own.whole:
            return tuple(own.whole[key])
        if key in self._whole_names:
            return tuple(self._whole_names[key])
        if fits := own.shortened(key):
            return tuple(fits)
        league = self._index(None)
        if typed:
            return tuple(league.whole.get(key) or league.shortened(key))
        if key in league.surnames:
            return ()  # somebody's whole surname, so not a longer one cut short
        return tuple(league.whole.get(key) or _distinct(own.cut_short(key) + league.initialled(key)))

    def _index(self, team: str | None) -> _Index:
        if team not in self._indexes:
            self._indexes[team] = _Index(self.players.values() if team is None else self.roster(team))
        return self._indexes[team]

    def _full_names(self, words: Sequence[str]) -> Iterator[tuple[int, int, Player]]:
        lower = [word.lower() for word in words]
        for start in range(len(lower)):
            for end in range(start + 2, min(start + 5, len(lower)) + 1):
                key = "".join(lower[start:end])
                possessive = self._whole_names.get(key[:-1], []) if key.endswith("s") else []
                for player in self._whole_names.get(key, possessive):
                    yield start, end, player

    @cached_property
    def _rosters(self) -> dict[str, list[Player]]:
        rosters = defaultdict(list)
        for player in self.players.values():
            rosters[player.team].append(player)
        return dict(rosters)

    @cached_property
    def _whole_names(self) -> dict[str, list[Player]]:
        names = defaultdict(list)
        for player in self.players.values():
            names[_letters(player.name)].append(player)
        return dict(names)

    @cached_property
    def _team_names(self) -> dict[str, frozenset[str]]:
        names = defaultdict(set)
        for team in self.teams.values():
            for name in _names_of(team):
                names["".join(words_of(name)).lower()].add(team.code)
        codes = {"".join(words_of(code)).lower(): {code} for code in self.teams}
        return {name: frozenset(teams) for name, teams in (names | codes).items() if name}

    @cached_property
    def _team_openings(self) -> frozenset[str]:
        names = [words_of(name) for team in self.teams.values() for name in _names_of(team)]
        initials = ["".join(word[0] for word in fold(team.city).split()) for team in self.teams.values()]  # NY Rangers
        return frozenset([*initials, *(words[0].lower() for words in names if words)]) | frozenset(self._team_names)


def _names_of(team: Team) -> list[str]:
    """List a team's names, including Ducks for Mighty Ducks, and N.Y. Rangers."""
    city_initials = " ".join(word[0] for word in team.city.split())
    short = [f"{city_initials} {team.nickname}"] if " " in city_initials else []
    for last_word in team.nickname.split()[1:][-1:]:
        short += [last_word, f"{team.city} {last_word}"]
    return [team.name, team.city, team.nickname, team.code, *short]


def _printed_forms(name: str) -> list[str]:
    given, _, surname = fold(name).partition(" ")
    return [f"{given} {surname}", f"{given[:1]} {surname}", f"{surname} {given}", surname]


def _joined(words: Sequence[str], first: Mention, second: Mention) -> bool:
    between = words[first.end : second.start]
    return len(between) <= 3 and all(word.isdigit() or word.lower() in JOINERS for word in between)


def _is_three_stars(words: Sequence[str], at: int, earlier: Sequence[Mention]) -> bool:
    """Tell "three stars" and "stars of the game" from the team in "Ducks 3, Stars 4"."""
    if words[at] != "stars":
        return False
    before = words[at - 1] if at else ""
    is_score = bool(earlier) and earlier[-1].end >= at - 2
    return before == "three" or (before == "3" and not is_score) or words[at + 1 : at + 2] == ["of"]
