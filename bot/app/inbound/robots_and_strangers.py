"""Mail from robots and strangers, which is never answered."""

import re
from dataclasses import replace

from bot.app import wording
from bot.app.attachments import boxscores, sorting, vouching
from bot.app.attachments.contents import Submission
from bot.app.incoming import Incoming
from bot.formats import english
from bot.formats.english import statements
from bot.messages.blocks import Offer
from bot.store import inbox
from bot.store.inbox import ItemOutcome


def recognise_robot(incoming: Incoming) -> None:
    """Mark a mail as automatic where only its subject shows that."""
    mail = incoming.mail
    if mail.robot_by_subject and not mail.robot and not _is_a_person_after_all(incoming):
        incoming.mail = replace(mail, robot=mail.robot_by_subject)


def _is_a_person_after_all(incoming: Incoming) -> bool:
    """Tell an owner's "Away: my manager" from an automatic reply, which answers a mail and attaches nothing."""
    mail = incoming.mail
    if not incoming.from_member or mail.thread or f"[{incoming.app.settings.name}]" in mail.subject:
        return False
    is_fresh = not re.match(r"(?i)auto|réponse", mail.topic)
    said = statements.read(incoming.words, incoming.app.grammar, incoming.app.directory()) if is_fresh else []
    return bool(incoming.real_files) or any(command.deliberate for command in statements.commands_in(said))


def _ask_the_host(incoming: Incoming, submission: Submission) -> None:
    """Ask the home team's owner whether he sent the boxscore from another address. That address is told nothing."""
    app, item = incoming.app, inbox.items_of(incoming.app.db, incoming.id)[-1]
    if incoming.from_member or not item.cause.endswith(boxscores.NOT_ON_FILE):
        return
    box = boxscores.read(app, submission)
    score = f"{box.visitor} {box.visitor_goals} at {box.home} {box.home_goals}"
    text = app.message("mail/unknown_address.txt", sender=incoming.mail.sender or "nobody", score=score)
    for address in app.owners(box.home):
        vouching.ask(app, address, item.id, f"Did you send {score}?", text)


def receive(incoming: Incoming) -> None:
    """Take any boxscore in a robot's or a stranger's mail. Nothing else in it acts, and it is not answered."""
    app, mail = incoming.app, incoming.mail
    found = sorting.sort(app, mail, "" if mail.robot else incoming.text)
    for submission in found.submissions:
        if submission.kind == "boxscore":
            boxscores.receive(incoming, submission, ())
            _ask_the_host(incoming, submission)
    if incoming.items:
        return
    reason = {None: "The sender is not on file.", "reaction": "An emoji reaction, taken as thanks."}
    incoming.record(
        "robot" if mail.robot else "note", ItemOutcome("ignored", reason.get(mail.robot, "An automatic reply."))
    )
    names_the_league = app.directory().players_in(incoming.text[:2000]) or app.directory().teams_in(mail.topic)
    if not mail.robot and not mail.via_list and (incoming.answered or incoming.game or names_the_league or found.packs):
        words = wording.excerpt(english.without_lock_codes(incoming.text), 300)
        text = f'{mail.sender or "Somebody"}, who is not on file, wrote ("{mail.topic[:80]}"):'
        add = Offer("Add it to a team", "OWNER", blank=f"team ADD {mail.sender}")
        inbox.add_notice(app.db, text, add, kind="words", about=mail.sender, words=words)
