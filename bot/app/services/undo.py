"""Record the commissioner's and the deputy's steps, and take one back. No command needs an inverse of its own."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from bot.app import outgoing, wording
from bot.app.core import App
from bot.app.services import deadlines, deputy, injury_rolls, people, playoff_series
from bot.errors import Refusal
from bot.league.model import FREE_AGENT, Game
from bot.messages.blocks import Bullets
from bot.phrases import listed, some, without_token
from bot.store import games, inbox, moves, players, results, roles, row_log, rulings, seasons, steps
from bot.store.moves import Move
from bot.store.steps import Entry

# A step that changes one of these begins a new stage of the league, on which everything later rests.
STAGES = {"newsletter", "season", "pick", "entry_draft"}
GIVE_IT_AGAIN = "Correct it with a new command instead."


@dataclass
class Step:
    """The step that one mail's commands join. It has a number once one of them has acted."""

    number: int | None = None


@contextmanager
def recorded(app: App, who: str, line: str, step: Step | None = None, if_unchanged: bool = True) -> Iterator[None]:
    """Do the block in a transaction, as one command of the step."""
    db, step = app.db, step or Step()
    with app.transaction():
        mails_from, unread, undone = steps.next_mail(db), inbox.count_to_do(db), steps.count_undone(db)
        with row_log.recording(db) as changes:
            yield
        if (changes or if_unchanged) and steps.count_undone(db) == undone:  # an undo is not itself a step
            more = {"who": who, "line": wording.excerpt(line, 100), "rereads": inbox.count_to_do(db) > unread}
            step.number = steps.add(db, step.number, app.now(), changes, mails_from, **more)


def standing(app: App, who: str) -> list[Entry]:
    """Return the commands that this person may undo, newest first. The deputy may undo only his own."""
    return [entry for entry in steps.standing(app.db) if app.is_commissioner(who) or entry.who == who]


def step_among(entries: list[Entry], number: int | None) -> list[Entry]:
    """Return the commands of that step, or else of the latest one."""
    if step := [entry for entry in entries if entry.number == (number or entries[0].number)]:
        return step
    raise Refusal("That step has been undone already, or is too old." if number else "There is nothing to undo.")


def described(step: list[Entry]) -> str:
    return listed(f'"{entry.line}"' for entry in reversed(step))


def take_back(app: App, who: str, number: int | None) -> str:
    """Undo that step, or else the latest one. Refuse if something rests on it."""
    db, own, stage_before = app.db, standing(app, who), deadlines.stage(app)
    step = step_among(own, number)
    what, holders = described(step), roles.current(db)
    told: dict[str, list[str]] = defaultdict(list)
    changed = {game for entry in step for game in steps.games_changed(db, entry.rows)}
    for entry in step:
        try:
            _revert(app, who, entry)
        except Refusal as why:
            earlier, other = next((e for e in own if e.number < entry.number), None), ""
            if earlier and not (number or _stages(earlier) or _stages(entry)):  # stages are undone in order
                other = f' To undo the step before it, "{earlier.line}", send UNDO STEP {earlier.number}.'
            raise Refusal(f"I cannot undo {what}, so nothing has changed. {why}{other}") from None
        for address, subject in steps.withdraw_mail(db, entry):
            told[address].append(without_token(subject))
    if all(entry.is_empty for entry in step):
        return f"Nothing was put back, as {what} changed no record. Another UNDO takes back the step before it."
    people.follow_an_undo(app, holders)
    now = [game for game in games.all_games(db) if game.id in changed and app.is_open(game)]
    if step[0].who == app.deputy:
        told.setdefault(step[0].who, [])
    told.pop(who, None)
    stage = [deadlines.stage(app)] if deadlines.stage(app) != stage_before else []
    author = "The commissioner" if app.is_commissioner(who) else "The deputy"
    for address, subjects in told.items():
        news = [f"{author} has undone {what if address == step[0].who else 'a step'}.", *stage]
        if lost := {role.team for role in holders if role.address == address} - {"", *app.teams_of(address)}:
            news.append(f"You no longer act for {listed(sorted(lost))}.")
        _send_correction(app, address, subjects, now, " ".join(news))
    states = [*stage, *(_state(app, game) for game in now[:3])]
    mail = f"I have sent a correction to {some(told)}." if told else "No mail about it had gone to anybody else."
    return " ".join([f"Undone: {what}.", *states, mail])


def _revert(app: App, who: str, entry: Entry) -> None:
    db = app.db
    later = [other for other in steps.standing(db) if other.id > entry.id]
    _check_nothing_rests_on(app, who, entry, later)
    try:
        steps.revert(db, entry)
    except row_log.Conflict as conflict:
        _refuse_for(app, who, [e for e in later if any(c[:2] == (conflict.table, conflict.key) for c in e.rows)])
        later_thing = "roster move" if conflict.table == "transfer" else f"{conflict.table.replace('_', ' ')} record"
        raise Refusal(f"A later {later_thing} rests on it. {GIVE_IT_AGAIN}") from None
    steps.mark_undone(db, entry)
    db.season = seasons.latest(db)
    results.recount(db)
    directory = app.directory()
    if app.deputy == app.settings.commissioner:
        raise Refusal("It would make you your own deputy.")
    if players.with_history(db) - {None, *directory.players}:
        raise Refusal(f"A player whom it added has been in a game or a move since. {GIVE_IT_AGAIN}")
    if gone := {player.team for player in directory.players.values()} - {FREE_AGENT, *directory.teams}:
        raise Refusal(f"{some(sorted(gone))} has been given players since. {GIVE_IT_AGAIN}")


