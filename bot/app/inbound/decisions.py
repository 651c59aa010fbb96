"""The commissioner's decisions in his own words, as "Spokane forfeits game 2". Each is only ever proposed.

A cue word picks the command, and the teams, players, game and numbers in the sentence fill it in, in any order.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from bot.app.commands.verbs import VERBS
from bot.app.inbound.parsed_text import NO_REASON, ParsedText, proposal
from bot.app.services import deadlines
from bot.formats.commands import Command
from bot.formats.english import courtesy, doubt
from bot.formats.english.phrases import anywhere
from bot.formats.matching import games_named
from bot.formats.mentions import mentioned
from bot.league.model import Game, Player
from bot.phrases import fold
from bot.store import games, moves, rulings

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
CLAUSE_END = re.compile(
    r"[,;:](?!\d)| [-–—] | (?:because|since|so) | (?=for (?:the|that|an?|his|their|\w+ing) (?!game|next))", re.I
)
IS_UNDECIDED = anywhere(r"""
    not(?! \d), never, \w*(?:do|does|did|is|wo|ca|ould)nt, ^no (?!injury)\w+, no (?:need|reason), might
    may(?! \d), could(?! you), would(?! like| you), thinks?, thinking, says?, said, wants, ask(?:s|ed), whether
    last (?:year|season|time), dispute stands
""")
ONLY_GAMES = re.compile(r"(?i)(?:games?|and|[\d\W])+")
ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
TELLS = re.compile(
    r"(?i)(?:(?:please|and|also|can you) )*(?:tell (?:the )?|let (?:the )?(?=(?:\S+ ){1,3}know\b))(?P<rest>.+)"
)


@dataclass(frozen=True)
class Facts:
    parsed: ParsedText
    sentence: str
    clause: str  # the one with the cue
    teams: list[str]  # in the order in which he names them
    players: list[Player]
    game: Game | None
    reason: str

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{pattern})\b", fold(self.sentence))

    def count(self, unit: str, lead_in: str = "") -> int | None:
        """The clause's first number of those units, but for one that he rejects, as in "not 3 games"."""
        number = rf"(?<!game )(?<!not )(?<!instead of )(?<!from )(\d{{1,3}}|an?|another|{'|'.join(NUMBERS)})"
        if not (found := re.search(rf"\b{lead_in}{number}{unit}\b", fold(self.clause))):
            return None
        return int(found[1]) if found[1].isdigit() else NUMBERS.index(found[1]) if found[1] in NUMBERS else 1


def _forfeit(facts: Facts) -> str | None:
    before, verb, _ = facts.clause.partition(" forfeits")
    subject = mentioned(before, facts.parsed.directory).teams[-1:] if verb else []
    if subject and (several := re.search(r"(?i)\bgames ((?:\d+(?:,|,? and) )+\d+)", facts.sentence)):
        return "\n".join(f"FORFEIT {game} {subject[0]} {facts.reason}" for game in re.findall(r"\d+", several[1]))
    team = next(iter(subject or facts.teams), None)
    if not (facts.game and team and team in facts.game.teams):
        return None
    names_the_winner = facts.says(r"wins?|won|gets?|award\w*|give") or (
        len(facts.teams) == 1 and facts.says(r"forfeit\w*(?: game \w+)? to")
    )
    loser = facts.game.opponent(team) if names_the_winner and not subject else team
    return f"FORFEIT {facts.game.number} {loser} {facts.reason}"


def _suspend(facts: Facts) -> str | None:
    count = facts.count(" games?")
    named = facts.players if facts.says("each|both|apiece") else facts.players[:1]
    return "\n".join(f"SUSPEND {player.name} {count} {facts.reason}" for player in named) if count else None


def _dock(facts: Facts) -> str | None:
    count = facts.count(" (?:points?|pts?)")
    return f"DOCK {facts.teams[0]} {count} {facts.reason}" if len(facts.teams) == 1 and count else None


