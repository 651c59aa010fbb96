"""Queueing mail. Nothing here touches the network, so a mail commits with the change that earned it."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Literal

from bot.app.core import App
from bot.mail.compose import Letter, compose, new_message_id
from bot.mail.fitting import fitted
from bot.mail.parts import Attachment
from bot.messages.blocks import Block, Content, Offer, PlainOnly, blocks_of, dump_offers, offers_in
from bot.messages.html import as_html, mailto
from bot.messages.plain import as_text
from bot.phrases import listed, plural
from bot.store import inbox, outbox

TRIAL_MARK = "[Trial] "
OPENING_LENGTH = 40
HOW_TO_GET_FILES = "The commissioner can get the whole mail at the bot's computer, with: nshl-bot outbox DIR"

Cap = Literal["form letter", "refusal", "question", "look-up"]
ALLOWANCES: dict[Cap, int] = {"form letter": 1, "refusal": 1, "look-up": 4, "question": 4}  # times replies_per_day


def new_token(app: App, holder: str, draft: int | None = None, commands: str = "", mail: int | None = None) -> str:
    token = secrets.token_hex(12)
    outbox.add_token(app.db, token, holder, app.now() + timedelta(app.settings.token_days), draft, commands, mail)
    return token


def send(
    app: App,
    to: Sequence[str],
    subject: str,
    content: Content,
    *,
    kind: outbox.Kind = "other",
    play: int | None = None,
    token: str | None = None,
    files: Sequence[Attachment] = (),
    answers: str | None = None,
    if_refused: str = HOW_TO_GET_FILES,
) -> None:
    """Queue a mail. If it has a `token`, it is for one reader, and each of its buttons gets a token of its own.

    Should the provider refuse the files, the mail goes without them, and `if_refused` says how to get them.
    """
    settings, blocks = app.settings, blocks_of(content)
    if app.replies == "none" or not to:
        return
    assert not token or len(to) == 1, "a mail to several people carries no token"
    links = {offer: _button_link(app, offer, subject, token) for offer in dict.fromkeys(offers_in(blocks))}
    if not subject.startswith("Re: "):
        subject = f"[{settings.name}] {subject}"
    if settings.trial and list(to) != [settings.commissioner]:
        blocks = blocks_of([f"Trial: this would have gone to {', '.join(to)}.", blocks])
        to, subject = [settings.commissioner], TRIAL_MARK + subject
    opening = " ".join(as_text(blocks[:2]).split("\n", 1)[0].split())[:OPENING_LENGTH]
    footer = app.signature
    if token:
        subject, footer = f"{subject} [ref {token}]", f"{footer}\nKeep this mail to yourself: [ref {token}]"
    message_id, is_list_post = new_message_id(settings.address), settings.list_address in to

    def composed(blocks: list[Block], files: Sequence[Attachment]) -> bytes:
        html = fitted(as_html(blocks, settings.name, footer.removeprefix("-- \n"), links.get))
        letter = Letter(
            to,
            subject,
            f"{as_text(blocks)}\n\n{footer}\n",
            html,
            [*files, *_detail_files(blocks)],
            answers,
            is_list_post,
        )
        return compose(letter, f"{settings.name} bot", settings.address, message_id, app.now())

    spare = composed(_without_files(blocks, files, if_refused), ()) if files else None
    status = "waiting" if app.replies == "send" else "withheld"
    details = {"message_id": message_id, "subject": subject, "play": play, "token": token, "opening": opening}
    details |= {"kind": kind, "offers": dump_offers(links)}
    outbox.add(app.db, to, status, app.now(), **details, raw=composed(blocks, files), without_files=spare)


def _button_link(app: App, offer: Offer, subject: str, mail_token: str | None) -> str | None:
    """Return a button's link. A tap starts a new mail in no thread, so its subject carries the button's token."""
    tag, suffix = f"[{app.settings.name}] ", ""
    about = subject.removeprefix("Re: ").removeprefix(tag) if offer.command in ("YES", "NO") else offer.command
    if mail_token:
        token = secrets.token_hex(12)
        outbox.add_button(app.db, token, mail_token, offer)
        suffix = f" [ref {token}]"
    subject = f"{tag}{offer.label}" + ("" if about.lower() == offer.label.lower() else f": {about}")
    return mailto(app.settings.address, offer.subject or subject, offer, suffix)


def _detail_files(blocks: list[Block]) -> list[Attachment]:
    details = (block for block in blocks if isinstance(block, PlainOnly) and block.file_name)
    return [Attachment(block.file_name, f"{as_text(block)}\n".encode()) for block in details]


def _without_files(blocks: list[Block], files: Sequence[Attachment], advice: str) -> list[Block]:
    """Say that the files are missing. The first block stays first, since a quote is known by its opening."""
    names = listed([f'"{file.name}"' for file in files])
    news = f"Not attached after all: {names}, which could not be sent. {advice}"
    return blocks_of([blocks[:1], news, blocks[1:]])


def tell_with_token(
    app: App, address: str, subject: str, content: Content, play: int | None = None, kind: outbox.Kind = "other"
) -> None:
    """Queue a mail whose buttons and replies can act."""
    send(app, [address], subject, content, kind=kind, play=play, token=new_token(app, address))


def tell_commissioner(app: App, subject: str, content: Content, kind: outbox.Kind = "other") -> None:
    tell_with_token(app, app.settings.commissioner, subject, content, kind=kind)


def tell_teams(app: App, teams: Iterable[str], subject: str, content: Content, files: Sequence[Attachment] = ()) -> int:
    """Mail each team apart, so that no reply goes to all, and each address once. Return the number of addresses."""
    told: set[str] = set()
    for team in teams:
        send(app, [address for address in app.owners(team) if address not in told], subject, content, files=files)
        told.update(app.owners(team))
    return len(told)


def may_send_capped(app: App, address: str, cap: Cap = "form letter") -> bool:
    """Count a reply against the day's allowance of its kind, which ends any loop with another robot."""
    allowance = app.settings.replies_per_day * max(ALLOWANCES[cap], 3 if app.is_commissioner(address) else 1)
    count = outbox.count_capped_reply(app.db, f"{address} {cap}", app.today())
    if count == allowance + 1:
        inbox.add_notice(
            app.db, f"{address} had {plural(allowance, cap)} on {app.today()}, and no more.", about=f"{address} capped"
        )
        send(app, [address], f"No more {cap}s today", app.message("mail/capped.txt", cap=cap, allowance=allowance))
    return count <= allowance
