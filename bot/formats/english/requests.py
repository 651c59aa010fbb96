"""Claims and releases in plain English. Whatever is not plain is doubtful, and is asked about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.formats.english import doubt, sentences
from bot.formats.names import Directory
from bot.league.model import FREE_AGENT, Player, Team
from bot.phrases import fold

LONGEST_TEXT = 5000
CLAIM = r"sign(?:s|ing)?|claim(?:s|ing)?|pick(?:s|ing)?(?: up)?|add(?:s|ing)?|grab(?:s|bing)?|take"
RELEASE = r"releas(?:e|es|ed|ing)|drop(?:s|ping)?|waiv(?:e|es|ed|ing)|cut(?:s|ting)?"
CANCEL = r"(?:cancel|withdraw)(?: (?:my|our|the) (?:claim|release|request|signing))?"
ACTION = re.compile(rf"\b(?:(?P<cancel>{CANCEL})|(?P<sign>{CLAIM})|(?P<release>{RELEASE}))\b")
SURE_VERB = re.compile(
    rf"\b(?:(?P<cancel>{CANCEL})|(?P<sign>signs?|claims?|picks? up)|(?P<release>releases?|waives?))\b", re.I
)
NAME_AT_END = re.compile(r"(?<!\S)[A-ZÀ-Þ][\w.'’-]*(?: (?:[a-z]{2,3} )?[A-ZÀ-Þ][\w.'’-]*){0,2}(?=(?: please)?$)")
NO_NAME = frozenset({"i", "id", "thanks", "thank you", "please", "cheers", "fa", "d", "c", "g", "lw", "rw"})
ANY_ACTION = re.compile(rf"\b(?:{CLAIM}|{RELEASE}|want|signed|free agent|withdraw|cancel)\b", re.I)
# Words that may stand between the verb and the names without changing what is asked.
FILLER = re.compile(
    r"(?: (?:and|also|both|the|a|on|for|of|to|in|free|agents?|fa|veteran|rookie|following|players?|"
    r"defen[cs]eman|defen[cs]emen|goalie|goaltender|forwards?|winger|left|right|wing|cent(?:er|re)|c|lw|rw|d|g|@))*"
)
HEDGE = re.compile(
    r"\b(?:not|no|never|dont|wont|cant|cannot|didnt|doesnt|wouldnt|shouldnt|isnt|havent|if|unless|whether|maybe|might|"
    r"perhaps|may|think|thinking|consider|considering|should|wonder|wondering|or|instead|rather|"
    r"forget|was|were|had|did|tried|almost|last (?:year|season)|next (?:year|season|biweek|month)|later|"
    r"someone|somebody|anyone|who|why|how|when|before|until|otherwise|else|wish|heard|hear|they|you will|lol|joking|"
    r"kidding|against|mistake|regret|probably|tempted|off|out)\b"
)
# All that may stand before the verb of a plain request, besides the writer's own team.
ASKING_WORDS = """i id im ill ive we wed well were weve am are is would will like likes love want wants need have has
decided to go going ahead and so also just now hereby officially please let lets me us my our team the do put
puts in a make submit place request hi hello hey ok okay yes then gonna wanna"""
ASKING = frozenset(ASKING_WORDS.split())
POLITE_QUESTION = re.compile(r"\b(?:(?:can|could|may) (?:i|we)|(?:can|could|would) (?:you|u))(?: please)?\b")
NOBODY = re.compile(r"(?:\w+day|[A-Z]{1,2}|biweek|week|game|newsletter|sign|claim|release|pick|drop|add)\b", re.I)
FOR_SOMEBODY = re.compile(r"\b(?:for|to|onto|on behalf of) (?:the )?([A-ZÀ-Þ][\w.'’-]*(?: [A-ZÀ-Þ][\w.'’-]*){0,2})")


@dataclass(frozen=True)
class Wish:
    action: str  # sign, release or cancel
    name: str  # the roster's spelling, if it is a player's full name
    plain: bool
    sentence: str
    team: str | None = None  # another than the writer's, if he asks for one


def wishes(text: str, directory: Directory, team: str) -> list[Wish]:
    """What an owner of `team` seems to ask for. Each name is listed once, and any doubt about it stands."""
    found: dict[str, Wish] = {}
    text = text[:LONGEST_TEXT]
    for sentence in sentences.split(text) if ANY_ACTION.search(text) else ():
        for wish in _wishes_in(" ".join(sentence.split()), directory, team):
            if wish.name not in found or not wish.plain or wish.action == "cancel":
                found[wish.name] = wish
    return list(found.values())


def _wishes_in(sentence: str, directory: Directory, team: str) -> list[Wish]:
    if not ANY_ACTION.search(sentence):
        return []
    players = directory.players_in(sentence)
    words = f" {fold(sentence)} "
    others = [other.code for other in directory.teams_in(sentence) if other.code != team]
    is_request = _is_request(sentence, players, directory.teams[team]) and not _is_for_another(
        sentence, directory, team
    )
    found = [Wish(action, name, True, sentence) for action, name in _other_names(sentence, directory) if is_request]
    names = [*(player.name for player in players), *(wish.name for wish in found)]
    for player in players:
        before = words[: words.find(f" {fold(player.name)} ")]
        for name in names:
            before = before.replace(f" {fold(name)}", " @")
        verb = next(reversed(list(ACTION.finditer(before))), None)
        is_object = verb is not None and FILLER.fullmatch(before[verb.end() :]) is not None
        said = verb.lastgroup if verb and is_object else None
        possible = {FREE_AGENT: "sign", team: "release"}.get(player.team)
        if verb and said and is_request and (said in (possible, "cancel") or SURE_VERB.match(verb[0])):
            found.append(Wish(said, player.name, True, sentence))  # if it cannot be done, the command says why
        elif possible == "sign" or (possible and (said == possible or re.search(r"\b(?:releas|waiv)", words))):
            found.append(Wish("cancel" if said == "cancel" else possible, player.name, False, sentence))
    return [replace(wish, team=others[0]) if len(others) == 1 and not wish.plain else wish for wish in found]


def _is_for_another(sentence: str, directory: Directory, team: str) -> bool:
    """As in "for Boston" or "for Bob", but not "for Tuesday" or "for Lou Birch"."""
    words = fold(sentence)
    if "behalf" in words and team not in (named.code for named in directory.teams_in(sentence)):
        return True
    lower_case = (directory.teams_called(name) for name in re.findall(r"\b(?:for|to) (?=(?:the )?(\w+))", words))
    capitals = (name.rstrip(".").removesuffix("'s") for name in FOR_SOMEBODY.findall(sentence))
    return any(teams and team not in teams for teams in lower_case) or any(
        team not in (named.code for named in directory.teams_in(name))
        and not (directory.fits(name, team, typed=True) or NOBODY.match(name))
        for name in capitals
    )


def _other_names(sentence: str, directory: Directory) -> Iterator[tuple[str, str]]:
    """Surnames and misspellings after a verb that leaves no doubt, so that no part of a request is passed over."""
    verbs = list(SURE_VERB.finditer(sentence))
    for verb, end in zip(verbs, [*(later.start() for later in verbs[1:]), len(sentence)], strict=False):
        names = re.split(r" (?:to|from|as|at|for (?!\w*[A-Z]))", sentence[verb.end() : end])[0]
        names = names if " and " in names else names.split(",")[0]
        for piece in re.split(r",| and | & ", names):
            name = NAME_AT_END.search(piece.rstrip(" .!?;"))
            if (
                name
                and not directory.players_in(piece)
                and not directory.teams_in(piece)
                and fold(name[0]) not in NO_NAME
            ):
                yield verb.lastgroup or "", name[0]


def _is_request(sentence: str, players: list[Player], team: Team) -> bool:
    """Whether the writer speaks for his own team, here and now, with no "if" or "not"."""
    words = " , ".join(fold(clause) for clause in re.split(r"[,:]| - ", sentence))
    for player in players:
        words = words.replace(fold(player.name), "@")  # a player called May is no hedge
    if "?" in sentence and not POLITE_QUESTION.search(words):
        return False
    words = POLITE_QUESTION.sub("please", re.sub(r"\bwere (?=\w+ing\b)", "we are ", words))
    verb = ACTION.search(words)
    if not verb or HEDGE.search(words) or doubt.qualifies(words[verb.end() :]) or doubt.takes_back(words[verb.end() :]):
        return False
    own_names = fold(f"{team.name} {team.code}").split()
    lead_in = words[: verb.start()].rpartition(",")[2].split()
    return all(word in ASKING or word in own_names or word.removesuffix("s") in own_names for word in lead_in)
