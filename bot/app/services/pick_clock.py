"""Running the entry draft. All of its state is stored, so each step picks up wherever the last one stopped."""

from datetime import timedelta

from bot.app import outgoing, wording
from bot.app.core import BOT, App
from bot.app.services import clocks, picks, roster_limit
from bot.app.services.season_view import SeasonView
from bot.errors import Refusal
from bot.league import entry_draft
from bot.league.model import FREE_AGENT, Player
from bot.league.standings import Record
from bot.messages.blocks import Content
from bot.phrases import listed
from bot.store import clocks as stored_clocks
from bot.store import moves, seasons, teams
from bot.store import picks as stored
from bot.store.moves import Transfer
from bot.store.picks import Pick

LATEST_SHOWN = 30


def begin(app: App, rounds: int) -> tuple[list[str], list[str]]:
    """Open the draft. Return the order of the teams, and a sentence for each draw that it took."""
    _check_may_begin(app, rounds)
    groups = entry_draft.order(teams.previous_percentages(app.db), _last_seasons_table(app), seasons.key(app.db))
    order = [team for group in groups for team in group]
    draws = [
        f"Last season does not separate {listed(group)}, so their order was drawn from the season's key."
        for group in groups
        if len(group) > 1
    ]
    stored.lay_out(app.db, rounds, order)
    stored.set_state(app.db, "running")
    stored_clocks.stop(app.db, "pick ")
    board, cuts = picks.board(app), roster_limit.cuts_due(app)
    for team in order:
        text = app.message(
            "mail/picks_open.txt",
            rounds=rounds,
            order=[wording.place(app.directory(), code) for code in order],
            draws=draws,
            own=[picks.label(app, pick) for pick in board if pick.team == team],
            hours=f"{app.settings.pick_hours:g}",
            roster=cuts.get(team),
        )
        _tell(app, team, "The entry draft is open", text)
    advance(app)
    return order, draws


def _last_seasons_table(app: App) -> list[Record]:
    for earlier in seasons.before(app.db)[-1:]:
        with app.in_season(earlier):
            return SeasonView(app).table
    return []


def _check_may_begin(app: App, rounds: int) -> None:
    if picks.is_running(app):
        raise Refusal("The entry draft is open already. To end it, send PICKS CLOSE.")
    if any(pick.player for pick in picks.board(app)):
        raise Refusal("This season has had its entry draft.")
    if not (picks.is_to_come(app) or picks.is_off_season(app)):
        raise Refusal("An entry draft comes before a season's games. Start the next season first: SEASON NEW its name")
    if not 1 <= rounds <= entry_draft.MOST_ROUNDS:
        raise Refusal(f"An entry draft has from 1 to {entry_draft.MOST_ROUNDS} rounds.")
    if not app.directory().roster(FREE_AGENT):
        raise Refusal("There is no free agent to pick. Import the rosters, with FA as each new player's team.")


def advance(app: App, answering: str | None = None) -> None:
    """Make every pick that a list can make, and start the clock of the first team that has no list.

    The team that is `answering` gets no mail about its own picks and turn, since its answer reports them.
    """
    for pick in picks.still_to_make(app):
        wanted = picks.wishes(app, pick.team)
        if wanted and not roster_limit.obstacle(app, pick.team):
            _make(app, pick, wanted[0], tell=pick.team != answering)
        elif not pick.passed and app.directory().roster(FREE_AGENT):
            _start_clock(app, pick, tell=pick.team != answering)
            return
    if picks.is_running(app):
        end(app, late_picks=bool(app.directory().roster(FREE_AGENT)))


def _make(app: App, pick: Pick, player: Player, tell: bool) -> None:
    db = app.db
    move = moves.add(db, "pick", pick.team, [Transfer(player.id, FREE_AGENT, pick.team)], app.open_biweek, app.now())
    moves.close(db, move, "done", app.open_biweek)
    stored.make(db, pick, player.id)
    news = picks.describe(app, picks.board(app)[pick.number - 1])
    app.log(BOT, news, "The entry draft.")
    if tell:
        _tell(app, pick.team, f"You have drafted {player.name}", f"{news} That is official now.")


