"""What needs the commissioner, each thing with the buttons that settle it. The digest, STATUS and the draft show it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.app import incoming, wording
from bot.app.attachments import held
from bot.app.core import App
from bot.app.newsletter import checklist
from bot.app.newsletter.edition import Edition
from bot.app.services import (
    deadlines,
    deputy,
    injury_rolls,
    injury_time,
    line_ups,
    open_decisions,
    penalty_wording,
    proposals,
)
from bot.formats import english
from bot.league.model import Game
from bot.messages.blocks import Content, Offer, Quote
from bot.phrases import listed, plural, some
from bot.store import games, inbox, penalties, results, rulings

MOST_IN_A_DRAFT = 10
MOST_OFFENDERS = 3
MOST_FORFEITS = 3
MORE_TIME = timedelta(days=3)


@dataclass(frozen=True)
class Entry:
    content: Content
    offers: Sequence[Offer] = ()
    is_told: bool = False  # he has had a mail of its own about it today


def for_commissioner(app: App, is_draft: bool = False) -> list[Entry]:
    """Return people's words, and then the decisions. Each stays on the list until it is settled."""
    return [
        *([] if is_draft else _proposed_claims(app)),
        *_peoples_words(app, is_draft),
        *_held(inbox.items(app.db, "held")),
        *_disputes(app, for_deputy=False),
        *_not_rolled(app),
        *([] if is_draft else _not_official(app)),
    ]


def for_deputy(app: App) -> list[Entry]:
    """Return what needs the deputy, without the mails' subjects or the commands that he may not give."""
    his = [replace(item, subject="a result") for item in inbox.items(app.db, "held") if held.is_for_deputy(app, item)]
    entries = [
        replace(entry, offers=[offer for offer in entry.offers if offer.command.startswith(("ACCEPT", "REJECT"))])
        for entry in _held(his)
    ]
    return [*entries, *_disputes(app, for_deputy=True)]


def for_draft(app: App, made: Edition) -> list[Entry]:
    """Return the commissioner's list, cut short, with what the coming newsletter adds to it."""
    waiting = penalties.waiting(app.db)
    return [
        *_proposed_claims(app),
        *at_most(MOST_IN_A_DRAFT, for_commissioner(app, is_draft=True), "DIGEST"),
        *map(Entry, made.questions),
        *at_most(MOST_OFFENDERS, _offenders(app), "SHOW violations"),
        *missing(app, is_brief=True),
        *(Entry(penalty_wording.describe(app, p), [Offer("Take it back", f"UNDO {p.id}")]) for p in waiting),
    ]


def at_most(most: int, entries: list[Entry], command: str) -> list[Entry]:
    """Put one entry in place of those past the limit. `command` shows them all."""
    rest = Entry(f"And {len(entries) - most} more of that kind.", [Offer("See them all", command)])
    return entries if len(entries) <= most else [*entries[:most], rest]


def _proposed_claims(app: App) -> Iterator[Entry]:
    """Yield the claims that wait for a yes. After its first day, such a claim causes no digest of its own."""
    for claim in proposals.claims(app):
        names = listed(player.name for player in claim.players)
        text = f"{claim.team} has not confirmed a claim for {names}. He wrote:"
        offer = Offer("Make the claim", f"FOR {claim.team} {claim.command}", decision=f"item {claim.item.id}")
        mail = incoming.reopen(app, claim.item.mail)  # any of its words may take the claim back
        words = wording.excerpt(english.without_lock_codes(mail.words or mail.mail.topic), 1000)
        yield Entry([text, Quote(words)], [offer], app.now() - claim.item.arrived_at > timedelta(1))


def _peoples_words(app: App, is_brief: bool) -> Iterator[Entry]:
    for notice in inbox.show_kept_notices(app.db):
        words = Quote(wording.excerpt(notice.words) if is_brief else notice.words)
        yield Entry([notice.text, words], [*notice.offers, Offer("Dismiss it", f"DISMISS {notice.id}")])


def _held(items: Iterable[inbox.Item]) -> Iterator[Entry]:
    by_cause: dict[str, list[inbox.Item]] = {}
    for item in items:
        by_cause.setdefault(item.cause or item.reason, []).append(item)
    for first, *others in by_cause.values():
        which = f"{len(others) + 1} items, for one cause. The first is item" if others else "item"
        origin = f'from {first.sender or "an unknown sender"} ("{wording.excerpt(first.subject, 60)}")'
        numbers = ", ".join(str(item.id) for item in (first, *others))
        offers = [
            replace(o, command=o.command.replace("{id}", numbers), decision=f"item {first.id}") for o in first.offers
        ]
        yield Entry(f"Held: {which} {first.id}, {origin}. {first.reason}", offers)