def _check_nothing_rests_on(app: App, who: str, entry: Entry, later: Sequence[Entry]) -> None:
    """The log sees what was written after a step, but not what was decided by reading it. These checks cover that."""
    db, schedule = app.db, games.all_games(app.db)
    if entry.rereads:
        raise Refusal("It had a mail read again, and what that mail asked for has been done. Correct that instead.")
    if entry.season != db.season:
        raise Refusal(f"Season {seasons.name(db)} has begun since. {GIVE_IT_AGAIN}")
    ids, since = steps.games_changed(db, entry.rows), steps.games_ruled_since(db, entry)
    changed = [game for game in schedule if game.id in ids]
    series = {game.series for game in changed if game.series}
    opened = {c.key["number"] for c in entry.rows if c.table == "newsletter" and c.before is None}
    for game in schedule:
        if game.id in since and (game.id in ids or game.series in series or game.biweek in opened):
            raise Refusal(f"Game {game.number} has had a result or a ruling since. {_corrections(game)}")
        if game.played and game.biweek in opened:  # it was waiting for this newsletter
            raise Refusal(f"It let game {game.number} count, which has been rolled. {_corrections(game)}")
    for game in changed:
        playoff_series.check_may_reopen(app, game)
        if who != entry.who == app.deputy and deputy.decides_alone(app, game):
            raise Refusal(f"Game {game.number} is your own, so only your deputy can undo his decision.")
    if _stages(entry):
        _refuse_for(app, who, [other for other in later if other.rows])
    for move in _moves_resting_on(app, entry):
        # Claims are private, and the deputy may be a rival.
        named = f"{move.team}'s {move.kind}" if app.is_commissioner(who) else "A roster move"
        raise Refusal(f"{named} has come in since, and rests on it. {GIVE_IT_AGAIN}")


def _moves_resting_on(app: App, entry: Entry) -> Iterator[Move]:
    """Yield the later moves that were made in the stage that the step began, or by an owner whom it appointed."""
    stages, all_moves = _stages(entry), moves.all_moves(app.db)
    settled = {change.key["id"] for change in entry.rows if change.table == "move"}
    touched = {player for move in all_moves if move.id in settled for player in move.players}
    appointed = {change.key["id"] for change in entry.rows if change.table == "role" and change.before is None}
    in_new_hands = {role.team for role in roles.current(app.db) if role.id in appointed}
    for move in (m for m in all_moves if m.id > entry.last_move and m.status in ("pending", "offered", "done")):
        # A waiting move can as well wait for the earlier newsletter, unless that moved one of its players.
        can_wait = move.status != "done" and stages == {"newsletter"} and touched.isdisjoint(move.players)
        if (stages and not can_wait) or move.team in in_new_hands:
            yield move


def _stages(entry: Entry) -> set[str]:
    return STAGES & {change.table for change in entry.rows}


def _refuse_for(app: App, who: str, later: Sequence[Entry]) -> None:
    """Refuse because of the latest of these steps. The deputy is not shown the commissioner's, which may be private."""
    for step in later[:1]:
        if step not in standing(app, who):
            raise Refusal("A later step of the commissioner's rests on it, so only he can undo it.")
        raise Refusal(f'A later step rests on it: "{step.line}". To undo that first, send UNDO STEP {step.number}.')


def _corrections(game: Game) -> str:
    return f"To correct a game, send RESULT, OVERRULE or VOID with its number, as in RESULT {game.number} 3-2."


def _state(app: App, game: Game) -> str:
    ruling = rulings.current(app.db, game.play)
    injury = f" Injury: {injury_rolls.summary(app, ruling)}." if ruling and ruling.player else ""
    state = "stands" if game.played else "has no result"
    return f"The record of game {game.number} {state}: {wording.matchup(app.directory(), game)}.{injury}"


def _send_correction(app: App, address: str, subjects: Sequence[str], changed: Sequence[Game], news: str) -> None:
    """Name only the mails that this reader got, and his own games: the rest of the step may be private."""
    own = [_state(app, game) for game in changed if set(game.teams) & set(app.teams_of(address))]
    news += " Please disregard this mail of mine:" if subjects else ""
    title = subjects[0].removeprefix(f"[{app.settings.name}] ") if subjects else "a step is undone"
    outgoing.send(app, [address], f"Correction: {title}", [news, Bullets(list(dict.fromkeys(subjects))), *own[:10]])
