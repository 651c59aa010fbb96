"""ACCEPT, REJECT, ALIAS, RETRY and RESEND: the commissioner's word on mail that is held."""

import re

from bot.app import outgoing
from bot.app.attachments import archives, held, vouching
from bot.app.attachments.boxscores import Approval
from bot.app.commands.call import Call
from bot.app.services import deputy
from bot.errors import Refusal
from bot.formats.commands import Command
from bot.phrases import fold
from bot.store import deliveries, games, inbox, players
from bot.store.inbox import ItemOutcome

ITEM_NUMBERS = re.compile(r"(?i:items?\s*)?((?:#?\d{1,9}\b(?:\s*(?:,|\band\b)\s*(?=#?\d))?)+)[\s:,.;–—-]*(.*)")


def _items(call: Call, command: Command, allowed: tuple[str, ...]) -> tuple[list[inbox.Item], str]:
    typed = ITEM_NUMBERS.fullmatch(command.rest)
    if not typed:
        raise call.usage(command)
    items = []
    for number in dict.fromkeys(re.findall(r"\d+", typed[1])):
        item = inbox.item(call.app.db, int(number))
        if call.is_deputy and not (item and held.is_for_deputy(call.app, item)):
            raise Refusal(f"Item {number} is not a held game of other teams, so it is for the commissioner.")
        if not item:
            raise Refusal(f"There is no item {number}.")
        if item.outcome not in allowed or item.kind == "command":
            raise Refusal(f"Item {number} is not held. It is {item.outcome}: {item.reason}")
        items.append(item)
    return items, typed[2]


def accept(call: Call, command: Command) -> str:
    items, rest = _items(call, command, ("held", "refused"))
    choice = re.fullmatch(r"(?:as\s+(.+)|((?:game\s*)?#?[\w-]*\d))\W*", rest, re.I)
    game = call.game_and_rest(choice[1] or choice[2], implied=False)[0] if choice else None
    if game and call.is_deputy and deputy.is_party(call.app, game.teams):
        raise Refusal(f"You play in game {game.number}, so it is for the commissioner.")
    if game and len(items) > 1:
        raise Refusal("Only one item can be a given game.")
    answers = []
    for item in items:
        if item.kind == "file" and game:
            verdict: ItemOutcome | None = archives.accept_as_export(call.app, item, game)
        elif item.kind == "game":
            # It replaces only a result that he has been told of.
            shown = item.instead_of and games.by_number(call.app.db, item.instead_of)
            verdict = held.retry(call.app, item, Approval(trusted=True, game=game or shown or None))
        else:
            verdict = vouching.vouch(call.app, item) if item.cause == vouching.UNPROVEN else None
        if not verdict or (verdict.outcome == "held" and not verdict.instead_of and len(items) == 1):
            raise Refusal(f"Item {item.id} cannot be accepted. {verdict.reason if verdict else item.reason}")
        answers.append(f"Item {item.id} is {verdict.outcome}. {verdict.reason}")
    return "\n".join(answers)


def vouch(call: Call, command: Command) -> str:
    """What a yes to "Did you send this?" carries out. Nobody can give it unasked."""
    if not (call.confirmed and call.incoming and command.in_full in call.incoming.question.lines):
        raise Refusal("That counts only as a YES, in a reply to my question about a held mail.")
    (item,), _ = _items(call, command, ("held",))
    verdict = None if item.instead_of else vouching.vouch(call.app, item)
    if not verdict:
        raise Refusal(f"That now needs the commissioner's word. {item.reason}")
    return f"Thank you. {verdict.reason}"


def reject(call: Call, command: Command) -> str:
    app = call.app
    items, reason = _items(call, command, ("held", "waiting"))
    for item in items:
        inbox.update_item(app.db, item.id, ItemOutcome("refused", f"The commissioner rejected it. {reason}".strip()))
        if app.teams_of(item.sender):
            text = app.render("mail/rejected.txt", subject=item.subject, reason=reason, held_for=item.reason)
            outgoing.send(app, [item.sender], "Your mail was not accepted", text, answers=item.message_id)
    return f"Rejected: item {', '.join(str(item.id) for item in items)}."


def alias(call: Call, command: Command) -> str:
    app = call.app
    text, equals, name = (part.strip(' "“”') for part in command.words.rpartition("="))
    if not equals or not fold(text):
        raise call.usage(command)
    if not name:
        if not players.drop_alias(app.db, fold(text)):
            raise Refusal(f'"{text}" is not an alias.')
        return f'"{text}" is no longer an alias.'
    player = call.directory.player(name)
    if any(fold(other.name) == fold(text) and other != player for other in call.directory.players.values()):
        raise Refusal(f'"{text}" is the full name of another player.')
    players.save_alias(app.db, fold(text), player.id)
    return f'"{text}" now means {player.name} ({player.team}). {held.retry_all(app)}'.strip()


def retry(call: Call, command: Command) -> str:
    whole_mails = [
        item for item in inbox.items(call.app.db, "held") if item.kind == "mail" and item.cause != vouching.UNPROVEN
    ]
    for item in whole_mails:
        inbox.do_again(call.app.db, item)
    again = f"Mails to be read again from the start: {len(whole_mails)}." if whole_mails else ""
    return f"{held.retry_all(call.app)} {again}".strip() or "No boxscore is held."


def resend(call: Call, command: Command) -> str:
    return f"Deliveries queued again, of those refused or kept back: {deliveries.queue_again(call.app.db)}."