def _disputes(app: App, for_deputy: bool) -> Iterator[Entry]:
    for ruling in rulings.with_status(app.db, "disputed"):
        game = games.by_play(app.db, ruling.play)
        if game and (deputy.may_decide(app, game) if for_deputy else not deputy.decides_alone(app, game)):
            reason = deputy.fit_for_him(app, ruling.reason) if for_deputy else ruling.reason
            text = f"Disputed: game {game.number}, {injury_rolls.summary(app, ruling)}. {ruling.author} says:"
            is_told = app.now() - ruling.made_at < timedelta(1)
            yield Entry([text, Quote(wording.excerpt(reason))], open_decisions.for_dispute(app, game), is_told)


def _not_rolled(app: App) -> Iterator[Entry]:
    forfeited = penalties.forfeited_plays(app.db)
    for ruling in rulings.with_status(app.db, "pending"):
        if not ruling.waits_until and ruling.play not in forfeited and (game := games.by_play(app.db, ruling.play)):
            yield Entry(f"No injury yet: game {game.number}, whose score you entered.", open_decisions.for_injury(game))


def _not_official(app: App) -> Iterator[Entry]:
    """Yield what waits for a newsletter when none is due."""
    offers = [Offer("Draft a newsletter that carries it", "DRAFT")]
    if late := injury_time.missed_the_close(app):
        yield Entry(f"Game {listed(late)} came in after the closing newsletter, so its injury is not official.", offers)
    if app.season_closed and penalties.waiting(app.db):
        yield Entry("A penalty that you gave is not official yet.", offers)


def _offenders(app: App) -> list[Entry]:
    """Return an entry for each offender who has no penalty yet, the most frequent first."""
    waiting = penalties.waiting(app.db)
    forfeited = {(game.number, p.team) for p in waiting if (game := penalty_wording.game_of(app, p))}
    suspended = {app.directory().players[p.player].name for p in waiting if p.player}
    by_offender: dict[tuple[str, str | None, str], list[results.RecordedViolation]] = {}
    for broken in results.violations(app.db):
        if not (broken.published or (broken.game, broken.team) in forfeited or broken.player in suspended):
            by_offender.setdefault((broken.team, broken.player, broken.rule), []).append(broken)
    return [_offender(*alike) for alike in sorted(by_offender.values(), key=len, reverse=True)]


def _offender(first: results.RecordedViolation, *others: results.RecordedViolation) -> Entry:
    again = f" Likewise in game {some(other.game for other in others)}." if others else ""
    text = f"Rule broken by {first.team} in game {first.game}. {first.detail}{again} A penalty is up to you."
    return Entry(text, line_ups.penalties_for(first.game, first.team, first.rule, first.player))


def missing(app: App, is_brief: bool = False, may_forfeit: bool = True) -> Iterator[Entry]:
    """Yield what the teams still owe. Only a draft, which is brief, offers more time or a forfeit."""
    owed, join, deadline = checklist.owed(app), some if is_brief else listed, deadlines.next_deadline(app)

    def named(late: list[Game]) -> str:
        return join(f"{game.number} ({game.visitor} at {game.home})" for game in late)

    if owed.games:
        later = deadline and max(deadline.date(), app.today()) + MORE_TIME
        decision = open_decisions.for_deadline(app)
        offers = [Offer(f"Wait until {wording.day(later)}", f"DEADLINE {later}", decision=decision)] if later else []
        senders = {item.sender for item in inbox.items(app.db, "held") if item.kind in ("game", "file")}
        maybe_held = [game for game in owed.games if not senders.isdisjoint(app.owners(game.home))]
        surely_late = [game for game in owed.games if game not in maybe_held]
        offers += [_forfeit(game, owed) for game in surely_late[:MOST_FORFEITS] if may_forfeit]
        text = f"{plural(len(owed.games), 'game')} not reported: {named(owed.games)}."
        text += f" A file from {some(game.home for game in maybe_held)} is held." if maybe_held else ""
        yield Entry(text, offers if is_brief else [])
    if owed.exports:
        yield Entry(f"{plural(len(owed.exports), 'export')} missing: game {named(owed.exports)}.")
    if owed.managers:
        yield Entry(f"Computer managers missing: {join(sorted({game.visitor for game in owed.managers}))}.")


def _forfeit(game: Game, owed: checklist.Owed) -> Offer:
    """Offer a forfeit. The host is at fault, unless it had no computer manager to play against."""
    team, fault = (game.visitor, "sent no manager") if game in owed.managers else (game.home, "did not report it")
    label, command = f"Make {team} forfeit game {game.number}", f"FORFEIT {game.number} {team}"
    return Offer(label, command, reason=f"The team {fault} in time.", decision=f"unplayed {game.play}")