def _clock_names(app: App, pick: Pick) -> tuple[str, str]:
    """Return the names of the turn's two clocks: until the reminder, and after it."""
    turn = f"pick {app.db.season}/{pick.number} of {pick.team}"
    return turn, f"{turn}, reminded"


def _start_clock(app: App, pick: Pick, tell: bool) -> None:
    """Start the turn unless it is running. A team that gets the pick by trade, or a new owner, has the whole time."""
    turn, owners = _clock_names(app, pick)[0], app.owners(pick.team)
    clock = stored_clocks.get(app.db, turn)
    if clock and (not owners or not set(owners).isdisjoint(clock.addresses.split())):
        return
    stored_clocks.stop(app.db, "pick ")
    clocks.start(app, turn, owners)
    if tell:
        _mail_turn(app, "You are on the clock")


def _half_time(app: App) -> timedelta:
    return timedelta(hours=app.settings.pick_hours / 2)


def deadline(app: App, pick: Pick) -> str:
    turn, reminded = (stored_clocks.get(app.db, name) for name in _clock_names(app, pick))
    start = reminded.started_at if reminded else (turn.started_at if turn else app.now()) + _half_time(app)
    return wording.moment((start + _half_time(app)).astimezone(app.settings.timezone))


def _mail_turn(app: App, subject: str) -> None:
    pick = picks.on_the_clock(app)
    assert pick is not None
    text = app.message(
        "mail/on_the_clock.txt",
        pick=picks.label(app, pick),
        deadline=deadline(app, pick),
        no_room=roster_limit.obstacle(app, pick.team),
        has_list=bool(picks.wishes(app, pick.team)),
        latest=[picks.describe(app, made) for made in picks.board(app) if made.player][-LATEST_SHOWN:],
    )
    _tell(app, pick.team, subject, text)


def chase(app: App) -> None:
    """Remind the team on the clock, or pass it over. It always has half its time after the reminder reaches it."""
    if not (pick := picks.on_the_clock(app)):
        return
    turn, reminded = _clock_names(app, pick)
    if stored_clocks.get(app.db, reminded):
        if clocks.has_run_for(app, reminded, _half_time(app)):
            _pass_over(app, pick)
    elif clocks.has_run_for(app, turn, _half_time(app)):
        clocks.start(app, reminded, app.owners(pick.team))
        _mail_turn(app, "Reminder: you are on the clock")


def _pass_over(app: App, pick: Pick) -> None:
    stored.mark_passed(app.db, pick)
    app.log(BOT, f"{pick.team} is passed over for {picks.label(app, pick)}.", "Its time ran out.")
    _tell(app, pick.team, "You were passed over", app.message("mail/passed_over.txt", pick=picks.label(app, pick)))
    advance(app)


def end(app: App, late_picks: bool) -> None:
    was_running = picks.is_running(app)
    for pick in picks.still_to_make(app):
        stored.mark_passed(app.db, pick)
    stored.set_state(app.db, "ended", app.next_newsletter if late_picks else None)
    if not was_running:
        return
    results, cuts = [picks.describe(app, pick) for pick in picks.board(app)], roster_limit.cuts_due(app)
    late_until = app.next_newsletter if picks.are_open(app) else None
    text = app.message("mail/picks_over.txt", results=results, late_until=late_until, cuts=list(cuts.values()))
    for address in dict.fromkeys([*app.owners(*app.directory().teams), app.settings.commissioner]):
        outgoing.send(app, [address], "The entry draft is over", text)


def _tell(app: App, team: str, subject: str, text: Content) -> None:
    outgoing.send(app, app.owners(team), f"{subject}: {app.directory().teams[team].name}", text)
