"""Telling the commissioner, and each owner concerned, what a restore has changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import statements
from bot.store import backups, earlier, inbox, outbox, stages
from bot.store.earlier import ItemRead, Reading, Restore, Statement

LONGEST_LIST = 200


@dataclass(frozen=True)
class Line:
    text: str
    owners: Sequence[str]


def what_is_awaited(app: App, stage: int) -> str:
    now = stages.now(app.db)
    if stages.season(stage) > stages.season(now):
        return "the new season has begun again"
    if stages.newsletter(stage) > stages.newsletter(now):
        return f"newsletter {stages.newsletter(stage)} is out again"
    return "the playoff series are opened again" if app.season_closed else "the picks are opened again"


def needs_the_mailbox(app: App, restore: Restore) -> bool:
    return backups.is_blind(restore) or earlier.awaits_mail(app.db)


def tell_of_delay(app: App, restore: Restore) -> None:
    """Once, while the league is behind the one that it replaced. Most differences will pass, so none is listed yet."""
    if restore.delay_is_told:
        return
    earlier.put(app.db, "restore", "", replace(restore, delay_is_told=True))
    lines = []
    for item in (item for item in inbox.items(app.db, "waiting") if item.waits_after_restore):
        reading = earlier.reading(app.db, item.slot)
        if done := _that_count(app, item.sender, reading and reading.items or []):
            lines.append(Line(f"Item {item.id}, {_named(item)}: {_reasons(done)}", [item.sender]))
    _send(app, restore, lines, awaited=what_is_awaited(app, restore.stage))


def tell_differences(app: App, restore: Restore) -> None:
    lines = [*_changed_statements(app, restore), *_changed_mail(app), *_recalled(app, restore)]
    _send(app, restore, lines, awaited=None)
    earlier.drop(app.db, "restore")
    earlier.drop(app.db, "statement")


def _changed_statements(app: App, restore: Restore) -> Iterator[Line]:
    """What is new has had a mail of its own, so only what was said before is compared."""
    if stages.season(restore.stage) != app.db.season:
        return
    now, known_teams = statements.of(app), app.directory().teams
    for subject, before in earlier.statements(app.db).items():
        after = now.get(subject, Statement("none", []))
        if after.says != before.says:
            teams = [team for team in (*before.teams, *after.teams) if team in known_teams]
            # The restore may have brought a replaced owner back, and his successor's claims are not his business.
            owners = [owner for team in teams for owner in app.owners(team) if [team, owner] not in restore.retired]
            yield Line(f"{subject}. Before: {before.says}. Now: {after.says}.", owners)


def _members(app: App, restore: Restore) -> list[str]:
    """The owners, and any owner or deputy whom an undone command had brought in. Not the commissioner."""
    everyone = dict.fromkeys([*app.owners(*app.directory().teams), *(address for _, address in restore.recalled)])
    return [each for each in everyone if each not in (app.settings.commissioner, app.settings.list_address)]


def _recalled(app: App, restore: Restore) -> Iterator[Line]:
    """Whatever an undone command had announced to owners, unless it has been announced again."""
    repeated, told = outbox.subjects_since(app.db, restore.last_outgoing), defaultdict(list)
    members = _members(app, restore)
    for subject, address in restore.recalled:
        if (subject, address) not in repeated and address in members:
            told[outgoing.without_token(subject)].append(address)
    for subject, owners in told.items():
        yield Line(f'The command behind my mail "{subject}" is undone.', owners)


def _changed_mail(app: App) -> Iterator[Line]:
    for digest, reading in earlier.readings(app.db).items():
        if reading.is_repeated:
            earlier.drop(app.db, "reading", digest)
            if items := inbox.items_in(app.db, digest):
                yield from _compared(app, reading, items)


def _compared(app: App, reading: Reading, items: Sequence[inbox.Item]) -> Iterator[Line]:
    sender, name = items[0].sender, _named(items[0])
    now = _that_count(app, sender, [ItemRead(item.id, item.kind, item.outcome, item.reason) for item in items])
    if reading.items is None:
        if failed := [item for item in now if item.outcome == "refused"]:
            yield Line(f"The {name}. Now: {_reasons(failed)}", [sender])
    elif _done(before := _that_count(app, sender, reading.items)) != _done(now):
        yield Line(f"The {name}. Before: {_reasons(before)} Now: {_reasons(now)}", [sender])


def _that_count(app: App, sender: str, items: Sequence[ItemRead]) -> list[ItemRead]:
    """The card games are carried over whole, and the commissioner's orders are listed apart."""
    apart = {"card game", "robot", "note", *(["command"] if app.is_commissioner(sender) else [])}
    return [item for item in items if item.kind not in apart and item.outcome not in ("duplicate", "ignored")]


def _done(items: Sequence[ItemRead]) -> Counter[str]:
    return Counter(item.kind for item in items if item.outcome == "processed")


def _reasons(items: Sequence[ItemRead]) -> str:
    return " ".join(wording.excerpt(item.reason) for item in items[:10]) or "nothing came of it."


def _named(item: inbox.Item) -> str:
    return f'mail from {item.sender} ("{wording.excerpt(outgoing.without_token(item.subject), 60)}")'


def _send(app: App, restore: Restore, lines: Sequence[Line], awaited: str | None) -> None:
    def text(template: str, shown: Sequence[Line], **variables: object) -> str:
        listing = {"lines": [line.text for line in shown[:LONGEST_LIST]], "more": len(shown[LONGEST_LIST:])}
        return app.render(template, awaited=awaited, **listing, **variables)

    facts = {"restore": restore, "is_blind": backups.is_blind(restore)}
    report = text("mail/restored.txt", lines, orders=statements.undone_orders(app, restore), **facts)
    outgoing.tell_commissioner(app, "The league was restored", report)
    for owner in _members(app, restore):
        his = [line for line in lines if owner in line.owners]
        if his or awaited:
            outgoing.send(app, [owner], "The league was restored", text("mail/restored_owner.txt", his))
