"""Drafting and publishing. A draft is a publication rehearsed and undone, so the two cannot differ."""

from dataclasses import replace

from bot.app import outgoing
from bot.app.attachments import held
from bot.app.core import App
from bot.app.newsletter import digest, edition, new_exports, to_do
from bot.app.newsletter.edition import Edition
from bot.app.services import (
    backups,
    briefings,
    deadlines,
    deputy,
    injury_time,
    league_files,
    penalties,
    picks,
    points,
    privacy,
    roster_moves,
    waiting,
)
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal
from bot.league import playoffs
from bot.mail.parts import Attachment
from bot.messages.blocks import Content, Page, Paragraph
from bot.messages.plain import as_text
from bot.store import games, moves, newsletters, notes, results, rulebooks, rulings, seasons
from bot.store.newsletters import NOTHING_SINCE, SinceDraft

TEMPLATES = {
    "text": "newsletter/newsletter.txt",
    "markdown": "newsletter/newsletter.md",
    "html": "newsletter/newsletter.html",
}


class StaleDraft(Refusal):
    """PUBLISH answered a draft that can no longer be published, or none."""


def _make_official(app: App, late: SinceDraft) -> Edition:
    db, number = app.db, app.next_newsletter
    if not games.last_biweek(db) or not app.directory().players:
        raise Refusal("There can be no newsletter until this season's rosters and schedule are imported.")
    dropped = waiting.close_impossible(app)
    # First, as claims are settled by the standings.
    penalised = penalties.publish(app, number)
    questions = [*dropped, *roster_moves.settle(app, late), *points.questions(app)]
    carried = injury_time.cut_short(app) if app.rules.overflow == "carry" else set()
    current, first_published = rulings.all_current(db), rulings.first_published(db)
    new_rulings = []
    for game in games.all_games(db):
        ruling = current.get(game.play)
        if ruling and ruling.player and not ruling.published and game.play not in late.rulings | late.results:
            rulings.publish(db, game.play, number)
            injury_time.book(app, game.play, ruling.player, ruling.length)
            new_rulings += [(game, ruling)] if game.play not in first_published else []
    results.publish(db, number, late.results)
    results.publish_exports(db, number, late.exports)
    injury_time.place_absences(app, number, carried=carried)
    corrections = [privacy.public(app, text, has_figures=True) for text in newsletters.publish_corrections(db, number)]
    season = SeasonView(app, late.results, number)
    rulebooks.fix_points(db, season.regular, app.rules.scoring)
    made = edition.assemble(season, new_rulings, corrections, questions)
    words = [privacy.without_filed_codes(app, note) for note in notes.take_all(db)]  # a note may give an address
    return replace(made, notes=words, penalties=penalised, picks=picks.publish(app, number))


def draft(app: App, late: SinceDraft = NOTHING_SINCE) -> Edition:
    with app.transaction(keep=False):
        return _make_official(app, late)


def render(app: App, made: Edition, form: str, is_draft: bool) -> str:
    questions = [" ".join(as_text(question).split()) for question in made.questions if is_draft]
    return app.render(TEMPLATES[form], draft=is_draft, **vars(replace(made, questions=questions)))


def _to_enter(made: Edition) -> list[str]:
    """Return the roster moves that the commissioner must enter in the game."""
    return [*made.picks, *made.signings, *made.releases, *made.trades]


def prepare_draft(app: App, reader: str | None = None) -> tuple[Edition, int, Page]:
    """Return the draft as that reader may see it, the id by which a token names it, and its page for a mail."""
    made = draft(app)
    draft_id = newsletters.add_draft(app.db, made.number, made.digest)
    if reader and not app.is_commissioner(reader):
        claims = frozenset(move.id for move in moves.pending(app.db) if move.kind == "claim")
        made = replace(draft(app, SinceDraft(moves=claims)), questions=[])
    shown = replace(made, questions=[])  # the mail's own first screen has them
    return made, draft_id, Page(render(app, shown, "text", True), render(app, shown, "html", True))


def mail_draft(app: App, reader: str | None = None) -> str:
    """Mail the draft to the commissioner, or to the deputy if he is the `reader`."""
    reader = reader or app.settings.commissioner
    is_deputy = not app.is_commissioner(reader)
    made, draft_id, page = prepare_draft(app, reader)
    exports, files = ("", []) if is_deputy else new_exports.for_draft(app)
    if is_deputy:
        entries = [*to_do.for_deputy(app), *to_do.missing(app, is_brief=True, may_forfeit=False)]
    else:
        entries = to_do.for_draft(app, made)
    facts = {"entries": entries, "to_enter": [] if is_deputy else _to_enter(made), "exports": exports}
    text = app.message("mail/draft.txt", number=made.number, is_deputy=is_deputy, **facts)
    subject, advice = f"Draft of newsletter {made.number}", new_exports.AT_THE_TERMINAL
    token = outgoing.new_token(app, reader, draft_id)
    outgoing.send(app, [reader], subject, [text, page], kind="draft", token=token, files=files, if_refused=advice)
    return f"The draft of newsletter {made.number} is on its way to the {'deputy' if is_deputy else 'commissioner'}."


