"""Take a boxscore from a mail to a recorded game, or hold it with the reason."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.app import wording
from bot.app.attachments import contents, dates, reading
from bot.app.attachments.contents import Submission
from bot.app.core import App
from bot.app.incoming import Incoming
from bot.app.services import scores
from bot.app.services.injury_rolls import Report
from bot.errors import Unreadable
from bot.formats import commands, english, matching
from bot.formats.boxscore.detection import without_boxscore
from bot.formats.boxscore.lines import LINE_END
from bot.formats.english import files, scan, sentences
from bot.formats.matching import Match
from bot.league.model import Boxscore, Game, marks
from bot.league.playoffs import may_end_tied
from bot.mail import limits
from bot.messages.blocks import Offer
from bot.phrases import listed
from bot.store import games, inbox, results, roles
from bot.store.inbox import ItemOutcome
from bot.store.results import Source

REJECT = Offer("Reject it", "REJECT {id}", reason="It cannot count as it was sent.")
ACCEPT_OR_REJECT = Offer("Count it", "ACCEPT {id}"), REJECT
NOT_ON_FILE = "is not on file for either team."
LIST_DELAY = timedelta(hours=1)


@dataclass(frozen=True)
class Approval:
    """What the commissioner has said of a held boxscore."""

    trusted: bool = False  # it counts, whoever sent it
    game: Game | None = None  # it counts as this game, even in place of a recorded result


def read(app: App, submission: Submission) -> Boxscore:
    """Read a boxscore by today's rosters, or else by those of an overdue game between its teams."""
    try:
        return reading.boxscore(app, submission, app.biweek_in_play)
    except Unreadable as error:
        late = games.between(app.db, *error.teams) if error.teams and error.name else []
        for game in late:
            if app.is_open(game) and not game.played:
                with suppress(Unreadable):
                    return reading.boxscore(app, submission, game.biweek)
        raise


def find_game(
    app: App, box: Boxscore, submission: Submission, labels: list[str], chosen: Game | None = None
) -> tuple[Boxscore, Match]:
    """Find the game. Return it with the boxscore as read by the rosters of that game's own biweek."""
    labels = [matching.without_period(label, app.rules.period_name) for label in labels]
    candidates = games.between(app.db, box.visitor, box.home)
    teams = " at ".join(wording.place(app.directory(), code) for code in (box.visitor, box.home))
    if chosen and chosen not in candidates:
        raise Unreadable(f"Game {chosen.number} is not {teams}.")
    if not candidates:
        raise Unreadable(f"The schedule has no game of {teams}.")
    if app.season_closed and not chosen:
        open_names = {name for game in candidates for name in matching.names_of(game)}
        for name in sorted(matching.playoff_names_in(" ".join(labels), app.rules.series_games) - open_names):
            if set(name.split("-")[:2]) == {box.visitor, box.home}:
                raise Unreadable(f"No open series has a game {name} with {teams}.")

    def recorded(game: Game) -> dict[int, object]:
        return marks(results.appearances(app.db, game, app.directory().players))

    found = matching.match(box, labels, [chosen] if chosen else candidates, app.opened, recorded)
    if app.is_open(found.game) and found.game.biweek != app.biweek_in_play:
        box = reading.boxscore(app, submission, found.game.biweek)
    return box, found


def take(incoming: Incoming, submission: Submission, approval: Approval, remarks: tuple[str, ...] = ()) -> ItemOutcome:
    """Count a boxscore, or say why it does not count."""
    app, labels = incoming.app, [submission.name, incoming.topic]
    if submission.is_too_large:
        limit = f"{limits.TEXT_BYTES // 10**6} MB"
        return ItemOutcome("refused", f"It is over the {limit} that a boxscore may be. Send it again with less in it.")
    try:
        box = read(app, submission)
        if twin := _already_recorded(incoming, submission, box, approval):
            return twin
        box, found = find_game(app, box, submission, labels, approval.game)
    except Unreadable as error:
        return _unreadable(incoming, submission, error)
    doubt = dates.doubt(incoming, box, found.game, labels)
    if doubt and not approval.trusted:
        return _out_of_place(incoming, box, doubt)
    verdict = _obstacle(incoming, submission, box, found, approval)
    if verdict is None:
        verdict = _record(incoming, submission, box, found, remarks)
        dates.note_accepted(incoming, box, doubt)
    return replace(verdict, fingerprint=box.fingerprint)


