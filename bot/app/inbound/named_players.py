"""Roster moves in loose words. Whose a player is tells which move is meant: only a free agent can be claimed.

A lone surname may be an ordinary word as well, and "him" may be anybody, so every move here is only proposed.
"""

import re
from collections.abc import Iterator

from bot.app.commands.verbs import VERBS
from bot.app.inbound import reply_context, requests
from bot.app.inbound.parsed_text import ParsedText, proposal
from bot.formats import statements
from bot.formats.commands import Command
from bot.formats.english import Wish, wishes
from bot.formats.english.phrases import anywhere
from bot.formats.english.requests import RELEASE
from bot.formats.mentions import spelled_out
from bot.league.model import FREE_AGENT, Player
from bot.phrases import fold
from bot.store import moves

# In the folded clause that these are matched against, xx is the player, and yy any other.
THE = r"(?:(?:that|the|damn|old|both|free agents?|goalie|defen[cs]eman|winger|cent(?:er|re)|yy(?: and)?) )*"
WANTS_HIM = anywhere(rf"""
    (?:take|add|grab|want|need|sign|claim|pick up|(?:me|us) down for|(?:give|get) me|gimme|dibs on) {THE}xx
    (?:bid (?:on|for)|claim (?:on|for)|(?:i|we|ill) (?:get|have)|(?:id|would) (?:like|love)|bring in|go with) {THE}xx
    (?:first|1st|top) choice (?:is |would be )?xx, xx (?:is|as) my (?:first|1st|top) choice
    swap yy (?:for|with) xx, ^(?:out yy )?in xx
""")
LETS_HIM_GO = anywhere(rf"""
    (?:{RELEASE}|rid of|dump\w*|ditch\w*|part\w* with) {THE}xx(?! (?:a|some|to (?:the|my)|from (?:my |the )?line\w*)\b)
    xx (?:\w+ )?(?:on|to|through) waivers, let\w* xx go, xx (?:can go$|is (?:cut|released|waived))
""")
MAKES_ROOM = anywhere("swap xx (?:for|with) yy, out xx")
WANTS_HIM_NO_MORE = anywhere(r"""
    (?:dont|do not|no longer|wont) (?:want|need|sign|claim) xx, changed my mind (?:about|on) xx, (?:me|name) off xx
    (?:forget(?: about)?|never ?mind(?: on| about)?|scratch) xx
    (?:pull|drop|remove|take back|scrap) (?:my|the|our) (?:claim|bid) (?:on|for) xx
""")
MEANS_ANOTHER = anywhere(r"meant?, instead, make (?:it|that), should (?:be|have been), change, switch")
ONE_MORE = anywhere("too, also, as well, ^and, ^plus")
IS_ONLY_TALK = anywhere(r"""
    ^(?:did|does|do|who|why|when|how|what|is|should|poor), he, they, tried, last (?:year|season|time), wish
""")
LONGEST_HINT = 5  # words


def _each_player(parsed: ParsedText, sentence: str, team: str) -> Iterator[tuple[Player, str]]:
    """Each of that team's players who is spoken of, with the folded words of his clause."""
    directory, text = parsed.directory, spelled_out(sentence, parsed.directory, team)
    speaks_of_him = re.search(r"(?i)\bhim\b", text) and not (directory.players_in(text) or parsed.incoming.game)
    if speaks_of_him and len(names := parsed.who_he_is(team)) == 1:
        text = re.sub(r"(?i)\bhim\b", lambda _: names[0], text)
    for clause in re.split(r"[,;]| - | so | but ", text):
        players = directory.players_in(clause)
        for player in (each for each in players if each.team == team):
            words = fold(clause)
            for each in players:
                words = re.sub(rf"\b{fold(each.name)}\b", "xx" if each == player else "yy", words)
            yield player, words


def _is_waiting(parsed: ParsedText, player: Player) -> bool:
    """Whether he has claimed or released him already."""
    own = (move for move in moves.pending(parsed.incoming.app.db) if move.team in parsed.incoming.teams)
    return any(move.kind in ("claim", "release") and move.player == player.id for move in own)


