"""NOTE, TELL and DEADLINE: the commissioner's word to the league."""

import re
from dataclasses import replace

from bot.app import outgoing, wording
from bot.app.commands.call import Call
from bot.app.core import App
from bot.app.newsletter import publishing
from bot.app.services import deadlines
from bot.errors import Refusal
from bot.formats import typed_day
from bot.formats.commands import Command
from bot.phrases import listed, plural
from bot.store import notes

EVERYONE = re.compile(
    r"(?:all|everyone|everybody)\b(?![-'])(?: +(?:owners|teams)(?= *[:,]| *$))?[\s:,.]*(.*)", re.I | re.S
)


def _own_words(text: str) -> str:
    """A token in them would let any reader command as he does."""
    return outgoing.without_token(text)


def note(call: Call, command: Command) -> str:
    app, text = call.app, _own_words(command.rest)
    if not text:
        raise call.usage(command)
    if text.upper().rstrip(".") == "NONE":
        return f"Newsletter {app.next_newsletter} is rid of {plural(len(notes.take_all(app.db)), 'note')}."
    notes.add(app.db, text)
    _check_it_is_printed(app)
    undo = "" if "PUBLISH" in call.verbs else " To take your notes out again, send NOTE NONE."
    return f'Newsletter {app.next_newsletter} carries your note: "{wording.excerpt(text)}"{undo}'


def _check_it_is_printed(app: App) -> None:
    """A league's own template may be older than notes."""
    if not (app.opened and (app.settings.templates_dir / "newsletter").is_dir()):
        return
    made = publishing.draft(app)
    for form, template in publishing.TEMPLATES.items():
        if publishing.render(app, made, form, False) == publishing.render(app, replace(made, notes=[]), form, False):
            raise Refusal(f"Your own template {template} would not print it. Add the variable `notes` to that file.")


def _addressees(call: Call, text: str) -> tuple[list[str], str]:
    """The teams, and the words for them. After a bare comma, a team's name is already part of the words."""
    first, *after = text.split(None, 1)
    if his := call.app.teams_of(first.strip("<>:,").lower()):
        return list(his), "".join(after)
    head, colon, words = text.partition(":")
    named = [call.directory.teams_called(name) for name in re.split(r",|&|\band\b", head[:200]) if name.strip()]
    if colon and named and all(len(codes) == 1 for codes in named):
        return [min(codes) for codes in named], words
    team, words = call.team_and_rest(text)
    if joined := re.match(r"(?:and|&) +(\S.*)", words, re.S):
        others, words = _addressees(call, joined[1])
        return [team, *others], words
    return [team], words


def tell(call: Call, command: Command) -> str:
    app = call.app
    if not command.rest.strip():
        raise call.usage(command)
    if to_all := EVERYONE.fullmatch(command.rest):
        teams, text, whom = list(call.directory.teams), to_all[1], "all owners"
    else:
        teams, text = _addressees(call, command.rest)
        whom = listed(wording.place(call.directory, team) for team in dict.fromkeys(teams))
    if (text := _own_words(text)) in ("", "your words"):  # the second is the blank in a ready reply
        raise call.usage(command)
    if not app.owners(*teams):
        raise Refusal(f"{listed(teams)} has no address. Give it one with OWNER.")
    mail = app.render("mail/told.txt", whom=whom, lines=text.splitlines())
    outgoing.tell_teams(app, teams, f"From the commissioner: {wording.excerpt(text, 50)}", mail)
    return f'Sent to {whom}: "{wording.excerpt(text)}"'


def deadline(call: Call, command: Command) -> str:
    """Above PUBLISH it can only mean the biweek that is being opened, whose briefings then give it."""
    app, period, is_ahead = call.app, call.app.rules.period_name, "PUBLISH" in call.verbs
    if not (was := deadlines.after_publishing_now(app) if is_ahead else deadlines.next_deadline(app)):
        raise Refusal(f"No {period} is {'left' if is_ahead else 'open'}, so there is no deadline to move.")
    if not command.words:
        raise call.usage(command)
    day = typed_day.read(command.words, app.today(), was.date(), app.settings.date_order)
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
