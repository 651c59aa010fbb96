"""Queueing mail. Nothing here touches the network, so a mail commits with the change that earned it."""

import re
import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Literal

from markupsafe import Markup

from bot.app.core import App
from bot.mail.compose import Letter, compose, new_message_id
from bot.mail.fitting import fitted
from bot.mail.parts import Attachment
from bot.phrases import listed, plural
from bot.store import inbox, outbox

TOKEN = re.compile(r"\[ref[\s>]*([0-9a-f]{24})\]", re.I)
TRIAL_MARK = "[Trial] "
OPENING_LENGTH = 40
HOW_TO_GET_FILES = "The commissioner can get the whole mail at the bot's computer, with: nshl-bot outbox DIR"
LINE_KINDS = {"- ": "list", "  * ": "choice", "  ": "fixed", "> ": "quote"}  # by how a line begins

Cap = Literal["form letter", "refusal", "question", "look-up"]
ALLOWANCES: dict[Cap, int] = {"form letter": 1, "refusal": 1, "look-up": 4, "question": 4}  # times replies_per_day


def new_token(app: App, holder: str, draft: int | None = None, commands: str = "", mail: int | None = None) -> str:
    token = secrets.token_hex(12)
    outbox.add_token(app.db, token, holder, app.now() + timedelta(app.settings.token_days), draft, commands, mail)
    return token


def without_token(text: str) -> str:
    return TOKEN.sub("", text).strip()


def send(
    app: App,
    to: Sequence[str],
    subject: str,
    text: str,
    *,
    play: int | None = None,
    token: str | None = None,
    files: Sequence[Attachment] = (),
    answers: str | None = None,
    appendix: tuple[str, str] | None = None,
    if_refused: str = HOW_TO_GET_FILES,
) -> None:
    """`appendix` is a newsletter, as text and as a page, to follow the text.

    Should the provider refuse the files, the mail goes without them, and `if_refused` says how to get them.
    """
    settings = app.settings
    if app.replies == "none" or not to:
        return
    if not subject.startswith("Re: "):
        subject = f"[{settings.name}] {subject}"
    if settings.trial and list(to) != [settings.commissioner]:
        text = f"Trial: this would have gone to {', '.join(to)}.\n\n{text}"
        to, subject = [settings.commissioner], TRIAL_MARK + subject
    opening = " ".join(text.split("\n", 1)[0].split())[:OPENING_LENGTH]
    footer = app.signature
    if token:
        subject, footer = f"{subject} [ref {token}]", f"{footer}\nKeep this mail to yourself: [ref {token}]"
    message_id, is_list_post = new_message_id(settings.address), settings.list_address in to

    def composed(text: str, files: Sequence[Attachment]) -> bytes:
        html = _html(app, text, footer, appendix and appendix[1])
        body = "\n\n".join(part.strip("\n") for part in (text, appendix and appendix[0], footer) if part) + "\n"
        letter = Letter(to, subject, body, html, files, answers, is_list_post)
        return compose(letter, f"{settings.name} bot", settings.address, message_id, app.now())

    spare = composed(_without_files(text, files, if_refused), ()) if files else None
    status = "waiting" if app.replies == "send" else "withheld"
    details = {"message_id": message_id, "subject": subject, "play": play, "token": token, "opening": opening}
    outbox.add(app.db, to, status, app.now(), **details, raw=composed(text, files), without_files=spare)


def _without_files(text: str, files: Sequence[Attachment], advice: str) -> str:
    """The first paragraph stays first, since a quote of the mail is known by its opening."""
    first, _, rest = text.strip("\n").partition("\n\n")
    names = listed([f'"{file.name}"' for file in files])
    return f"{first}\n\nNot attached after all: {names}, which the mail server refused. {advice}\n\n{rest}"


def tell_with_token(app: App, address: str, subject: str, text: str, play: int | None = None) -> None:
    """So that his reply can act."""
    send(app, [address], subject, text, play=play, token=new_token(app, address))


def tell_commissioner(app: App, subject: str, text: str, play: int | None = None) -> None:
    tell_with_token(app, app.settings.commissioner, subject, text, play)


def tell_teams(app: App, teams: Iterable[str], subject: str, text: str, files: Sequence[Attachment] = ()) -> int:
    """A mail for each team, so that no reply goes to all, and one to an address. Returns how many addresses."""
    told: set[str] = set()
    for team in teams:
        send(app, [address for address in app.owners(team) if address not in told], subject, text, files=files)
        told.update(app.owners(team))
    return len(told)


def may_send_capped(app: App, address: str, cap: Cap = "form letter") -> bool:
    """Counts a reply against the day's allowance of its kind, which ends any loop with another robot."""
    allowance = app.settings.replies_per_day * max(ALLOWANCES[cap], 3 if app.is_commissioner(address) else 1)
    count = outbox.count_capped_reply(app.db, f"{address} {cap}", app.today())
    if count == allowance + 1:
        inbox.add_notice(app.db, f"{address} had {plural(allowance, cap)} on {app.today()}, and no more.")
        send(app, [address], f"No more {cap}s today", app.render("mail/capped.txt", cap=cap, allowance=allowance))
    return count <= allowance


def _kind_of(line: str) -> str | None:
    return LINE_KINDS.get(line[:4]) or LINE_KINDS.get(line[:2])


def _html(app: App, text: str, footer: str, page: str | None) -> str:
    """The same words as the text, so that the two cannot disagree."""
    paragraphs = [
        [(kind, list(lines)) for kind, lines in groupby(paragraph.splitlines(), _kind_of)]
        for paragraph in re.split(r"\n{2,}", text.strip("\n"))
    ]
    card = app.render("mail/card.html", paragraphs=paragraphs, footer=footer.removeprefix("-- \n").splitlines())
    if page is None:
        return app.render("mail/page.html", card=Markup(card))
    body = re.search(r"<body[^>]*>", page, re.I)
    return fitted(page[: body.end()] + card + page[body.end() :] if body else card + page)