def receive(incoming: Incoming, submission: Submission, remarks: tuple[str, ...]) -> None:
    """Take a newly arrived boxscore, and tell its sender if it did not simply count."""
    verdict = take(incoming, submission, Approval(), remarks)
    if verdict.outcome in ("held", "waiting", "refused") and verdict.fingerprint:
        for item in inbox.items_like(incoming.app.db, verdict.fingerprint):
            is_open_twin = item.is_open and item.cause == verdict.cause
            is_same_mail = item.message_id is not None and item.message_id == incoming.mail.message_id
            if is_open_twin or (is_same_mail and item.outcome == "refused"):
                verdict = ItemOutcome("duplicate", f"The same as item {item.id}.", fingerprint=verdict.fingerprint)
                break
    incoming.record("game", verdict, submission.slot)
    name = f'"{submission.name}"' if submission.name else "Your boxscore"
    if verdict.outcome == "held":
        advice = "The commissioner will be told. If the file is wrong, send a corrected one."
        incoming.say(f"{name} is held, and does not count yet. {verdict.reason}\n{advice}")
    elif verdict.outcome == "waiting":
        incoming.say(f"{name} is safe, and will count by itself. {verdict.reason}", changed=True)
    elif verdict.outcome == "refused":
        incoming.say(f"{name} was not counted. {verdict.reason}")


def _may_report(incoming: Incoming, box: Boxscore, approval: Approval) -> bool:
    """Return whether the sender may report the game. An owner is judged by the teams that he had when his mail came."""
    teams = {box.visitor, box.home}
    if approval.trusted or incoming.from_commissioner or not teams.isdisjoint(incoming.teams):
        return True
    return not teams.isdisjoint(roles.teams_left_since(incoming.app.db, incoming.mail.sender, incoming.arrived_at))


def _out_of_place(incoming: Incoming, box: Boxscore, doubt: dates.Doubt) -> ItemOutcome:
    stranger = "" if _may_report(incoming, box, Approval()) else f" {incoming.mail.sender} {NOT_ON_FILE}"
    other = doubt.other_game
    as_other = [Offer(f"Count it as game {other.number}", f"ACCEPT {{id}} AS {other.number}")] if other else []
    cause = doubt.cause + stranger if doubt.cause else doubt.reason
    return ItemOutcome("held", doubt.reason + stranger, cause, [*as_other, *ACCEPT_OR_REJECT], box.fingerprint)


def teaching_offers(error: Unreadable) -> list[Offer]:
    """Offer to teach the bot the column or the name that it could not read."""
    offers = [Offer("Say which column gives the time", f"COLUMN {error.column}")] if error.column else []
    if error.name and error.suggestion:
        offers.append(Offer(f"Read it as {error.suggestion}", f"ALIAS {error.name} = {error.suggestion}"))
    elif error.name:
        offers.append(Offer("Say who that is", f"ALIAS {error.name} =", blank="the player"))
    return offers


def _unreadable(incoming: Incoming, submission: Submission, error: Unreadable) -> ItemOutcome:
    by_hand = [] if error.name else [Offer("Enter the score yourself", "RESULT", blank="game visitor-home")]
    offers = [*teaching_offers(error), Offer("Read it again", "RETRY {id}"), *by_hand, REJECT]
    stranger = "" if incoming.from_member else f" It came from {incoming.mail.sender}, who is not on file."
    found = "".join(f"\nFound: {each}" for each in error.found if not error.name)
    return ItemOutcome("held", f"{error}{stranger}{found}", error.cause, offers, submission.slot)


def _already_recorded(
    incoming: Incoming, submission: Submission, box: Boxscore, approval: Approval
) -> ItemOutcome | None:
    """Judge a boxscore that has been recorded before. It counts once, but may bring an export."""
    known = results.with_fingerprint(incoming.app.db, box.fingerprint)
    if not known or (approval.game and not known.current):
        return None
    is_same_mail = known.message_id is not None and known.message_id == incoming.mail.message_id
    if not known.current and not is_same_mail:
        fate = "was voided" if known.voided else "has been corrected since"
        reason = f"It is the same as an earlier boxscore of game {known.number}, which {fate}."
        return ItemOutcome("held", reason, reason, ACCEPT_OR_REJECT, box.fingerprint, known.number)
    if known.current and _may_report(incoming, box, approval):
        _answer_repeat(incoming, submission, known, is_same_mail)
    return ItemOutcome("duplicate", f"Game {known.number} is recorded with this boxscore.", fingerprint=box.fingerprint)


def _answer_repeat(
    incoming: Incoming, submission: Submission, known: results.RecordedResult, is_same_mail: bool
) -> None:
    app = incoming.app
    is_refused = app.settings.commas == "refuse" and submission.comma_names
    if submission.exports and not is_refused and contents.keep_exports(app, known.play, submission.exports):
        fixes = [fix for export in submission.exports for fix in export.fixes("export")]
        incoming.say("\n".join([f"Game {known.number} was in already. I kept this export for it.", *fixes]), True)
    elif not is_same_mail and app.now() - known.recorded_at > LIST_DELAY:
        incoming.say(f"Game {known.number} was in already, with this same boxscore. Nothing has changed.")


