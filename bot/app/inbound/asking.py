"""Questions in plain words, answered with the look-up that fits."""

import re
from dataclasses import dataclass

from bot.app.inbound.parsed_text import ParsedText, order
from bot.formats import question_words as cues
from bot.formats.commands import Command
from bot.formats.matching import games_named
from bot.formats.mentions import mentioned
from bot.formats.position_words import positions_in
from bot.league.model import FREE_AGENT
from bot.phrases import fold
from bot.store import games, rulings

MOST_NAMED = 4
SUBJECT_NAME = re.compile(r"\b(?i:is|can|does|has|about) ((?:[A-Z][\w.'-]+ ?){1,3})")


@dataclass(frozen=True)
class Asked:
    words: str  # folded
    players: str  # with commas between them
    teams: list[str]  # other than the asker's
    games: list[str]

    def says(self, cue: re.Pattern[str] | str) -> bool:
        return re.search(cue, self.words) is not None

    @property
    def occasion(self) -> str:
        return f"game {self.games[0]}" if self.games else f"vs {self.teams[0]}" if self.teams else ""


def availability(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """ "Is Ashby still a free agent?" comes before the readers of claims, as it is none."""
    words = fold(sentence)
    is_open_question = re.match(rf"{cues.LEAD_IN}(?:who|which|what)", words)
    if not cues.FREE_AGENTS.search(words) or (cues.A_MOVE.search(words) and not is_open_question):
        return None
    return question(parsed, sentence) if _is_a_question(sentence) else None


def question(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """What a look-up may not have settled goes to the commissioner as well."""
    is_a_request = cues.REQUESTS.search(fold(sentence)) or _is_a_heading(parsed, sentence)
    if not (_is_a_question(sentence) or is_a_request):
        return None
    asked = _read(parsed, sentence)
    lines = _look_ups(parsed, asked)
    may_be_a_grievance = parsed.incoming.game and asked.players and _is_a_question(sentence)
    if not lines or asked.says(cues.IS_FOR_A_PERSON) or lines == ["HELP"] or may_be_a_grievance:
        if parsed.incoming.items or parsed.is_undecided or not _is_a_question(sentence):
            return None  # a remark beside a boxscore, or a request that is for a person
        if lines := lines or _whatever_it_names(asked):
            parsed.unread[parsed.place] = sentence
    return [order(line.strip(), sentence) for line in lines] or None


def _is_a_question(sentence: str) -> bool:
    return "?" in sentence or cues.OPENS_A_QUESTION.match(fold(sentence)) is not None


def _is_a_heading(parsed: ParsedText, sentence: str) -> bool:
    """A topic and nothing else, as in "Free agent goalies" or "Boston roster"."""
    incoming = parsed.incoming
    if len(parsed.said) > 2 or incoming.items or incoming.mail.is_reply or not cues.HEADING.search(fold(sentence)):
        return False
    rest = cues.HEADING_FILLER.sub("", cues.HEADING.sub("", fold(sentence))).strip()
    return not rest or bool(parsed.directory.teams_called(rest) or (len(rest.split()) <= 2 and positions_in(rest)))


def _read(parsed: ParsedText, sentence: str) -> Asked:
    directory, incoming, words = parsed.directory, parsed.incoming, fold(sentence)
    first_in = FREE_AGENT if cues.AVAILABLE.search(words) else next(iter(incoming.teams), None)
    names, teams = mentioned(sentence, directory, first_in)
    if not names and re.search(r"\b(?:he|hes|him|his)\b", words):
        names = parsed.who_he_is(first_in) or _hurt_by_the_ruling(parsed)
    players = [player for name in names for player in directory.fits(name, first_in, typed=True)][:MOST_NAMED]
    names = [player.name for player in players] or _doubtful_name(parsed, sentence)
    teams = [] if names and not players and directory.teams_in(names[0]) else teams
    numbers = [game.number for game in games_named(sentence, games.all_games(incoming.app.db))]
    others = [team for team in teams if team not in (*incoming.teams, *(player.team for player in players))]
    return Asked(words, ", ".join(names), others, numbers[:MOST_NAMED])


def _hurt_by_the_ruling(parsed: ParsedText) -> list[str]:
    game, players = parsed.incoming.game, parsed.directory.players
    ruling = rulings.current(parsed.incoming.app.db, game.play) if game else None
    return [players[ruling.player].name] if ruling and ruling.player in players else []


def _doubtful_name(parsed: ParsedText, sentence: str) -> list[str]:
    """In "Is X hurt?", X is a player, even if it is misspelt or is also a city."""
    directory, found = parsed.directory, SUBJECT_NAME.search(sentence)
    if not found or not cues.MAY_PLAY.search(fold(sentence)) and not cues.AVAILABLE.search(fold(sentence)):
        return []
    name = found[1].strip()
    if directory.teams_in(name):
        is_hurt = re.match(r"\s*(?:hurt|injured|healthy|available|out)\b", sentence[found.end() :])
        return [name] if is_hurt and directory.fits(name, typed=True) else []
    return [name] if directory.suggest(name) else []


def _whatever_it_names(asked: Asked) -> list[str]:
    if asked.players:
        return [f"PLAYER {asked.players}"]
    return [f"GAME {number}" for number in asked.games] or [f"STATUS {team}" for team in asked.teams[:1]]


def _look_ups(parsed: ParsedText, asked: Asked) -> list[str]:
    """Empty where the question is none that a look-up answers."""
    incoming, length = parsed.incoming, len(asked.words.split())
    if asked.players:
        is_answered = asked.says(cues.ABOUT_A_PLAYER) or length <= 3
        return [f"PLAYER {asked.players} {asked.occasion}"] if is_answered else []
    if incoming.from_commissioner and not (asked.teams or asked.games):
        if asked.says(cues.THE_DRAFT):
            return ["DRAFT"]
        if asked.says(cues.WHAT_IS_OWED):
            return ["STATUS"]
    if asked.says(cues.LEAGUE_WIDE) and not (asked.teams or asked.games):
        return ["NEWSLETTER"]
    if asked.says(cues.LINES) and asked.says(cues.WANTS_LINES) and incoming.teams and not incoming.items:
        if asked.teams and not asked.says(rf"{cues.AGAINST.pattern}|\b(?:my|our|for|at|in)\b"):
            return [f"ROSTER {asked.teams[0]}"]  # another team's lines are its secret
        return ["HELP"] if asked.says(r"\b(?:how|where) do i send") else [f"LINES {asked.occasion}"]
    if asked.says(cues.HOW_TO) and not asked.says(r"standings?|schedule|free agents|roster|league files"):
        return ["HELP"]
    if asked.says(cues.MANAGER):
        return _about_a_manager(asked) if asked.says(cues.HAS_ARRIVED) and not incoming.items else []
    if asked.games:
        return _whatever_it_names(asked) if asked.says(cues.ABOUT_A_GAME) or length <= 5 else []
    if asked.says(cues.HOW_IT_ENDED) and (played := _last_meeting(parsed, asked.teams)):
        return [f"GAME {played}"]
    if asked.says(cues.FREE_AGENTS) and not asked.teams and not asked.says(r"\b(?:my|our)\b|to (?:play|dress)"):
        return [f"AGENTS {'/'.join(sorted(positions_in(asked.words)))}"]
    return _by_topic(parsed, asked)


def _last_meeting(parsed: ParsedText, teams: list[str]) -> str | None:
    """The last played game of those teams. Where he names only one, a game of his own with it comes first."""
    incoming = parsed.incoming
    named = set(teams or incoming.teams[:1])
    played = [game for game in games.all_games(incoming.app.db) if game.played and named and named <= set(game.teams)]
    own = [game for game in played if not set(game.teams).isdisjoint(incoming.teams)]
    return (own or played)[-1].number if played else None


def _about_a_manager(asked: Asked) -> list[str]:
    """The schedule, and a game's look-up, say whose managers are in."""
    is_his_own = asked.says(r"\b(?:my|our)\b (?:computer )?(?:manager|cm)|\bi (?:need to |have to )?sen[dt]\b")
    if is_his_own or not asked.occasion:
        return [f"GAME {asked.games[0]}" if asked.games else "SCHEDULE"]
    return [f"MANAGER {(asked.games or asked.teams)[0]}"]


def _by_topic(parsed: ParsedText, asked: Asked) -> list[str]:
    verbs = [verb for verb, topic in cues.TOPICS.items() if asked.says(rf"\b(?:{topic})\b")]
    if asked.says(r"\bwhens?\b") and "NEWSLETTER" in verbs:
        verbs.remove("NEWSLETTER")
    verbs = verbs if " and " in asked.words else verbs[:1] or (["STATUS"] if asked.says(cues.AVAILABLE) else [])
    meeting = f"GAME {asked.occasion}"
    is_about_a_meeting = verbs in (["STATUS"], ["SCHEDULE"]) and asked.teams and asked.says(cues.AGAINST)
    if is_about_a_meeting and parsed.works(order(meeting, "")):
        return [meeting]
    number = re.search(r"newsletter (?:no |number )?(\d+)", asked.words)
    subjects = {"NEWSLETTER": number[1] if number else "", "STANDINGS": "", "FILES": ""}
    return [f"{verb} {subjects.get(verb, ''.join(asked.teams[:1]))}" for verb in verbs]
