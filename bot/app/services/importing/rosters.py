"""Importing the rosters: first deciding what each row may change, then writing it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from bot.app.core import App
from bot.app.services.importing.options import Options, Report, leftovers
from bot.errors import Refusal
from bot.formats.tables.rosters import RosterRow, read_rosters
from bot.formats.tables.sources import Source
from bot.league.model import FREE_AGENT, Player
from bot.phrases import fold, plural, some
from bot.store import games, moves, newsletters, players, seasons
from bot.store.moves import Transfer
from bot.store.players import Imported

FEW_RELEASES = 5  # so many are never asked about
FEW_ROWS = 10  # so many may match an earlier season's GP by chance
NEARLY_THE_SAME = 85  # per cent, of two names


class MassRelease(Refusal):
    """The file would make free agents of so many that its team column is more likely wrong."""


@dataclass(frozen=True)
class Known:
    """What the league has on record. Players are named by their folded names."""

    now: Mapping[str, Player]
    imported: Mapping[str, Imported]
    earlier: Sequence[Mapping[str, Imported]]  # in each earlier season
    left: Collection[tuple[int, str]]  # a player, and a team that a move has taken him from this season
    left_earlier: Collection[tuple[int, str]]
    with_history: Collection[int]
    has_begun: bool


@dataclass(frozen=True)
class Change:
    """What one row does."""

    row: RosterRow
    player: Player | None  # as he is now; None for a newcomer
    team: str
    counts: Mapping[str, int]
    needs_move: bool  # he changes team, and his past must stay with the old one
    counts_frozen: bool  # the row gives others than the bot's own


def import_rosters(app: App, source: Source, options: Options) -> Report:
    notes: list[str] = []
    rosters, known = read_rosters(source, app.directory(), options.move, notes.append), _known(app)
    changes = [plan(row, known) for row in _without_earlier_seasons(rosters.rows, known, notes)]
    if not options.release:
        _check_releases(changes, known.now.values())
    seen = {_apply(app, change) for change in changes}
    absent = [player for player in known.now.values() if player.id not in seen]
    removed = [player for player in absent if options.remove and player.id not in known.with_history]
    for gone in removed:
        players.remove(app.db, gone.id)
    notes += _left_alone(changes) + _likely_twins(changes, [player for player in absent if player not in removed])
    notes += leftovers([player.name for player in absent], [player.name for player in removed], options.remove)
    if not known.now:
        sizes = Counter(change.team for change in changes)
        notes.insert(0, f"Players by team: {', '.join(f'{team} {size}' for team, size in sizes.items())}.")
    return Report([f"Imported {plural(len(changes), 'player')}.", *notes], rosters.ignored_teams)


def _known(app: App) -> Known:
    db = app.db

    def imported(season: int) -> dict[str, Imported]:
        return {fold(row.name): row for row in players.imported(db, season)}

    def departures(*in_seasons: int) -> set[tuple[int, str]]:
        made = [m for s in in_seasons for m in moves.all_moves(db, s) if m.status == "done" and m.kind != "import"]
        return {(transfer.player, transfer.source) for move in made for transfer in move.transfers}

    return Known(
        now={fold(player.name): player for player in app.directory().players.values()},
        imported=imported(db.season),
        earlier=[imported(season) for season in seasons.before(db)],
        left=departures(db.season),
        left_earlier=departures(*seasons.before(db)),
        with_history=players.with_history(db),
        has_begun=any(game.played for game in games.all_games(db)),
    )


def _without_earlier_seasons(rows: Sequence[RosterRow], known: Known, notes: list[str]) -> Sequence[RosterRow]:
    """If the file is an earlier season's, keep only what has been changed in it since."""
    for season in reversed(known.earlier):
        old = [row for row in rows if (was := season.get(fold(row.name))) and row.gp == was.gp]
        if len(old) > max(FEW_ROWS, len(rows) / 2):
            break
    else:
        return rows
    kept, outdated = [row for row in rows if row not in old], []
    for row in old:
        now, then = known.now.get(fold(row.name)), season[fold(row.name)]
        # A league may play with the same cards again, so a row whose GP is still right can move its player.
        if now and row.gp == now.gp and (row.team == now.team or row.team != then.team):
            kept.append(row)
            continue
        outdated.append(row.name)
        if now:
            kept.append(RosterRow(row.name, now.team, now.positions, now.gp))
    if outdated:
        notes.append(f"This file has an earlier season's GP, so its old rows changed nothing: {some(outdated)}.")
    return kept


