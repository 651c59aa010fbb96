"""One pass over a sentence, which finds its players, teams, games, numbers, dates and mail addresses.

The result has a `shape`, which is the folded sentence with a word in capitals for each thing found. So "Please sign
Gus Ashby for Seattle" has the shape "please sign FREE for US", and one pattern serves every league's names.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.formats.english.phrases import LONGEST_SENTENCE
from bot.formats.names import Directory
from bot.league.model import FREE_AGENT, Player
from bot.patterns import lazy_pattern
from bot.phrases import ADDRESS, fold, words_of

PLAYERS = ("FREE", "OWN", "RIVAL")  # a free agent, one of the writer's, and another team's
TEAMS = ("US", "TEAM")
NUMBERS = {
    word: str(n)
    for n, word in enumerate(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])
}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ber)|ch|il|e|y|ust|t)?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
WRITTEN_OUT = lazy_pattern(
    rf"(?P<ADDRESS>{ADDRESS.pattern})|\b(?P<GAME>games #?\d+(?:(?:,|,? and| &) #?\d+)*|(?:game|gm) ?#?\d+|#\d+"
    rf"|(?:game )?[a-z]{{2,4}}-[a-z]{{2,4}}-\d)\b|\b(?P<DATE>\d{{4}}-\d\d-\d\d|\d\d?/\d\d?(?:/\d+)?|{MONTH}\.? {DAY}"
    rf"|{DAY} (?:of )?{MONTH}|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.I,
)
CLAUSE_END = lazy_pattern(
    r"[,;:](?! ?\d)| [-–—] | (?:because|since|so) | (?=for (?:the|that|an?|his|their|\w+ing) (?!game|next))", re.I
)
POSSESSIVE = lazy_pattern(r"(?i)\b(?!(?:he|it|that|who|what|let|t?here|when|where|how)['’])(\w+)['’]s\b")
# In lower case or at the start of a sentence, none of these is taken for somebody's surname.
COMMON_WORDS = """the and for are was were has have had does did can could will would shall should may might must who
whos what whats when where which why how hows many much long still left out back hurt injured play plays playing dress
game games week next last this that these those his him her my our your their any all not with from against about get
got give send tell show need want like know please thanks just also then else take sign claim free agent agents
available good best new young old little right wing goalie day days time team lines line home away more see now yet
first second third pick round cash trade deal well sure hope love case price rule list check chance player early"""
COMMON = frozenset(COMMON_WORDS.split())
GREETINGS = ("hi", "hey", "hello", "dear", "thanks", "cheers")
# A shared surname is sought first among the free agents after the one kind of word, and in his team after the other.
OF_A_CLAIM = lazy_pattern(r"sign\w*|claim\w*|pick\w*|add|grab\w*|take|want|available|free|cancel|withdraw")
OF_A_RELEASE = lazy_pattern(r"releas\w+|drop\w*|waiv\w+|cut\w*")


@dataclass(frozen=True)
class Token:
    word: str  # as it stands in the shape
    value: str = ""  # a player's name, a team's code, a game's number, a date or an address
    team: str = ""  # a player's
    is_whole_name: bool = False
    clause: int = 0


@dataclass(frozen=True)
class Scan:
    text: str
    clauses: Sequence[str]
    tokens: Sequence[Token]

    @cached_property
    def shape(self) -> str:
        return " ".join(token.word for token in self.tokens)

    @property
    def players(self) -> list[Token]:
        return list({token.value: token for token in self.tokens if token.word in PLAYERS}.values())

    def values(self, *words: str) -> list[str]:
        return list(dict.fromkeys(token.value for token in self.tokens if token.word in words))

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{pattern})\b", self.shape)

    def part(self, tokens: Sequence[Token]) -> "Scan":
        return replace(self, tokens=tokens)

    def find(self, pattern: re.Pattern[str]) -> Iterator[slice]:
        """Yield the tokens' positions for each match in the shape."""
        for found in pattern.finditer(self.shape):
            start = self.shape.count(" ", 0, found.start())
            yield slice(start, start + found[0].count(" ") + 1)

    def with_pronouns_as(self, player: Token) -> "Scan":
        meant = replace(player, is_whole_name=False)
        pronouns = ("he", "hes", "him", "his")
        return self.part([replace(meant, clause=t.clause) if t.word in pronouns else t for t in self.tokens])