def mail_draft_if_due(app: App) -> None:
    deadlines.remember(app)
    if not (deadline := deadlines.latest_passed(app)):
        return
    occasion = f"draft {app.db.season}/{app.next_newsletter} for {deadline.date()}"
    if app.first_time(occasion):
        mail_draft(app)
        digest.count_draft_as_todays(app)
    if (stand_in := deputy.acting_deputy(app)) and app.first_time(f"{occasion} to {stand_in}"):
        mail_draft(app, stand_in)


def what_came_since(app: App, draft_id: int | None) -> SinceDraft | StaleDraft:
    """Return what a PUBLISH in answer to that draft must leave for the next newsletter, or why it cannot act."""
    if draft_id is None:
        return StaleDraft("PUBLISH has to answer a draft, so that you have seen what goes out.")
    seen = newsletters.draft(app.db, draft_id)
    if (seen.season, seen.number) != (app.db.season, app.next_newsletter):
        return StaleDraft(f"Newsletter {seen.number} is out already.")
    if draft(app, seen.since).digest != seen.digest:
        return StaleDraft(f"Something in that draft of newsletter {seen.number} has been changed since.")
    return seen.since


def amend_draft(app: App, draft_id: int, late: SinceDraft) -> None:
    """Make the league's present state that of the draft, apart from what had arrived late."""
    newsletters.amend_draft(app.db, draft_id, draft(app, late).digest, late)


def publish(app: App, number: int, late: SinceDraft = NOTHING_SINCE) -> dict[str, str]:
    """Publish a newsletter, and return it in each form."""
    db = app.db
    if number != app.next_newsletter:
        state = "is out already" if number in app.opened else "is not the next one"
        raise Refusal(f"Newsletter {number} {state}. The next is number {app.next_newsletter}.")
    deadline = deadlines.being_met(app)
    made = _make_official(app, late)
    forms = {form: render(app, made, form, False) for form in TEMPLATES}
    backups.save_before_newsletter(app, number)
    newsletters.add(db, number, app.now(), deadline, forms)
    rulebooks.keep_for_newsletter(db, number, app.rules)
    deadlines.remember(app)
    _mail_out(app, made, forms)
    _brief_teams(app, number)
    waiting.close_impossible(app)  # moves that came after the draft
    held.retry_all(app)
    return forms


def _mail_out(app: App, made: Edition, forms: dict[str, str]) -> None:
    settings, number = app.settings, made.number
    to_list = [settings.list_address] if settings.post_to_list and settings.list_address else []
    seeded = SeasonView(app).seeds.values() if made.closing else ()
    text = app.message(
        "mail/published.txt",
        number=number,
        posted=bool(to_list),
        could_post=bool(settings.list_address),
        to_enter=_to_enter(made),
        first_round=[pair for teams in seeded for pair in playoffs.pairings(teams)],
    )
    files = [
        Attachment(f"newsletter-{number}.{TEMPLATES[form].rpartition('.')[2]}", content.encode())
        for form, content in forms.items()
    ]
    page = Page(forms["text"], forms["html"])
    for reader in filter(None, (settings.commissioner, deputy.acting_deputy(app))):
        token = outgoing.new_token(app, reader)
        outgoing.send(app, [reader], f"Newsletter {number} is out", [text, page], token=token, files=files)
    news = f"Newsletter {number} of {seasons.name(app.db)} is out."
    outgoing.send(app, to_list, f"Newsletter {number}", [news, page])


def _brief_teams(app: App, number: int) -> None:
    subject = f"{app.rules.period_name[0].upper()}{app.rules.period_name[1:]} {number}"
    title = f"{subject} is open."
    if app.season_closed:
        subject, title = f"Newsletter {number}", f"Newsletter {number} is out, and the regular season is over."
    is_first_mail = len(app.opened) == 1 and not seasons.before(app.db)
    news: Content = [Paragraph(title, "title"), app.message("mail/introduction.txt") if is_first_mail else []]
    opened, files = games.in_biweek(app.db, number), league_files.release(app)
    briefings.send(app, app.directory().teams, subject, news, opened, files, deadline=deadlines.next_deadline(app))
