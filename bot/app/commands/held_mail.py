"""ACCEPT, REJECT, VOUCH, ALIAS, COLUMN, RETRY and RESEND: decisions about held mail."""

import re

from bot.app import outgoing
from bot.app.attachments import archives, held, stored_boxscores, vouching
from bot.app.attachments.boxscores import Approval
from bot.app.commands.arguments import Game, Items
from bot.app.commands.call import Call
from bot.app.commands.parsing import Argument, Cursor, Malformed
from bot.app.services import deputy, failed_mail
from bot.errors import Refusal
from bot.formats.boxscore.headings import TEACHABLE, key_of, role_called
from bot.league import model
from bot.phrases import fold
from bot.store import figures, games, inbox, players
from bot.store.inbox import ItemOutcome

EQUALS = r"=(?!.*=)"
QUOTES = ' "“”'
LONGEST_HEADING = 40


class AsGame(Argument):
    """The game that an accepted item is. Any other words there are a remark."""

    def read(self, at: Cursor) -> model.Game | None:
        typed = re.fullmatch(r"\W*?(?:as\s+(.+)|((?:game\s*)?#?[\w-]*\d))\W*", at.take_words(), re.I)
        game = Game(in_thread=False).read(Cursor(at.call, typed[1] or typed[2])) if typed else None
        if typed and not game:
            raise Malformed
        return game


def accept(call: Call, items: list[inbox.Item], game: model.Game | None) -> str:
    if game and call.is_deputy and deputy.is_party(call.app, game.teams):
        raise Refusal(f"You play in game {game.number}, so it is for the commissioner.")
    if game and len(items) > 1:
        raise Refusal("Only one item can be a given game.")
    answers = []
    for item in items:
        if item.kind == "file" and game:
            verdict: ItemOutcome | None = archives.accept_as_export(call.app, item, game)
        elif item.kind == "game":
            # Replace a result only if the commissioner was told that it would be.
            shown = item.instead_of and games.by_number(call.app.db, item.instead_of)
            verdict = held.retry(call.app, item, Approval(trusted=True, game=game or shown or None))
        else:
            verdict = vouching.vouch(call.app, item) if item.cause == vouching.UNPROVEN else None
        if not verdict or (verdict.outcome == "held" and not verdict.instead_of and len(items) == 1):
            raise Refusal(f"Item {item.id} cannot be accepted. {verdict.reason if verdict else item.reason}")
        answers.append(f"Item {item.id} is {verdict.outcome}. {verdict.reason}")
    return "\n".join(answers)


def vouch(call: Call, number: str) -> str:
    """Accept a held mail whose sender has answered yes to "Did you send this?". Nobody can give it unasked."""
    if not (call.confirmed and call.incoming and f"VOUCH {number}" in call.incoming.question.lines):
        raise Refusal("That counts only as a YES, in a reply to my question about a held mail.")
    item = Items("held").item(call, int(number))
    verdict = None if item.instead_of else vouching.vouch(call.app, item)
    if not verdict:
        raise Refusal(f"That now needs the commissioner's decision. {item.reason}")
    return f"Thank you. {verdict.reason}"


def reject(call: Call, items: list[inbox.Item], reason: str) -> str:
    app = call.app
    for item in items:
        inbox.update_item(app.db, item.id, ItemOutcome("refused", f"The commissioner rejected it. {reason}".strip()))
        if app.teams_of(item.sender):
            text = app.message("mail/rejected.txt", subject=item.subject, reason=reason, held_for=item.reason)
            outgoing.send(app, [item.sender], "Your mail was not accepted", text, answers=item.message_id)
    return f"Rejected: item {', '.join(str(item.id) for item in items)}."


def alias(call: Call, text: str, name: str) -> str:
    app, text, name = call.app, text.strip(QUOTES), name.strip(QUOTES)
    if not fold(text):
        raise Malformed
    if not name:
        if not players.drop_alias(app.db, fold(text)):
            raise Refusal(f'"{text}" is not an alias.')
        return f'"{text}" is no longer an alias.'
    player = call.directory.player(name)
    if any(fold(other.name) == fold(text) and other != player for other in call.directory.players.values()):
        raise Refusal(f'"{text}" is the full name of another player.')
    players.save_alias(app.db, fold(text), player.id)
    return f'"{text}" now means {player.name} ({player.team}). {held.retry_all(app)}'.strip()


def column(call: Call, heading: str, meaning: str) -> str:
    app, heading, meaning = call.app, heading.strip(QUOTES), meaning.strip(QUOTES)
    if not 0 < len(heading) <= LONGEST_HEADING:
        raise Malformed
    heading = f"column {heading}" if heading.isdecimal() else heading
    if meaning:
        role = role_called(meaning)
        if role is None:
            raise Refusal(f'A column cannot be "{meaning}". It can be one of: {", ".join(TEACHABLE)}.')
        figures.teach_heading(app.db, key_of(heading), heading, role)
        answer = f'In a boxscore, "{heading}" now means {role}.'
    elif figures.forget_heading(app.db, key_of(heading)):
        answer = f'"{heading}" has no meaning of the league\'s own now.'
    else:
        raise Refusal(f'"{heading}" has not been taught with COLUMN.')
    figures.owe_season(app.db)
    stored_boxscores.read_owed_figures(app)
    return answer


def retry(call: Call, named: list[inbox.Item] | None) -> str:
    app = call.app
    items = named or inbox.items(app.db, "held")
    whole_mails = [item for item in items if item.kind == "mail" and item.cause != vouching.UNPROVEN]
    for item in whole_mails:
        inbox.do_again(app.db, item)
    again = f"Mails to be read again from the start: {len(whole_mails)}." if whole_mails else ""
    if not named:
        return f"{held.retry_all(app)} {again}".strip() or "No boxscore is held."
    return " ".join([*(_retry_one(call, item) for item in named if item not in whole_mails), again]).strip()


def _retry_one(call: Call, item: inbox.Item) -> str:
    if item.kind != "game" or item.instead_of or not (verdict := held.retry(call.app, item)):
        raise Refusal(f"Reading item {item.id} again would change nothing. ACCEPT or REJECT decides it.")
    return f"Item {item.id} is {verdict.outcome}. {verdict.reason}"


def resend(call: Call) -> str:
    answered = call.incoming and call.incoming.quoted
    return failed_mail.resend(call.app, answered.id if answered and answered.kind == "digest" else None)