def scan(sentence: str, directory: Directory, own_teams: Collection[str] = ()) -> Scan:
    text = sentence[:LONGEST_SENTENCE]
    clauses = [clause.strip() for clause in CLAUSE_END.split(text)]
    names = _Names(directory, own_teams, POSSESSIVE.sub(r"\1", ADDRESS.sub("", text)))
    tokens = [replace(token, clause=n) for n, clause in enumerate(clauses) for token in _tokens(clause, names)]
    return Scan(text, clauses, tokens)


def speaks_of_a_move(text: str, directory: Directory, own_teams: Collection[str]) -> bool:
    """Return whether the text may claim a free agent or release one of the writer's players. Most texts are quick."""
    words = fold(text[:LONGEST_SENTENCE]).split()
    kinds = [kind for kind, cue in (("FREE", OF_A_CLAIM), ("OWN", OF_A_RELEASE)) if any(map(cue.fullmatch, words))]
    return bool(kinds and scan(text, directory, own_teams).values(*kinds))


def token_for(player: Player, own_teams: Collection[str]) -> Token:
    word = "FREE" if player.team == FREE_AGENT else "OWN" if player.team in own_teams else "RIVAL"
    return Token(word, player.name, player.team)


def _tokens(clause: str, names: "_Names") -> Iterator[Token]:
    at = 0
    for found in WRITTEN_OUT.finditer(clause):
        yield from names.tokens(clause[at : found.start()])
        if found["GAME"]:
            yield from (Token("GAME", number.upper()) for number in re.findall(r"\w+-\w+-\d|\d+", found[0]))
        else:
            yield Token(found.lastgroup or "", found[0])
        at = found.end()
    yield from names.tokens(clause[at:])


class _Names:
    """Finds players and teams as people name them: in full or by surname, and in any case."""

    def __init__(self, directory: Directory, own_teams: Collection[str], sentence: str) -> None:
        self.directory, self.own_teams = directory, own_teams
        self.teams = {team.code for team in directory.teams_in(sentence)}
        self.own_team = next(iter(own_teams), None)
        self.sought_in = FREE_AGENT if re.search(r"(?i)available|free", sentence) else self.own_team

    def tokens(self, text: str) -> Iterator[Token]:
        words = words_of(POSSESSIVE.sub(r"\1", text))
        teams = {m.start: m for m in self.directory.mentions(words) if len(m.teams) == 1 and m.teams <= self.teams}
        at = 0
        while at < len(words):
            word, end = words[at].lower(), at + 1
            players = ((stop, self._player(words, at, stop)) for stop in range(min(at + 4, len(words)), at, -1))
            stop, player = next((each for each in players if each[1]), (end, None))
            if player and (player.is_whole_name or at not in teams):
                token, end = player, stop
            elif at in teams:
                code, end = min(teams[at].teams), teams[at].end
                token = Token("US" if code in self.own_teams else "TEAM", code)
            else:
                token = Token(NUMBERS.get(word, word))
            if OF_A_CLAIM.fullmatch(word) or OF_A_RELEASE.fullmatch(word):
                self.sought_in = FREE_AGENT if OF_A_CLAIM.fullmatch(word) else self.own_team
            yield token
            at = end

    def _player(self, words: list[str], start: int, stop: int) -> Token | None:
        typed, text = words[start:stop], " ".join(words[start:stop])
        if (whole := self.directory.players_in(text)) and len(words_of(whole[0].name)) == len(typed):
            player = next((each for each in whole if each.team == self.sought_in), whole[0])
            return replace(token_for(player, self.own_teams), is_whole_name=True)
        stands_out = start > 0 and len(typed) == 1 and text.istitle()
        is_a_word = any(word.lower() in COMMON for word in typed) and not stands_out
        is_addressed = start > 0 and words[start - 1].lower() in GREETINGS
        is_a_title = words[stop : stop + 1] == ["of"] and stands_out and "fame" in "".join(words[stop:]).lower()
        if is_a_word or is_addressed or is_a_title or len(typed[-1]) < 3 or typed[0] in ("a", "I", "i", "is", "to"):
            return None
        for name in dict.fromkeys((text, text.removesuffix("s"))):  # "Birchs", with no apostrophe
            fits = self.directory.fits(name, self.sought_in, typed=True)
            if fits := [player for player in fits if player.team in self.teams] or fits:
                token = token_for(fits[0], self.own_teams)
                return token if len(fits) == 1 else replace(token, value=name)  # the command then asks which
        return None
