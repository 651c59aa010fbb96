"""The commissioner's one mail a day: what needs him, and then the notices that he is told once."""

from bot.app import outgoing
from bot.app.core import App
from bot.app.newsletter import to_do
from bot.app.newsletter.to_do import Entry
from bot.messages.blocks import Bullets, Content
from bot.phrases import plural
from bot.store import facts, inbox

LAST_SENT = "last digest"
MOST_OFFENDERS = 20  # a backlog can break thousands of rules, and no provider would take a mail that listed them all
MOST_REPEATS = 3


def _notices(app: App) -> list[Entry]:
    groups: dict[tuple[str, str], list[inbox.Notice]] = {}
    for notice in inbox.notices(app.db):
        groups.setdefault((notice.kind, notice.about or notice.text), []).append(notice)
    others = [_grouped(*alike) for (kind, _), alike in groups.items() if kind == "other"]
    rules = [_grouped(*alike) for (kind, _), alike in groups.items() if kind == "rule"]
    return [*others, *to_do.at_most(MOST_OFFENDERS, rules, "SHOW violations")]


def _grouped(first: inbox.Notice, *others: inbox.Notice) -> Entry:
    repeats = [other.text for other in others[:MOST_REPEATS]]
    rest = [f"And {len(others) - MOST_REPEATS} more like these."] if others[MOST_REPEATS:] else []
    return Entry([first.text, Bullets([*repeats, *rest])], first.offers)


def _mail(app: App, address: str, reader: str, entries: list[Entry], even_if_told: bool) -> bool:
    if all(entry.is_told and not even_if_told for entry in entries):
        return False
    count = plural(len(entries), "thing")
    content = app.message("mail/digest.txt", count=count, entries=entries)
    outgoing.tell_with_token(app, address, f"Digest: {count} for {reader}", content, kind="digest")
    return True


def send(app: App, even_if_told: bool = False) -> bool:
    """Mail the commissioner what needs him. Return whether there was anything."""
    entries = [*to_do.for_commissioner(app), *_notices(app)]
    if is_sent := _mail(app, app.settings.commissioner, "you", entries, even_if_told):
        inbox.put_notices_in_latest_mail(app.db)
    return is_sent


def send_welcome(app: App, welcome: Content) -> None:
    """Mail a new commissioner his welcome, with all that is waiting for him below it."""
    entries = [*to_do.for_commissioner(app), *_notices(app)]
    waiting = app.message("mail/digest.txt", count=plural(len(entries), "thing"), entries=entries)
    outgoing.tell_commissioner(app, "You are the commissioner", [welcome, waiting if entries else []], kind="digest")
    inbox.put_notices_in_latest_mail(app.db)
    facts.put(app.db, LAST_SENT, app.today().isoformat())


def send_to_deputy(app: App, even_if_told: bool = False) -> bool:
    """Mail the deputy what needs him. Return whether there was anything."""
    return app.deputy is not None and _mail(app, app.deputy, "the deputy", to_do.for_deputy(app), even_if_told)


def count_draft_as_todays(app: App) -> None:
    """Skip today's digest if it has no notices: it would only repeat the list that opens the draft."""
    if to_do.for_commissioner(app) and not inbox.notices(app.db):
        facts.put(app.db, LAST_SENT, app.today().isoformat())


def send_if_due(app: App) -> None:
    for last_sent, mail in ((LAST_SENT, send), (f"{LAST_SENT} to the deputy", send_to_deputy)):
        if facts.get(app.db, last_sent) != app.today().isoformat() and mail(app):
            facts.put(app.db, last_sent, app.today().isoformat())
