"""The letters of one table: who needs one, and what it says."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.hall_of_famer.mail.envelopes import Letter
from bot.hall_of_famer.mail.table import HOST, Table, new_code
from bot.hall_of_famer.play.orders import is_queued
from bot.hall_of_famer.play.progress import Sitting
from bot.hall_of_famer.play.view import blocks, view_of, words
from bot.hall_of_famer.rules import engine
from bot.messages.blocks import Block, Offer


@dataclass(frozen=True)
class Receipt:
    """One line of a player's mail, and what came of it."""

    line: str
    verb: str
    outcome: str  # "done", "queued", "refused", "skipped" (after a refusal) or "talk"
    why: str = ""


@dataclass
class Cover:
    """What a letter says before the state of play."""

    receipts: list[Receipt] = field(default_factory=list)
    notice: str = ""  # one of those in templates/hof/cover.txt
    moved: bool = False
    in_full: bool = False
    with_help: bool = False
    lobbies: list[dict[str, object]] = field(default_factory=list)


def lobby_facts(table_id: int, table: Table) -> dict[str, object]:
    names = [" ".join(guest.name.split()) for guest in table.guests]
    return {"id": table_id, "names": names, "seats": table.seats, "free": table.most_guests - len(names)}


def to_unseated(address: str, cover: Cover) -> Letter:
    return _letter(address, words("subject", table_id=None, cover=cover), blocks("no_table", cover=cover))


def _letter(address: str, subject: str, content: list[Block]) -> Letter:
    """A button's mail repeats the letter's subject, whose tag says which table and which turn it answers."""
    subject = " ".join(subject.split())
    return Letter(address, subject, [replace(b, subject=subject) if isinstance(b, Offer) else b for b in content])


def to_guest(table_id: int, table: Table, seat: int, cover: Cover, patience: timedelta) -> Letter:
    """Changes nothing, so it also serves to repeat a letter."""
    guest, sitting = table.guests[seat], table.sitting
    if sitting:
        cover = replace(cover, receipts=[_as_it_stands(receipt, sitting, seat) for receipt in cover.receipts])
    facts = {"table_id": table_id, "cover": cover, "hours": patience / timedelta(hours=1)}
    if sitting is None:
        view, content = None, blocks("lobby", lobby=lobby_facts(table_id, table), is_host=seat == HOST, **facts)
    else:
        view, series = view_of(sitting.game, seat, guest.news_read), sitting.game.series_of(seat)
        content = blocks(
            "letter",
            view=view,
            by_mail=True,
            handed_over=sitting.orders[seat].handed_over,
            may_plan=_may_plan(sitting, seat),
            planned=sitting.planned_cards(seat, series) if series else [],
            **facts,
        )
    subject = words("subject", view=view, code=guest.code, **facts)
    return _letter(guest.address, subject, content)


def _as_it_stands(receipt: Receipt, sitting: Sitting, seat: int) -> Receipt:
    waits = receipt.outcome == "done" and is_queued(sitting, seat, receipt.verb)
    return replace(receipt, outcome="queued") if waits else receipt


def after_play(
    table_id: int, table: Table, covers: Mapping[int, Cover], now: datetime, patience: timedelta
) -> list[Letter]:
    """Writes to those with a cover, those with something new to decide, and everyone once the game is over."""
    letters = []
    for seat, guest in enumerate(table.guests):
        cover = covers.get(seat)
        if guest.left:
            continue
        if table.sitting is None:
            letters += [to_guest(table_id, table, seat, cover, patience)] if cover else []
            continue
        scene, decision = _scene(table.sitting, seat), engine.decision(table.sitting.game, seat)
        question, moved = f"{scene} {decision}" if decision else "", cover is not None and cover.moved
        newly_asked = bool(question) and (question != guest.question or moved)
        guest.question = question
        if newly_asked:
            guest.start_clock(now)
        elif not question:
            guest.silent_since = None
        if cover or newly_asked or table.finished or (scene != guest.scene and _may_plan(table.sitting, seat)):
            if moved or scene != guest.scene:
                guest.code, guest.scene = new_code(), scene
            letters.append(to_guest(table_id, table, seat, cover or Cover(), patience))
            guest.news_read = len(table.sitting.game.news)
    return letters


def _scene(sitting: Sitting, seat: int) -> str:
    series = sitting.game.series_of(seat)
    return sitting.chapter(seat) + (f" {series.matches} {series.hand_changes}" if series else "")


def _may_plan(sitting: Sitting, seat: int) -> bool:
    """His off-season turn is to come, and he could answer for it now."""
    game, plan = sitting.game, sitting.orders[seat].summer
    has_planned = plan.season == game.season and (plan.opens or plan.then_stop)
    to_come = game.phase == "offseason" and not game.players[seat].summer.turn_over
    return to_come and not has_planned and not sitting.is_automatic(seat)
