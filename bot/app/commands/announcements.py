"""NOTE, TELL and DEADLINE: the commissioner's announcements."""

import re

from bot.app import outgoing, wording
from bot.app.commands.arguments import Team, Text, TypedDay, own_words
from bot.app.commands.call import Call
from bot.app.commands.parsing import Cursor
from bot.app.services import deadlines
from bot.errors import Refusal
from bot.messages.blocks import Content, Offer
from bot.phrases import listed, plural
from bot.store import inbox, notes

EVERYONE = r"(?:all|everyone|everybody)\b(?![-'])(?: +(?:owners|teams)(?= *[:,]| *$))?[\s:,.]*"


class Message(Text):
    """The commissioner's words, with their line breaks."""

    def __init__(self) -> None:
        super().__init__("text", is_verbatim=True)

    def read(self, at: Cursor) -> str | None:
        return own_words(at.take_words()) or None


class Addressees(Team):
    """ALL, which gives an empty list, an owner's address, or teams. After a bare comma, a name is part of the text."""

    label, pattern, question = "team|ALL", ".*", ""

    def read(self, at: Cursor) -> list[str] | None:
        if at.take(EVERYONE):
            return []
        first, *after = at.text.split(None, 1) or [""]
        if owned := at.call.app.teams_of(first.strip("<>:,").lower()):
            at.text = "".join(after)
            return list(owned)
        head, colon, words = at.text.partition(":")
        named = [at.call.directory.teams_called(name) for name in re.split(r",|&|\band\b", head[:200]) if name.strip()]
        if colon and named and all(len(codes) == 1 for codes in named):
            at.text = words
            return [min(codes) for codes in named]
        if not (team := super().read(at)):
            return None
        return [str(team), *((self.read(at) or []) if at.take(r"(?:and|&) +(?=\S)") else [])]


def note(call: Call, text: str) -> Content:
    app = call.app
    if text.upper().rstrip(".") == "NONE":
        return f"Removed {plural(len(notes.take_all(app.db)), 'note')} from newsletter {app.next_newsletter}."
    notes.add(app.db, text)
    undo = [] if call.will_publish else [Offer("Take your notes out again", "NOTE NONE")]
    return [f'Newsletter {app.next_newsletter} carries your note: "{wording.excerpt(text)}"', undo]


def tell(call: Call, named: list[str], text: str) -> str:
    app, teams = call.app, list(dict.fromkeys(named or call.directory.teams))
    whom = listed(wording.place(call.directory, team) for team in teams) if named else "all owners"
    if not app.owners(*teams):
        raise Refusal(f"{listed(teams)} has no address. Give it one with OWNER.")
    mail = app.message("mail/told.txt", whom=whom, text=text)
    outgoing.tell_teams(app, teams, f"From the commissioner: {wording.excerpt(text, 50)}", mail)
    for address in app.owners(*named):
        inbox.close_answered_notices(app.db, address)
    return f'Sent to {whom}: "{wording.excerpt(text)}"'


def deadline(call: Call, typed: TypedDay) -> str:
    """Move the deadline. Above a PUBLISH, that is the deadline of the biweek that is about to open."""
    app, period, is_ahead = call.app, call.app.rules.period_name, call.will_publish
    if not (was := deadlines.after_publishing_now(app) if is_ahead else deadlines.next_deadline(app)):
        raise Refusal(f"No {period} is {'left' if is_ahead else 'open'}, so there is no deadline to move.")
    day = typed.counted_from(was.date())
    if day == was.date() and not is_ahead:
        return f"The deadline is {wording.moment(was)} already."
    biweek = app.next_newsletter if is_ahead else app.open_biweek
    due = deadlines.move(app, day, biweek)
    year = f" ({due.year})" if (due - app.now()).days > 180 else ""
    news = f"The deadline of {period} {biweek} is now {wording.moment(due)}{year}."
    if is_ahead:
        return f"{news} The briefings say so."
    outgoing.tell_teams(app, call.directory.teams, "New deadline", f"{news} It was {wording.moment(was)}.")
    following = deadlines.following(app)
    return f"{news} The owners have been told." + (f" The next stays {wording.moment(following)}." if following else "")
