"""Handing mail over to the card game. This is all that the league knows of it."""

from datetime import timedelta

from bot.app import outgoing
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.hall_of_famer import mail as card_game
from bot.store import backup_state, deliveries, inbox
from bot.store.inbox import ItemOutcome


def _room(app: App) -> card_game.Room:
    members = {app.settings.commissioner: "The commissioner"}
    for team in app.directory().teams.values():
        name = team.owner or team.name
        members |= {
            address: f"{name} {number}" if number > 1 else name for number, address in enumerate(team.emails, 1)
        }
    patience = timedelta(hours=app.settings.hof_patience_hours)
    return card_game.Room(app.db, app.now(), members, patience, deliveries.still_to_reach(app.db, "card game"))


def _send(app: App, letters: list[card_game.Letter]) -> None:
    for letter in letters:
        outgoing.send(app, [letter.to], letter.subject, letter.content, kind="card game")


def has_the_whole_text(incoming: Incoming) -> bool:
    """Return whether the mail answers the card game. The league then takes only its files."""
    return not incoming.mail.via_list and card_game.SUBJECT_TAG.search(incoming.mail.subject) is not None


def take(incoming: Incoming, league_lines: list[str]) -> None:
    """Give the card game the lines that are its own, if there are any."""
    app, mail = incoming.app, incoming.mail
    if mail.via_list or not card_game.is_game_mail(mail.subject, incoming.words):
        return
    lines = [line for line in incoming.words.splitlines() if " ".join(line.split()) not in league_lines]
    mark = mail.message_id and f"card game {mail.sender} {mail.message_id}"
    if mark and inbox.items_like(app.db, mark):
        incoming.record("card game", ItemOutcome("duplicate", "This mail came twice."))
    else:
        answer = card_game.answer(_room(app), mail.sender, mail.subject, "\n".join(lines))
        outcome = ItemOutcome("processed" if answer.accepted else "refused", answer.summary, fingerprint=mark)
        incoming.record("card game", outcome)
        if answer.is_random:
            backup_state.note_change(app.db)
        if answer.accepted or outgoing.may_send_capped(app, mail.sender):
            _send(app, answer.letters)


def chase(app: App, has_all_mail: bool) -> None:
    if letters := card_game.chase(_room(app), has_all_mail):
        backup_state.note_change(app.db)
        _send(app, letters)