def unwanted_claim(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """As "I don't want Ashby any more", where he has claimed him."""
    if not parsed.incoming.teams or parsed.incoming.items or parsed.commands:
        return None
    named = [player for player, words in _each_player(parsed, sentence, FREE_AGENT) if WANTS_HIM_NO_MORE.search(words)]
    return [proposal(f"CANCEL {player.name}", sentence) for player in named if _is_waiting(parsed, player)] or None


def another_player(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """As "Sorry, I meant Birch" or "And Birch too" under a receipt, and "Change my claim from Ashby to Birch"."""
    words, directory, teams = fold(sentence), parsed.directory, parsed.incoming.teams
    is_instead = MEANS_ANOTHER.search(words)
    if not (teams and (is_instead or ONE_MORE.search(words))) or statements.commands_in(parsed.said):
        return None
    if IS_ONLY_TALK.search(words) or re.search(r"\b(?:but|if)\b", words):
        return None
    earlier = reply_context.receipted(parsed)
    home = earlier[0].team if earlier else FREE_AGENT
    named = directory.players_in(spelled_out(sentence, directory, home))
    earlier = earlier or [player for player in named if is_instead and _is_waiting(parsed, player)]
    others = [player for player in named if player not in earlier]
    if parsed.commands or len(earlier) != 1 or [player.team for player in others] != [home]:
        return None
    if any(wish.plain for wish in wishes(sentence, directory, teams[0])) and not is_instead:
        return None  # it stands by itself
    lines = [f"CANCEL {earlier[0].name}"] if is_instead else []
    lines.append(f"{'SIGN' if home == FREE_AGENT else 'RELEASE'} {others[0].name}")
    found = [proposal(line, sentence) for line in lines]
    return found if all(map(parsed.works, found)) else None


def move_in_other_words(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """As "Put Birch on waivers" or "I'll take him"."""
    incoming = parsed.incoming
    if len(incoming.teams) != 1 or incoming.items or parsed.is_undecided:
        return None

    def asked(team: str, cue: re.Pattern[str]) -> list[Player]:
        found = ((player, words, cue.search(words)) for player, words in _each_player(parsed, sentence, team))
        return [player for player, words, at in found if at and not _is_only_talk(words[: at.end()])]

    claims = asked(FREE_AGENT, WANTS_HIM)
    releases = asked(incoming.teams[0], LETS_HIM_GO) + (asked(incoming.teams[0], MAKES_ROOM) if claims else [])
    taken = fold(" ".join(each.rest for each in parsed.commands if VERBS[each.verb].changes)).split()
    return _proposed(parsed, sentence, [p for p in releases + claims if fold(p.name).split()[-1] not in taken])


def free_agent_named(parsed: ParsedText, sentence: str) -> list[Command] | None:
    """In whatever words or language, a mail about nothing but one free agent is most likely a claim."""
    incoming, directory = parsed.incoming, parsed.directory
    if incoming.items or parsed.commands or statements.commands_in(parsed.said) or len(incoming.teams) != 1:
        return None
    is_a_hint = len(sentence.split()) <= LONGEST_HINT and not (parsed.unread or _is_only_talk(fold(sentence)))
    named = directory.players_in(spelled_out(sentence, directory, FREE_AGENT) if is_a_hint else sentence)
    if requests.REFUSES.search(sentence) or [player.team for player in named] != [FREE_AGENT]:
        return None
    return _proposed(parsed, sentence, named)


def _is_only_talk(words: str) -> bool:
    return bool(requests.REFUSES.search(words) or IS_ONLY_TALK.search(words))


def _proposed(parsed: ParsedText, sentence: str, players: list[Player]) -> list[Command] | None:
    team = parsed.incoming.teams[0]
    other = next((each.code for each in parsed.directory.teams_in(sentence) if each.code != team), None)
    wanted = (
        Wish("sign" if player.team == FREE_AGENT else "release", player.name, False, sentence, other)
        for player in dict.fromkeys(players)
        if not _is_waiting(parsed, player)
    )
    return [command for wish in wanted if (command := requests.command_for(parsed, wish, team))] or None
