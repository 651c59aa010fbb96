"""Rolling a game's injury, at once or before a witness, and mailing the ruling."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import timedelta

from bot.app import outgoing, wording
from bot.app.core import BOT, App
from bot.app.services import clocks, injury_time, stale_managers
from bot.app.services.season_view import SeasonView
from bot.formats import proof
from bot.formats.page_names import page_url
from bot.league import injuries
from bot.league.chart import Chart
from bot.league.injuries import Entrant, Inputs, Outcome
from bot.league.model import Appearance, Game, Player, Violation
from bot.phrases import plural
from bot.store import games, newsletters, outbox, rulings, steps
from bot.store.rulings import Ruling


@dataclass(frozen=True)
class FrozenRoll:
    """Everything that a roll needs except the key and the witness. It is stored while the roll waits."""

    entrants: tuple[Entrant, ...]
    unit: str
    players: tuple[tuple[int, int, int], ...]  # each entrant's id, GP and GI
    chart: Chart
    immune_at: int


@dataclass(frozen=True)
class Report:
    """What a ruling's mail says besides the injury."""

    news: str = "is in"
    fixes: Sequence[str] = ()
    violations: Sequence[Violation] = ()
    remarks: Sequence[str] = ()
    details: Sequence[str] = ()  # routine notes, which only the plain part has


def freeze(app: App, appearances: Sequence[Appearance]) -> FrozenRoll:
    entrants, unit = injuries.entrants_of(appearances)
    by_name = {appearance.player.name: appearance.player for appearance in appearances}
    return _freeze(app, entrants, unit, [by_name[entrant.name] for entrant in entrants])


def freeze_for_one(app: App, player: Player, team: str) -> FrozenRoll:
    return _freeze(app, (Entrant(team, player.name, player.is_goalie, 1),), "named", [player])


def _freeze(app: App, entrants: tuple[Entrant, ...], unit: str, players: Sequence[Player]) -> FrozenRoll:
    return FrozenRoll(entrants, unit, tuple((p.id, p.gp, p.gi) for p in players), app.chart, app.rules.immune_at)


def _thaw(ruling: Ruling) -> FrozenRoll:
    stored = json.loads(ruling.proof)
    return FrozenRoll(
        entrants=tuple(Entrant(**entrant) for entrant in stored["entrants"]),
        unit=stored["unit"],
        players=tuple((player, gp, gi) for player, gp, gi in stored["players"]),
        chart=Chart(rulings.columns_from(stored["chart"]["columns"]), stored["chart"]["stand_in"]),
        immune_at=stored["immune_at"],
    )


def is_due(app: App, game: Game) -> bool:
    """Return whether the game gets a roll. It does not if its hash was never mailed, as nobody could check it."""
    return app.rules.injuries and not games.lacks_a_hash(app.db, game.play)


def needs_witness(app: App, game: Game) -> bool:
    return app.rules.needs_witness(game, commissioner_plays=any(map(app.is_commissioner, app.owners(*game.teams))))


def rule(app: App, game: Game, appearances: Sequence[Appearance], is_drawn: bool) -> Ruling:
    """Return the game's ruling, rolling only once. A corrected boxscore is drawn again if it lacks the player."""
    previous = rulings.current(app.db, game.play)
    if previous and previous.player in {appearance.player.id for appearance in appearances}:
        return previous
    if not is_drawn:
        return previous if previous and previous.status == "standing" and not previous.player else nobody(app, game)
    frozen = freeze(app, appearances)
    if previous and previous.player:
        return roll(app, game, frozen, BOT, previous.witness, "He is not in the corrected boxscore.")
    if not needs_witness(app, game):
        return roll(app, game, frozen, BOT)
    until = app.now() + timedelta(hours=app.settings.witness_hours)
    waiting = Ruling(game.play, "pending", BOT, app.now(), proof=json.dumps(asdict(frozen)), waits_until=until)
    rulings.add(app.db, waiting)
    witnesses = [address for address in app.owners(*game.teams) if not app.is_commissioner(address)]
    clocks.start(app, f"witness {game.play}", witnesses)
    return waiting


def nobody(app: App, game: Game) -> Ruling:
    """Rule that nobody is hurt, as in a league without injuries."""
    ruling = Ruling(game.play, "standing", BOT, app.now())
    revise(app, game, ruling)
    return ruling


def roll(app: App, game: Game, frozen: FrozenRoll, author: str, witness: str = "", reason: str = "") -> Ruling:
    """Roll the injury, and store the ruling. A roll that UNDO removed is kept as for a corrected boxscore."""
    old = steps.undone_roll(app.db, games.key(app.db, game.play))
    is_alike = old and (proof.read(old.proof).inputs.unit == "named") == (frozen.unit == "named")
    if old and is_alike and any(player == old.player for player, _, _ in frozen.players):
        revise(app, game, ruling := Ruling(game.play, "standing", author, app.now(), reason=reason, **vars(old)))
        return ruling
    inputs = Inputs(game.number, games.key(app.db, game.play), witness, frozen.entrants, frozen.unit, frozen.immune_at)
    player, gp, gi = frozen.players[frozen.entrants.index(injuries.drawn(inputs))]
    inputs = injuries.with_player(inputs, gp, gi, frozen.chart)
    outcome = injuries.decide(inputs)
    ruling = Ruling(game.play, "standing", author, app.now(), player, outcome.entrant.team, outcome.length)
    ruling = replace(ruling, reason=reason, witness=witness, proof=proof.write(inputs, outcome))
    revise(app, game, ruling)
    return ruling


