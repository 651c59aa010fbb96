"""DRAFT, PUBLISH, NOTE and DEADLINE, which make a newsletter, and DIGEST and DISMISS."""

from dataclasses import replace

from bot.app import outgoing, wording
from bot.app.commands.call import Call
from bot.app.newsletter import digest, publishing
from bot.app.newsletter.publishing import StaleDraft
from bot.app.services import deadlines
from bot.errors import Refusal
from bot.formats import typed_day
from bot.messages.blocks import Content, Offer
from bot.phrases import plural
from bot.store import inbox, newsletters, notes


def send_digest(call: Call) -> str:
    send = digest.send_to_deputy if call.is_deputy else digest.send
    return "The digest is on its way to you." if send(call.app, even_if_told=True) else "Nothing needs you."


def dismiss(call: Call, notice: int) -> str:
    if not inbox.dismiss_notice(call.app.db, notice):
        raise Refusal(f"Your digest has no message {notice}. It may have been answered or dismissed already.")
    return f"Dismissed message {notice}."


def draft(call: Call) -> str:
    return publishing.mail_draft(call.app, call.sender)


def publish(call: Call, number: int | None) -> str:
    if isinstance(call.draft, StaleDraft):
        raise call.draft
    number = call.app.next_newsletter if number is None else number
    late = call.draft
    if call.is_deputy:  # the deputy gets no exports, so they wait for the commissioner's next draft
        late = replace(late, exports=frozenset(range(newsletters.marks(call.app.db).last_export + 1)))
    publishing.publish(call.app, number, late)
    call.will_publish = False
    return f"Newsletter {number} is out. The final text is on its way to you, and each owner's briefing to him."


def note(call: Call, text: str) -> Content:
    app = call.app
    if text.upper().rstrip(".") == "NONE":
        return f"Removed {plural(len(notes.take_all(app.db)), 'note')} from newsletter {app.next_newsletter}."
    notes.add(app.db, text)
    undo = [] if call.will_publish else [Offer("Take your notes out again", "NOTE NONE")]
    return [f'Newsletter {app.next_newsletter} carries your note: "{wording.excerpt(text)}"', undo]


def deadline(call: Call, typed: str) -> str:
    """Move the deadline. Above a PUBLISH, that is the deadline of the biweek that is about to open."""
    app, period, is_ahead = call.app, call.app.rules.period_name, call.will_publish
    if not (was := deadlines.after_publishing_now(app) if is_ahead else deadlines.next_deadline(app)):
        raise Refusal(f"No {period} is {'left' if is_ahead else 'open'}, so there is no deadline to move.")
    day = typed_day.read(typed, app.today(), was.date(), app.settings.date_order)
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
