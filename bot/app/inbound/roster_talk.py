"""Roster moves that no single cue gives: trades, corrections, second choices, and a free agent's bare name."""

import re
from dataclasses import replace

from bot.app.commands.verbs import written
from bot.app.inbound import cues
from bot.app.inbound.reading import Reading
from bot.formats.commands import Command
from bot.formats.english.scan import TEAMS, Scan, Token
from bot.messages.blocks import Offer

EXTRA = re.compile(
    r"\b(?:(?:an?|my|his|our|their) )?(?:(?:\d{4}(?:-\d\d)? )?(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth)"
    r"(?:[- ]round(?:er)?(?: draft)?(?: pick)?| pick)|(?:draft )?pick(?! up)|future considerations|cash)\b",
    re.I,
)
MOVE_OF = {"FREE": "SIGN", "OWN": "RELEASE"}


def for_the_right_team(reading: Reading, scan: Scan, found: list[Command]) -> list[Command]:
    """Make each claim for the team that the sentence names. An owner's for another team goes to the commissioner."""
    incoming, claims = reading.incoming, [each for each in found if each.verb == "SIGN" and not each.team]
    if not claims:
        return found
    is_for_another = scan.says("(?:for|to|onto|of) (?:the )?TEAM|^(?:the )?TEAM")
    if is_for_another and not incoming.from_commissioner:
        reading.remedies += remedies(reading, claims, scan.values("TEAM")[0])
        return [command for command in found if command not in claims]
    named = scan.values("TEAM") if is_for_another else scan.values("US") if len(incoming.teams) > 1 else []
    verb, team = reading.verb_for_a_claim, next(iter(named), "")
    reading.is_plain &= verb == "SIGN" or scan.says("^(?:for (?:US|TEAM) )?pick(?! up)") is not None  # a pick is final
    return [replace(each, verb=verb, team=team) if each in claims else each for each in found]


def remedies(reading: Reading, moves: list[Command], team: str = "") -> list[Offer]:
    """Return the moves as the commissioner would make them for the owner."""
    team = team or next(iter(reading.incoming.teams), "")
    made = [replace(move, team=move.team or team) for move in moves if team]
    return [Offer(f"{move.verb.title()} {move.words} for {move.team}", move.in_full) for move in made]


def free_agents_named(reading: Reading, scan: Scan) -> list[Command]:
    """Return a claim for each free agent named, which is the likeliest meaning in any language."""
    is_a_list = re.fullmatch(r"(?:(?:\d+|and|FREE|too|also|as well) ?)+", scan.shape)
    named = [player for player in scan.players if player.word == "FREE" and (player.is_whole_name or is_a_list)]
    if reading.incoming.items or cues.ONLY_TALK.search(scan.shape) or len(named) < len(scan.players):
        return []
    return [claim for player in named if reading.works(claim := written(f"SIGN {player.value}"))]


def correction(reading: Reading, scan: Scan) -> list[Command]:
    """Read "I meant Birch" or "*Birch" after a command, a no or a receipt, and "Change my claim from A to B"."""
    if not (scan.players and (scan.text.startswith("*") or cues.MEANS_ANOTHER.search(scan.shape))):
        return []
    earlier = [command.in_full for command in reading.changes[-1:]] or reading.declined
    if len(earlier) == 1 and (pair := _replacement(reading.scan(earlier[0]).players, scan)):
        reading.commands = [command for command in reading.commands if command not in reading.changes[-1:]]
        old, new = pair[0].value, pair[1].value
        return [written(re.sub(rf"(?i){re.escape(old)}|{re.escape(old.split()[-1])}", new, earlier[0], count=1))]
    waiting = reading.receipted or [p for p in scan.players if reading.works(written(f"CANCEL {p.value}"))]
    if (pair := _replacement(waiting, scan)) and pair[1].word in MOVE_OF:
        return [written(f"CANCEL {pair[0].value}"), written(f"{MOVE_OF[pair[1].word]} {pair[1].value}")]
    return []


def _replacement(earlier: list[Token], scan: Scan) -> tuple[Token, Token] | None:
    """Return an earlier player, and the one team-mate of his whom the sentence names in his place."""
    others = [player for player in scan.players if player.value not in {each.value for each in earlier}]
    pairs = [(old, new) for old in earlier for new in others if old.team == new.team]
    return pairs[0] if len(pairs) == 1 else None


def rank_the_claims(reading: Reading) -> None:
    """Make the mail's claims one ranked claim, if its looser words say that he wants only one player."""
    claims = [command for command in reading.commands if command.verb == "SIGN"]
    ranking = [scan for scan in reading.loose if cues.RANKS.search(scan.shape)]
    if not ranking or reading.remedies or any(claim.team for claim in claims):
        return
    named = [name for claim in claims for name in reading.scan(claim.rest).values("FREE")]
    for scan in ranking:
        ruled_out = next(scan.find(re.compile(r"\b(?:but not|and not|except|anyone but)\b")), slice(None))
        named += scan.part(scan.tokens[: ruled_out.start]).values("FREE")
    if len(set(named)) == 1:
        named = [player.value for player in reading.receipted if player.word == "FREE"] + named
    ranked = written("SIGN " + " OR ".join(dict.fromkeys(named)), " ".join(dict.fromkeys(s.text for s in ranking)))
    if len(set(named)) > 1 and (claims or not reading.commands) and reading.works(ranked):
        reading.commands = [command for command in reading.commands if command not in claims] + [ranked]
        reading.unread = [text for text in reading.unread if not any(scan.text in text for scan in ranking)]


def trade(reading: Reading, scan: Scan) -> list[Command]:
    """Find a trade in the sentence, or in the whole mail if its subject announces one."""
    mail = reading.incoming.mail
    is_announced = not mail.is_reply and "?" not in mail.topic and re.search(r"(?i)\b(?:trade|deal)", mail.topic)
    if not (is_announced or cues.TRADES.search(scan.shape)) or any(each.verb == "TRADE" for each in reading.commands):
        return []
    for text in (scan.text, reading.incoming.words[:600]):
        is_talk = cues.TRADE_TALK.search(reading.scan(f"{mail.topic} {text}").shape) or ("?" in text and mail.via_list)
        if not is_talk and (line := _trade_line(reading, text)) and reading.works(written(line)):
            return [written(line, " ".join(text.split())[:300])]
    return []


def _trade_line(reading: Reading, text: str) -> str | None:
    """Build a TRADE line. Each player goes from the team that has him, and a pick with the players beside it."""
    scan = reading.scan(text)
    sides = {player.team: [p.value for p in scan.players if p.team == player.team] for player in scan.players}
    if len(sides) == 1 and EXTRA.search(text):
        partners = [team for team in (*scan.values(*TEAMS), *reading.incoming.teams) if team not in sides]
        sides |= {team: [] for team in partners[:1]}
    if len(sides) != 2 or scan.values("FREE"):
        return None
    for part in re.split(r"(?i)\bfor\b|\n", text):
        beside = {player.team for player in reading.scan(part).players}
        givers = beside or {team for team, pieces in sides.items() if not pieces}
        if extras := EXTRA.findall(part):
            if len(givers) != 1 or not givers <= sides.keys():
                return None
            sides[givers.pop()] += extras
    return "TRADE " + " FOR ".join(f"{team}: {', '.join(pieces)}" for team, pieces in sides.items())