def _void(facts: Facts) -> str | None:
    return f"VOID game {facts.game.number} {facts.reason}" if facts.game else None


def _overrule(facts: Facts) -> str | None:
    counts = (facts.count("", lead_in="(?:make it|to) (?!an? )"), facts.count(" (?:games?|injury|is enough)"))
    length = next((count for count in counts if count is not None), None)
    game = facts.game or _game_that_hurt(facts)
    return f"OVERRULE game {game.number} {length}: {facts.sentence}" if game and length is not None else None


def _uphold(facts: Facts) -> str | None:
    game = facts.game or _game_that_hurt(facts)
    return f"UPHOLD game {game.number} {facts.sentence}" if game else None


def _game_that_hurt(facts: Facts) -> Game | None:
    db, named = facts.parsed.incoming.app.db, [player.id for player in facts.players]
    his = [
        each for status in ("disputed", "standing") for each in rulings.with_status(db, status) if each.player in named
    ]
    his = [each for each in his if not each.published] or his
    return games.by_play(db, his[0].play) if len(his) == 1 else None


def _deadline(facts: Facts) -> str | None:
    if facts.says("trade deadline|earlier|sooner|forward|up"):
        return None
    days, weeks = (facts.count(f" (?:more |extra )?{unit}s?") for unit in ("day", "week"))
    if days or weeks:
        return f"DEADLINE +{days or 7 * (weeks or 0)}"
    if not (named := re.search(r"(?i).*\b(?:to|until|till|now|new deadline is) (?:next )?([\w /-]+)", facts.sentence)):
        return None
    day = re.sub(r"(?i) (?:please|because|since|for|so)\b.*", "", named[1])
    if day.lower() in WEEKDAYS and (was := deadlines.next_deadline(facts.parsed.incoming.app)):
        day = str(was.date() + timedelta((WEEKDAYS.index(day.lower()) - was.weekday() - 1) % 7 + 1))
    return f"DEADLINE {day}"


def _result(facts: Facts) -> str | None:
    game, text = facts.game, re.sub(r"(?i)game #?\w+", "", facts.sentence)
    goals = [int(each) for each in re.findall(r"\b\d{1,2}\b", text)]
    if not (game and len(goals) == 2 and facts.teams and set(facts.teams) <= set(game.teams)):
        return None
    if facts.says("beat|won|wins?|defeated|lost(?= to| game| \\d)"):
        goals.sort(reverse=not facts.says("lost(?= to| game| \\d)"))
    visitor, home = goals if facts.teams[0] == game.visitor else goals[::-1]
    extra = " OT" if facts.says("ot|overtime") else " SO" if facts.says("shoot ?out") else ""
    return f"RESULT {game.number} {visitor}-{home}{extra}"


def _owner(facts: Facts) -> str | None:
    addresses = set(ADDRESS.findall(facts.sentence))
    adding = "ADD " if facts.says("add|second|also|co ?owner") else ""
    return f"OWNER {facts.teams[0]} {adding}{addresses.pop()}" if len(facts.teams) == len(addresses) == 1 else None


def _undo(facts: Facts) -> str | None:
    """The one waiting move that fits all that he names."""
    named = {player.id for player in facts.players}
    fitting = [
        move
        for move in moves.pending(facts.parsed.incoming.app.db)
        if facts.says(f"{move.kind}|signing" if move.kind == "claim" else move.kind)
        and set(facts.teams) <= move.teams
        and named <= {transfer.player for transfer in move.transfers}
    ]
    return f"UNDO {fitting[0].id}" if len(fitting) == 1 else None


