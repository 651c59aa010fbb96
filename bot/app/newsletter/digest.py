"""The commissioner's one mail a day: what needs him, each item with the reply that settles it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.app import outgoing, wording
from bot.app.attachments import held
from bot.app.core import App
from bot.app.services import broken_rules, deputy, injury_rolls, injury_time
from bot.phrases import listed, plural
from bot.store import facts, games, inbox, penalties, rulings

LAST_SENT = "last digest"
MOST_BROKEN_RULES = 50


@dataclass(frozen=True)
class DigestEntry:
    text: str
    remedies: list[str]
    told_today: bool = False  # he has had a mail of its own about it

    def as_line(self) -> str:
        return " ".join([self.text, *(f"{remedy}." for remedy in self.remedies)])


def _held(items: list[inbox.Item]) -> DigestEntry:
    first, numbers = items[0], ", ".join(str(item.id) for item in items)
    origin = f'from {first.sender or "an unknown sender"} ("{wording.excerpt(first.subject, 60)}")'
    text = f"Held: item {first.id}, {origin}. {first.reason}"
    if len(items) > 1:
        text = f"Held: {len(items)} items, for one cause. The first is item {first.id}, {origin}. {first.reason}"
    return DigestEntry(text, first.remedy.replace("{id}", numbers).splitlines())


def _held_entries(items: Iterable[inbox.Item]) -> list[DigestEntry]:
    by_cause: dict[str, list[inbox.Item]] = {}
    for item in items:
        by_cause.setdefault(item.cause or item.reason, []).append(item)
    return [_held(alike) for alike in by_cause.values()]


def _disputes(app: App, for_deputy: bool) -> Iterator[DigestEntry]:
    for ruling in rulings.with_status(app.db, "disputed"):
        game = games.by_play(app.db, ruling.play)
        if game and (deputy.may_decide(app, game) if for_deputy else not deputy.decides_alone(app, game)):
            reason = deputy.fit_for_him(app, ruling.reason) if for_deputy else ruling.reason
            words = f'{ruling.author} says: "{wording.excerpt(reason)}"'
            text = f"Disputed: game {game.number}, {injury_rolls.summary(app, ruling)}. {words}"
            remedies = [
                f"To let it stand: UPHOLD {game.number} your reason",
                f"To change it: OVERRULE {game.number} length: your reason",
            ]
            yield DigestEntry(text, remedies, app.now() - ruling.made_at < timedelta(1))


def _not_rolled(app: App) -> Iterator[DigestEntry]:
    forfeited = penalties.forfeited_plays(app.db)
    for ruling in rulings.with_status(app.db, "pending"):
        if not ruling.waits_until and ruling.play not in forfeited and (game := games.by_play(app.db, ruling.play)):
            remedies = [
                f"To roll one: INJURE {game.number} the player",
                f"If it was never played: INJURE {game.number} NOBODY",
            ]
            yield DigestEntry(f"No injury yet: game {game.number}, whose score you entered.", remedies)


def _not_official(app: App) -> Iterator[DigestEntry]:
    """What waits for a newsletter when none is due."""
    remedies = ["For a newsletter that carries it: DRAFT"]
    if late := injury_time.missed_the_close(app):
        text = f"Game {listed(late)} came in after the closing newsletter, so its injury is not official."
        yield DigestEntry(text, remedies)
    if app.season_closed and penalties.waiting(app.db):
        yield DigestEntry("A penalty that you gave is not official yet.", remedies)


def decisions(app: App, with_draft: bool = False) -> list[DigestEntry]:
    """These stay in every digest until they are settled."""
    return [
        *_held_entries(inbox.items(app.db, "held")),
        *_disputes(app, for_deputy=False),
        *_not_rolled(app),
        *([] if with_draft else _not_official(app)),
    ]


def deputys_decisions(app: App) -> list[DigestEntry]:
    """Without the mails' subjects, and with only the replies that are his to give."""
    his = [replace(item, subject="a result") for item in inbox.items(app.db, "held") if held.is_for_deputy(app, item)]
    entries = [
        replace(entry, remedies=[remedy for remedy in entry.remedies if "ACCEPT" in remedy or "REJECT" in remedy])
        for entry in _held_entries(his)
    ]
    return [*entries, *_disputes(app, for_deputy=True)]


def send_to_deputy(app: App, even_if_told: bool = False) -> bool:
    """Mails the deputy what needs him. Returns whether there was anything."""
    entries = deputys_decisions(app) if app.deputy else []
    if not app.deputy or all(entry.told_today and not even_if_told for entry in entries):
        return False
    count = plural(len(entries), "thing")
    text = app.render("mail/digest.txt", count=count, entries=entries)
    outgoing.tell_with_token(app, app.deputy, f"Digest: {count} for the deputy", text, kind="digest")
    return True


def _notices(app: App) -> list[DigestEntry]:
    """A backlog can break thousands of rules, and no provider would take a mail that listed them all."""
    entries, broken = [], 0
    for notice in inbox.notices(app.db):
        is_a_rule = notice.text.startswith(broken_rules.OPENING)
        broken += is_a_rule
        if not is_a_rule or broken <= MOST_BROKEN_RULES:
            entries.append(DigestEntry(notice.text, notice.remedy.splitlines()))
    if broken > MOST_BROKEN_RULES:
        text = f"Rules were broken in {plural(broken - MOST_BROKEN_RULES, 'more line-up')}."
        entries.append(DigestEntry(text, ["For them all: SHOW violations"]))
    return entries


def send(app: App, even_if_told: bool = False) -> bool:
    """Mails the commissioner what needs him. Returns whether there was anything."""
    entries = decisions(app)
    notices = _notices(app)
    if not notices and all(entry.told_today and not even_if_told for entry in entries):
        return False
    count = plural(len(entries) + len(notices), "thing")
    outgoing.tell_commissioner(
        app, f"Digest: {count} for you", app.render("mail/digest.txt", count=count, entries=entries + notices), "digest"
    )
    inbox.put_notices_in_latest_mail(app.db)
    return True


def count_draft_as_todays(app: App) -> None:
    """A draft opens with his decisions, so a digest of those alone would only repeat it."""
    if decisions(app) and not inbox.notices(app.db):
        facts.put(app.db, LAST_SENT, app.today().isoformat())


def send_if_due(app: App) -> None:
    for last_sent, mail in ((LAST_SENT, send), (f"{LAST_SENT} to the deputy", send_to_deputy)):
        if facts.get(app.db, last_sent) != app.today().isoformat() and mail(app):
            facts.put(app.db, last_sent, app.today().isoformat())
