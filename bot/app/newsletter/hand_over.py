"""Passing the job on, when the config names a new commissioner."""

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.newsletter import digest
from bot.app.services import deadlines, people
from bot.store import calendar, deliveries, roles, seasons


def follow_the_config(app: App) -> None:
    """If the commissioner has changed, end the old one's tokens, welcome the new one and tell the owners."""
    new = app.settings.commissioner
    if roles.holders(app.db, "commissioner") == [new]:
        return
    with app.transaction():
        for old in people.set_holders(app, "commissioner", [new]).left:
            _hand_over(app, old, new)


def _hand_over(app: App, old: str, new: str) -> None:
    app.log(new, f"{new} has taken over from {old} as commissioner.", "The config was changed.")
    if app.deputy == new:
        people.set_deputy(app, None)
    calendar.set_away(app.db, None)
    deliveries.forward_from_former_holders(app.db)  # so that the notices in an unsent digest are told again
    deadline = deadlines.next_deadline(app)
    facts = {"old": old, "deadline": deadline and wording.moment(deadline), "is_due": deadlines.latest_passed(app)}
    digest.send_welcome(app, app.message("mail/new_commissioner.txt", deputy=app.deputy, **facts))
    if app.settings.trial or not (app.opened or seasons.before(app.db)):  # the owners have not heard from the bot yet
        return
    news = app.message("mail/hand_over.txt", old=old, new=new)
    outgoing.tell_teams(app, app.directory().teams, "A new commissioner", news)
    if not app.teams_of(old):
        outgoing.send(app, [old], "A new commissioner", news)