CUES: tuple[tuple[re.Pattern[str], Callable[[Facts], str | None]], ...] = (
    (anywhere(r"forfeit\w*"), _forfeit),
    (anywhere(r"strike, undo, veto\w*, cancel, reject, remove, take out"), _undo),
    (anywhere(r"suspend\w*, suspension, ban(?:ned)?"), _suspend),
    (anywhere(r"dock\w*, deduct\w*, penali[sz]\w+, loses?, take, fined?"), _dock),
    (anywhere(r"void\w*, replay\w*, (?:throw|toss|wipe)\w* (?:\w+ ){0,2}out, scrap, play\w* (?:it )?again"), _void),
    (
        anywhere(r"overrul\w+, make (?:it|that), reduc\w+, shorten, lower, cut, change, be out, no injury, enough"),
        _overrule,
    ),
    (anywhere(r"stands?, denied, deny, reject\w*, dismiss\w*, (?:ruling|injury) (?:is )?upheld"), _uphold),
    (anywhere(r"deadline, extension, (?:everyone|everybody|them) (?:\w+ ){1,3}(?:days?|weeks?)"), _deadline),
    (anywhere(r"was, ended, finished, score, result, beat, won, lost, defeated, enter"), _result),
    (anywhere(r"(?:co)?owner, tak\w+ over, (?:new|second) (?:e ?mail|address)"), _owner),
)


def decision(parsed: ParsedText, sentence: str) -> list[Command] | None:
    incoming = parsed.incoming
    if incoming.items or not (incoming.from_commissioner or (incoming.from_an_official and incoming.token)):
        return None
    for lines in _readings(parsed, sentence):
        why = f"I have done nothing yet. The command below {VERBS[lines.split()[0]].help}"
        found = [proposal(line, sentence, why) for line in lines.splitlines()]
        if all(map(parsed.works, found)):
            return found
    return None


def _readings(parsed: ParsedText, sentence: str) -> Iterator[str]:
    """What he may mean, the likeliest first. A reading of several commands has one to a line."""
    if told := TELLS.fullmatch(sentence):
        yield "TELL " + re.sub(r"(?i)^((?:\S+ ){1,3}?)(?:know that|know|that) ", r"\1", told["rest"])
        return
    only_wonders = "?" in sentence and not re.match(r"(?i)(?:can|could|would) you", sentence)
    if only_wonders or doubt.is_conditional(sentence) or doubt.UNSURE.search(fold(sentence)):
        return
    first, _, rest = sentence.partition(" ")
    verb = VERBS.get(first.rstrip(":").upper())
    if verb and verb.capitals_only and not verb.takes_text and verb.fits(rest):
        yield f"{verb.name} {rest}".strip()
    clauses = [clause.strip() for clause in CLAUSE_END.split(sentence)]
    for cue, worded in CUES:
        clause = next((each for each in clauses if cue.search(fold(each))), None)
        if clause and not IS_UNDECIDED.search(fold(clause)):
            others = [each for each in clauses if each != clause]
            if line := worded(_facts(parsed, sentence, clause, others)):
                yield line


def _facts(parsed: ParsedText, sentence: str, clause: str, others: list[str]) -> Facts:
    """The clause with the cue names whom it is about, and the others give the reason."""
    directory, incoming = parsed.directory, parsed.incoming
    near, far = (mentioned(ADDRESS.sub("", text), directory) for text in (clause, sentence))
    teams = near.teams or far.teams
    fits = (directory.fits(name, typed=True) for name in near.players or far.players)
    schedule = games.all_games(incoming.app.db)
    named = games_named(sentence, schedule) or ([incoming.game] if incoming.game else [])
    meetings = (game for game in schedule if set(game.teams) == set(far.teams) and incoming.app.is_open(game))
    found = named or list(meetings)
    reasons = [each for each in others if len(each.split()) > 1 and not courtesy.is_courtesy(each)]
    reason = ", ".join(each for each in reasons if not ONLY_GAMES.fullmatch(each)) or NO_REASON
    players = [each[0] for each in fits if len(each) == 1]
    return Facts(parsed, sentence, clause, teams, players, found[0] if len(found) == 1 else None, reason)