def revise(app: App, game: Game, ruling: Ruling) -> None:
    """Append a ruling. If the game's injury is official already, the change counts at once."""
    previous, is_official = rulings.current(app.db, game.play), injury_time.is_official(app, game)
    rulings.add(app.db, ruling)
    if not is_official or (previous and (previous.player, previous.length) == (ruling.player, ruling.length)):
        return
    if previous and previous.player:
        change = f"{summary(app, ruling)}, in place of {summary(app, previous)}"
        newsletters.add_correction(app.db, f"Game {game.number}: the injury is {change}. {ruling.reason}")
    injury_time.apply_at_once(app, game.play, ruling.player, ruling.length)


def summary(app: App, ruling: Ruling | None) -> str:
    if not ruling or not ruling.player:
        return "no injury rolled"
    return f"{app.directory().players[ruling.player].name} ({ruling.team}), {plural(ruling.length or 0, 'game')}"


def when_official(app: App, game: Game, ruling: Ruling) -> str:
    if not injury_time.is_official(app, game):
        if not ruling.length:
            return f"Official with newsletter {app.next_newsletter}."
        which = "game" if ruling.length == 1 else "games"
        return f"He may play until newsletter {app.next_newsletter}, which says which {which} he misses."
    season = SeasonView(app)
    outs = ((game, out) for game in season.coming for out in season.out_of(game))
    missed = [game for game, out in outs if (out.player.id, out.why) == (ruling.player, "injury")]
    return "Official now." + (f" He is out of {wording.games(missed)}." if missed else "")


def announce(app: App, game: Game, ruling: Ruling, report: Report, also_to: Sequence[str] = ()) -> None:
    """Mail the ruling to both owners: the verdict, what to fix, then the arithmetic."""
    if game.series:  # a playoff injury counts at once
        stale = [warning for team in game.teams for warning in stale_managers.new_warnings(app, team)]
        report = replace(report, fixes=[*report.fixes, *stale])
    directory = app.directory(game.biweek)
    inputs = proof.read(ruling.proof).inputs if ruling.proof and ruling.status != "pending" else None
    player = directory.players[ruling.player] if ruling.player else None
    if player and inputs:
        player = replace(player, gp=inputs.gp, gi=inputs.gi)
    waits_until = ruling.waits_until and ruling.waits_until.astimezone(app.now().tzinfo)
    text = app.message(
        "mail/ruling.txt",
        game=game,
        matchup=wording.matchup(directory, game),
        report=report,
        ruling=ruling,
        player=player,
        place=wording.place(directory, ruling.team or ""),
        official=when_official(app, game, ruling),
        roll=inputs and in_words(inputs, injuries.decide(inputs)),
        page=page_url(app.settings.site_url, "game", game.number),
        frozen=_thaw(ruling) if waits_until else None,
        waits_until=waits_until and wording.moment(waits_until),
    )
    kind: outbox.Kind = "witness" if waits_until else "ruling"
    subject = f"Game {game.number}: {wording.matchup(directory, game)}"
    if player:
        surname = player.name.split(maxsplit=1)[-1]
        subject += f", {surname} out {plural(ruling.length, 'game')}" if ruling.length else ", nobody hurt"
    to = list(dict.fromkeys([*app.owners(*game.teams), *also_to]))
    outgoing.send(app, to, subject, text, kind=kind, play=game.play)


def in_words(inputs: Inputs, outcome: Outcome) -> str:
    """Say how the dice chose the player and the length."""
    entrant, total = outcome.entrant, inputs.gp + inputs.gi
    odds = round(outcome.tickets / (outcome.last_ticket - outcome.first_ticket + 1))
    time = f"{entrant.time} AC" if inputs.unit == "AC" else f"{entrant.time // 60}:{entrant.time % 60:02} on the ice"
    draw = "The commissioner named him." if inputs.unit == "named" else f"His {time} gave him a 1 in {odds} chance."
    if entrant.is_goalie:
        return f"{draw} A goalie is out for the roll of a d6, which was {outcome.roll}. He gains no GI."
    if not inputs.column:
        return f"{draw} At {inputs.immune_at} games or more (GP+GI), a player cannot be hurt."
    length = f"which for {plural(total, 'game')} means {outcome.length}{' (stand-in chart)' if inputs.stand_in else ''}"
    return f"{draw} The d{inputs.column.sides} rolled {outcome.roll}, {length}."


def block_in_words(block: str) -> str:
    """Explain a dice block to a reader who does not have its ruling."""
    inputs = proof.read(block).inputs
    outcome = injuries.decide(inputs)
    witness = f' A witness added the words "{inputs.witness}".' if inputs.witness else ""
    return f"The dice were rolled for {outcome.entrant.name}. {in_words(inputs, outcome)}{witness}"


def roll_frozen(app: App, waiting: Ruling, author: str, witness: str) -> Ruling:
    """Roll an injury that was waiting for a witness, and mail the ruling."""
    game = games.by_play(app.db, waiting.play)
    assert game is not None
    ruling = roll(app, game, _thaw(waiting), author, witness)
    watched = f'{ruling.author} witnessed the roll, with the words "{ruling.witness}".'
    remark = watched if ruling.witness else "Nobody watched this roll."
    announce(app, game, ruling, Report("is rolled", remarks=[remark]))
    return ruling


def roll_unwitnessed(app: App, even_early: bool = False) -> None:
    """Roll the injuries whose time for a witness has run out."""
    for waiting in rulings.with_status(app.db, "pending"):
        limit = waiting.waits_until - waiting.made_at if waiting.waits_until else None
        if limit is not None and (even_early or clocks.has_run_for(app, f"witness {waiting.play}", limit)):
            app.log(BOT, f"Rolled {summary(app, roll_frozen(app, waiting, BOT, ''))}.", "No witness came in time.")