def plan(row: RosterRow, known: Known) -> Change:
    name = fold(row.name)
    old_rows = [season[name] for season in known.earlier if name in season]
    counts = {column: count for column in ("gi", "played", "out") if (count := getattr(row, column)) is not None}
    if any(_has_counts(old, counts) for old in old_rows):
        counts = {}  # a row from an earlier season's file must not bring back that season's
    player = known.now.get(name)
    if player is None:
        return Change(row, None, row.team, counts, needs_move=False, counts_frozen=False)
    # A file that still shows him on a team that he has left is out of date, not a correction.
    is_old_team = (player.id, row.team) in known.left_earlier and any(old.team == row.team for old in old_rows)
    team = player.team if is_old_team or (player.id, row.team) in known.left else row.team
    has_history = player.id in known.with_history
    return Change(
        row,
        player,
        team,
        counts={} if has_history else counts,
        needs_move=team != player.team and (known.has_begun or has_history),
        counts_frozen=has_history and not _has_counts(known.imported[name], counts),
    )


def _has_counts(imported: Imported, counts: Mapping[str, int]) -> bool:
    return all(getattr(imported, column) == count for column, count in counts.items())


def _check_releases(changes: Sequence[Change], everyone: Collection[Player]) -> None:
    """Over half of any team, or a quarter of the league, is a mass release."""
    sizes = Counter(player.team for player in everyone if player.team != FREE_AGENT)
    released = [c.player for c in changes if c.player and c.player.team in sizes and c.team == FREE_AGENT]
    losses = Counter(player.team for player in released)
    guts_a_team = any(count > max(FEW_RELEASES, sizes[team] / 2) for team, count in losses.items())
    if guts_a_team or len(released) > max(FEW_RELEASES, sizes.total() / 4):
        raise MassRelease(
            f"Nothing was imported: the file would release {len(released)} players, of {some(sorted(losses))}, "
            "as their team is empty or FA. To leave everyone with his team, delete the team column."
        )


def _apply(app: App, change: Change) -> int:
    db, row, was = app.db, change.row, change.player
    player = players.enrol(db, row.name, fold(row.name), change.team)
    card = {"gp": row.gp, "offense": row.offense, "point": row.point}
    players.update(db, player, positions="/".join(row.positions), **card, **change.counts)
    if was and change.needs_move:
        transfer = Transfer(player, was.team, change.team)
        move = moves.add(db, "import", change.team, [transfer], app.open_biweek, app.now())
        moves.close(db, move, "done", app.open_biweek)
        newsletters.add_correction(db, f"{was.name} is with {change.team}, not {was.team}.")
    elif was and was.team != change.team:
        players.update(db, player, team=change.team)
    return player


def _left_alone(changes: Sequence[Change]) -> list[str]:
    notes = []
    if frozen := [change.row.name for change in changes if change.counts_frozen]:
        notes.append(f"The bot keeps its own counts for those who have played or been hurt: {some(frozen)}.")
    if stale := [change.row.name for change in changes if change.team != change.row.team]:
        notes.append(f"Left where the league's moves have put them (to move one, use TRADE or FOR): {some(stale)}.")
    return notes


def _likely_twins(changes: Sequence[Change], kept: Sequence[Player]) -> list[str]:
    """A slip in a name makes a second player, who could dress or be signed beside the first."""
    names = {fold(player.name): player.name for player in kept}
    twins = [
        f"{change.row.name} (like {names[near[0]]})"
        for change in changes
        if not change.player
        and (near := process.extractOne(fold(change.row.name), list(names), scorer=fuzz.ratio))
        and near[1] >= NEARLY_THE_SAME
    ]
    mend = "If that is a slip, mend the file and import it whole, with --replace."
    return [f"New, but named nearly like a player whom the file lacks: {some(twins)}. {mend}"] if twins else []