def _obstacle(
    incoming: Incoming, submission: Submission, box: Boxscore, found: Match, approval: Approval
) -> ItemOutcome | None:
    """Return the first reason why a boxscore that has been read and matched cannot count now."""
    app, game = incoming.app, found.game
    label = files.calls_it_an_exhibition([incoming.topic, submission.name], sentences.split(incoming.words[:2000]))
    if label and not (approval.trusted or game.played):
        cause = "It is called an exhibition, or said not to count."
        reason = f'{cause} ("{wording.excerpt(label, 100)}") Counted, it would be game {game.number}.'
        return ItemOutcome("held", reason, cause, ACCEPT_OR_REJECT)
    if not _may_report(incoming, box, approval):
        cause = f"{incoming.mail.sender or 'The sender'} {NOT_ON_FILE}"
        played = ", which has a result already" if game.played else ""
        score = f"{box.visitor} {box.visitor_goals} at {box.home} {box.home_goals}"
        reason = f"{cause} It reads {score}, for game {game.number}{played}."
        if game.played:
            return ItemOutcome("held", reason, reason, ACCEPT_OR_REJECT, instead_of=game.number)
        return ItemOutcome("held", reason, cause, ACCEPT_OR_REJECT)
    if app.settings.commas == "refuse" and submission.comma_names and not approval.trusted:
        names = listed(f'"{name}"' for name in submission.comma_names)
        return ItemOutcome("refused", f"There is a comma in {names}. Please rename, and send the game again.")
    if game.biweek and game.biweek >= app.next_newsletter:
        period = f"{app.rules.period_name} {game.biweek}"
        return ItemOutcome("waiting", f"Game {game.number} is in {period}, which is not open yet.", "early")
    if box.visitor_goals == box.home_goals and not may_end_tied(game):
        reason = f"Game {game.number} is a playoff game, and cannot end in a tie."
        return ItemOutcome("held", reason, reason, [REJECT])
    if approval.game or (app.is_open(game) and not game.played):
        return None
    if not game.played:
        reason = f"Game {game.number} is from before the bot, and may be in the imported records already."
        return ItemOutcome("held", reason, reason, ACCEPT_OR_REJECT, instead_of=game.number)
    reason = (
        f"Game {game.number} is recorded as {wording.matchup(app.directory(), game)}. This boxscore "
        f"({box.visitor_goals}-{box.home_goals}) {'nearly copies' if found.near_copy else 'differs from'} that one, "
        "so it needs the commissioner's word."
    )
    as_other = Offer("Count it as another game", "ACCEPT {id} AS", blank="that game's number")
    offers = Offer("Take it as a correction", "ACCEPT {id}"), as_other, REJECT
    return ItemOutcome("held", reason, reason, offers, instead_of=game.number)


def _record(
    incoming: Incoming, submission: Submission, box: Boxscore, found: Match, remarks: tuple[str, ...]
) -> ItemOutcome:
    app, game = incoming.app, found.game
    content, notes = submission.content, incoming.text
    if content is None:
        first, last = box.span
        pasted = "\n".join(LINE_END.split(submission.text)[first - 1 : last])
        content = _without_secrets(incoming, pasted).encode("utf-8", "replace")
        notes = without_boxscore(submission.text, box) if submission.text.strip() == notes.strip() else ""
    notes = _without_secrets(incoming, notes)
    public = (part for part in notes.split("\n\n") if not scan.speaks_of_a_move(part, app.directory(), incoming.teams))
    notes = "\n\n".join(public)
    source = Source(box.fingerprint, incoming.id, submission.stored_name, notes, content)
    fixes = submission.fixes()
    contents.keep_exports(app, game.play, submission.exports)
    if not results.has_export(app.db, game.play):
        fixes.append("The export file is missing. Reply to this mail with it attached, zipped; a link is not enough.")
    details = [f"I took this as game {game.number}, {found.how}."] if found.how else []
    for team in game.teams if app.rules.injuries else ():
        goalies = [row for row in box.appearances if row.team == team and row.time_is_assumed]
        untimed = f"The boxscore gives no time for {listed(row.player.name for row in goalies)}"
        if len(goalies) > 1:
            how = "by the shots that they faced" if len({row.seconds for row in goalies}) > 1 else "equally"
            remarks = (*remarks, f"{untimed}, so I shared the game between them {how}.")
        elif goalies:
            details.append(f"{untimed}, so I took him to have played the whole game.")
    report = Report("is corrected" if game.played else "is in", fixes, remarks=remarks, details=details)
    also_to = [incoming.mail.sender] if incoming.from_commissioner else []
    game = scores.record_boxscore(app, game, box, source, report, also_to)
    reason = f"Game {game.number}: {wording.matchup(app.directory(), game)}."
    app.log(incoming.mail.sender, reason, f"The boxscore in mail {incoming.id}.", is_by_file=True)
    return ItemOutcome("processed", reason)


def _without_secrets(incoming: Incoming, text: str) -> str:
    """Remove lock codes and commands. An owner's "NOTE: ..." stays, as a remark on the game."""
    is_his = incoming.from_commissioner
    grammar = {verb: syntax for verb, syntax in incoming.app.grammar.items() if is_his or not syntax.capitals_only}
    return commands.without_commands(english.without_lock_codes(text), grammar)
