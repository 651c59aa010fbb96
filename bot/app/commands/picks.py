"""PICK and PICKS: the entry draft."""

import re
from dataclasses import replace

from bot.app import wording
from bot.app.commands.arguments import ELSE, RankedPlayers
from bot.app.commands.call import Call
from bot.app.commands.parsing import Cursor, Malformed
from bot.app.core import App
from bot.app.services import pick_clock, picks, roster_limit
from bot.errors import Refusal
from bot.formats.commands import NAME
from bot.formats.names import Directory
from bot.league.model import FREE_AGENT, Player
from bot.phrases import listed, plural
from bot.store import moves, teams
from bot.store import picks as stored

RANK = re.compile(r"(?:^|(?<=\s))(?:#?\d+[.):]?|[-*•])(?=[\s;]|$)")
COPIED_WITH_A_NAME = re.compile(r"\((?:[CDG]|[LR][WD]|/)+\)|\[\d+\+\d+\]")  # (C/LW) and [74+2]
NOBODY = re.compile(r"no ?(?:body|one)|none|pass", re.I)


class WishList(RankedPlayers):
    """The words after PICK. The handler reads the names, against the pool as it was when the draft opened."""

    # "Pick up Flinn" is a claim, and a wrapped line of the bot's may start "pick 3 (round 1)" or "pick in the draft".
    pattern = rf"(?!(?:up|in|of|from|to|for|is|and)\b|\d+\s*\()(?:{NAME}|[^?]*(?:[,;]|\bor\b)[^?]*)"

    def read(self, at: Cursor) -> str:
        return at.take_words()


def open_or_close(call: Call, action: str, rounds: int | None) -> str:
    app = call.app
    if (action == "CLOSE") != (rounds is None):
        raise Malformed
    if rounds is None:
        if not (picks.are_open(app) or picks.claims_must_wait(app)):
            raise Refusal("No entry draft is open or awaited.")
        pick_clock.end(app, late_picks=False)
        return "The entry draft is closed, and claims are taken again."
    order, draws = pick_clock.begin(app, rounds)
    news = f"The entry draft is open, for {plural(rounds, 'round')}, in this order: {', '.join(order)}."
    return " ".join([news, *draws, "Every owner has been told.", *_remarks_on_opening(app, rounds)])


def _remarks_on_opening(app: App, rounds: int) -> list[str]:
    unranked = [team for team, percentage in teams.previous_percentages(app.db).items() if percentage is None]
    beyond = sorted({pick[1] for pick in picks.holders(app) if pick[0] == app.db.season and pick[1] > rounds})
    has_claims = any(move.kind == "claim" for move in moves.pending(app.db))
    return [
        *([f"These teams pick first, having no percentage from last season: {listed(unranked)}."] if unranked else []),
        *([f"Traded picks of round {listed(beyond)} are lost, as the draft is shorter."] if beyond else []),
        *(["Claims that were made earlier wait until it ends."] if has_claims else []),
    ]


def pick(call: Call, words: str) -> str:
    """Save the team's list, and pick from it. The answer's first line goes into the history, so it shows no list."""
    app, team = call.app, call.team
    if not picks.are_open(app):
        raise Refusal("No entry draft is open, so nobody can be picked. To claim a free agent, send SIGN and his name.")
    if not any(pick.team == team for pick in picks.still_to_make(app)):
        raise Refusal(f"{team} has no pick left in this draft.")
    if not words:
        return "\n".join(["Nothing has changed.", *_standing(app, team)])
    if "?" in words:
        raise Refusal("A pick is final, so no question can make one. If you are sure, leave out the question mark.")
    if NOBODY.fullmatch(words):
        return _decline(call, team)
    if call.incoming and any(a.failed and a.line.upper().startswith("PICK") for a in call.incoming.answers):
        raise Refusal("A PICK above this one failed, and may have been your first choice. Please send the list again.")
    if not _parts(words):
        raise Malformed
    wanted, gone = _read_list(app, words)
    mail = call.mail_id
    above = stored.wish_list(app.db, team, mail) if mail else []  # one name to a line is one list
    stored.save_wish_list(app.db, team, list(dict.fromkeys([*above, *(player.id for player in wanted)])), mail)
    made = _advance(call, team) or f"{team}'s list is in. Nobody else is shown it."
    return "\n".join([made, *(f"Left out: {why}" for why in gone), *_standing(app, team)])


