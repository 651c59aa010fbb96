"""The letters of one table: who needs one, and what it says."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import timedelta

from bot.hall_of_famer.mail import Letter, Room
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
    lobbies: Mapping[int, Table] = field(default_factory=dict)  # the tables that have not started

    def verbs(self, outcome: str) -> list[str]:
        return list(dict.fromkeys(receipt.verb for receipt in self.receipts if receipt.outcome == outcome))


def to_unseated(address: str, cover: Cover) -> Letter:
    return _letter(address, words("subject", table_id=None, cover=cover), blocks("no_table", cover=cover))


def _letter(address: str, subject: str, content: list[Block]) -> Letter:
    """Make a letter whose buttons repeat its subject, since the subject says which table and turn they answer."""
    subject = " ".join(subject.split())
    return Letter(address, subject, [replace(b, subject=subject) if isinstance(b, Offer) else b for b in content])


def to_guest(room: Room, table_id: int, table: Table, seat: int, cover: Cover) -> Letter:
    """Write a player's letter. This changes nothing, so it also serves to repeat a letter."""
    guest, sitting = table.guests[seat], table.sitting
    facts: dict[str, object] = {"table_id": table_id, "hours": room.patience / timedelta(hours=1), "by_mail": True}
    if sitting is None:
        view, content = None, blocks("lobby", table=table, is_host=seat == HOST, cover=cover, **facts)
    else:
        cover = replace(cover, receipts=[_as_it_stands(receipt, sitting, seat) for receipt in cover.receipts])
        view = view_of(sitting.game, seat, guest.news_read)
        facts |= {"handed_over": sitting.orders[seat].handed_over, "planned": sitting.planned_cards(seat)}
        content = blocks("letter", view=view, may_plan=_may_plan(sitting, seat), cover=cover, **facts)
    return _letter(guest.address, words("subject", view=view, code=guest.code, cover=cover, **facts), content)


def _as_it_stands(receipt: Receipt, sitting: Sitting, seat: int) -> Receipt:
    waits = receipt.outcome == "done" and is_queued(sitting, seat, receipt.verb)
    return replace(receipt, outcome="queued") if waits else receipt


def after_play(room: Room, table_id: int, table: Table, covers: Mapping[int, Cover]) -> list[Letter]:
    """Write to players with a cover, to those with something new to decide, and to everyone once the game is over."""
    letters = []
    for seat, guest in enumerate(table.guests):
        cover = covers.get(seat)
        if guest.left:
            continue
        if table.sitting is None:
            letters += [to_guest(room, table_id, table, seat, cover)] if cover else []
            continue
        scene, decision = _scene(table.sitting, seat), engine.decision(table.sitting.game, seat)
        question, moved = f"{scene} {decision}" if decision else "", cover is not None and cover.moved
        newly_asked = bool(question) and (question != guest.question or moved)
        guest.question = question
        if newly_asked:
            guest.start_clock(room.now)
        elif not question:
            guest.silent_since = None
        if cover or newly_asked or table.finished or (scene != guest.scene and _may_plan(table.sitting, seat)):
            if moved or scene != guest.scene:
                guest.code, guest.scene = new_code(), scene
            letters.append(to_guest(room, table_id, table, seat, cover or Cover()))
            guest.news_read = len(table.sitting.game.news)
    return letters


def _scene(sitting: Sitting, seat: int) -> str:
    """Name the state of play, as one player sees it. A letter's code is good for one such state."""
    series = sitting.game.series_of(seat)
    return sitting.chapter(seat) + (f" {series.matches} {series.hand_changes}" if series else "")


def _may_plan(sitting: Sitting, seat: int) -> bool:
    """Return whether a player's off-season turn is still to come, and could be answered now."""
    game, plan = sitting.game, sitting.orders[seat].summer
    has_planned = plan.season == game.season and (plan.opens or plan.then_stop)
    to_come = game.phase == "offseason" and not game.players[seat].summer.turn_over
    return to_come and not has_planned and not sitting.is_automatic(seat)