def _advance(call: Call, team: str) -> str:
    """Make the picks that can now be made, and say which ones this team got."""
    app = call.app
    waiting = {pick.number for pick in picks.still_to_make(app) if pick.team == team}
    pick_clock.advance(app, answering=team if team in app.teams_of(call.sender) else None)
    made = [picks.describe(app, pick) for pick in picks.board(app) if pick.number in waiting and pick.player]
    return " ".join([*made, "That is official now."]) if made else ""


def _decline(call: Call, team: str) -> str:
    app, turn = call.app, picks.on_the_clock(call.app)
    stored.save_wish_list(app.db, team, [])
    if not turn or turn.team != team:
        return f"{team} now has no list, and will be mailed when its turn comes."
    stored.mark_passed(app.db, turn)
    _advance(call, team)
    return "\n".join([f"{team} passes on {picks.label(app, turn)}.", *_standing(app, team)])


def _read_list(app: App, text: str) -> tuple[list[Player], list[str]]:
    """Return the free players, and why the others are not. One wrong name refuses all, or a later choice might win."""
    drafted = {pick.player: pick for pick in picks.board(app) if pick.player}
    now = app.directory()
    # Use the pool as it opened, so that a drafted player's surname never comes to mean his namesake.
    as_opened = (
        replace(player, team=FREE_AGENT) if player.id in drafted else player for player in now.players.values()
    )
    pool = Directory(now.teams.values(), as_opened, now.aliases)
    named = list(dict.fromkeys(player for part in _parts(text) for player in _players(pool, part)))
    if owned := [player for player in named if player.team != FREE_AGENT]:
        raise Refusal(f"Nothing has changed. {owned[0].name} is no free agent: he is with {owned[0].team}.")
    gone = [f"{p.name} is taken. {picks.describe(app, drafted[p.id])}" for p in named if p.id in drafted]
    if len(gone) == len(named):
        raise Refusal(" ".join(["Nothing has changed.", *gone]))
    return [player for player in named if player.id not in drafted], gone


def _parts(text: str) -> list[str]:
    text = COPIED_WITH_A_NAME.sub(" ", text)
    parts = (part.strip(" ,") for part in re.split(r"[;>\n]|\band\b", RANK.sub(";", ELSE.sub(";", f" {text} "))))
    return [part for part in parts if part]


def _players(pool: Directory, text: str) -> list[Player]:
    """Read one or more names. A comma may separate two players, or a surname from a given name."""
    if "," not in text or pool.fits(text, FREE_AGENT, typed=True):
        return [pool.player(text, FREE_AGENT)]
    return [pool.player(name.strip(), FREE_AGENT) for name in text.split(",") if name.strip()]


def _standing(app: App, team: str) -> list[str]:
    own = [pick for pick in picks.still_to_make(app) if pick.team == team]
    if not own:
        return [f"{team} has no pick left."]
    wanted, turn = picks.wishes(app, team), picks.on_the_clock(app)
    lines = [f"Still to make: {listed(picks.label(app, pick) for pick in own)}."]
    if wanted:
        lines.append(f"Your list, which a new one replaces: {', else '.join(player.name for player in wanted)}.")
    if no_room := roster_limit.obstacle(app, team):
        lines.append(f"No pick can be made yet. {no_room}")
    if turn:
        who = "You are" if turn.team == team else f"{wording.place(app.directory(), turn.team)} is"
        lines.append(f"{who} on the clock for {picks.label(app, turn)}, until {pick_clock.deadline(app, turn)}.")
    return lines
