"""Importing the rosters. What is out of date in the file is left out, and the rest is saved."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from rapidfuzz import fuzz, process

from bot.app.core import App
from bot.app.services.importing import MassRelease, Options, Report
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

Rows = Sequence[RosterRow]
Known = Mapping[str, Player]  # by folded name
Season = Mapping[str, Imported]  # what a season's imports said, by folded name


def import_rosters(app: App, source: Source, options: Options, report: Report) -> str:
    rosters = read_rosters(source, app.directory(), options.move, report.lines.append)
    report.ignored_teams = rosters.ignored_teams
    known = {fold(player.name): player for player in app.directory().players.values()}
    earlier = [_imported(app, season) for season in seasons.before(app.db)]
    with_history = players.with_history(app.db)
    rows = _without_earlier_seasons(rosters.rows, known, earlier, report)
    rows = _without_old_counts(app, rows, earlier, with_history, report)
    rows = _without_old_teams(app, rows, known, earlier, report)
    if not options.release:
        _check_releases(rows, known)
    if app.season_closed and any(known.get(fold(row.name), row).gp != row.gp for row in rows):
        raise Refusal(
            "Nothing was imported: the file has new GP, and this season's last newsletter is out. "
            "If these are next season's cards, first start that season: SEASON NEW its name"
        )
    has_begun = any(game.played for game in games.all_games(app.db))
    for row in rows:
        was = known.get(fold(row.name))
        _save(app, row, was, has_past=has_begun or (was is not None and was.id in with_history))
    in_file = {fold(row.name) for row in rows}
    absent = [player for name, player in known.items() if name not in in_file]
    removed = [player for player in absent if options.remove and player.id not in with_history]
    for gone in removed:
        players.remove(app.db, gone.id)
    if not known:
        sizes = Counter(row.team for row in rows)
        report.lines.append(f"Players by team: {', '.join(f'{team} {size}' for team, size in sizes.items())}.")
    newcomers = [row.name for row in rows if fold(row.name) not in known]
    _report_twins(newcomers, [p.name for p in absent if p not in removed], len(absent) < len(rows), report)
    report.leftovers([player.name for player in absent], [player.name for player in removed], options)
    return f"Imported {plural(len(rows), 'player')}."


def _imported(app: App, season: int) -> Season:
    return {fold(row.name): row for row in players.imported(app.db, season)}


def _without_earlier_seasons(rows: Rows, known: Known, earlier: Sequence[Season], report: Report) -> Rows:
    """If the file is an earlier season's, keep only what has been changed in it since."""
    for season in reversed(earlier):
        old = [row for row in rows if (was := season.get(fold(row.name))) and row.gp == was.gp]
        if len(old) > max(FEW_ROWS, len(rows) / 2):
            break
    else:
        return rows
    kept, outdated = [row for row in rows if row not in old], []
    for row in old:
        now, then = known.get(fold(row.name)), season[fold(row.name)]
        # A league may play with the same cards again, so a row whose GP is still right can move its player.
        if now and row.gp == now.gp and (row.team == now.team or row.team != then.team):
            kept.append(row)
            continue
        outdated.append(row.name)
        if now:
            kept.append(RosterRow(row.name, now.team, now.positions, now.gp))
    report.name("This file has an earlier season's GP, so its old rows changed nothing", outdated)
    return kept


def _without_old_counts(
    app: App, rows: Rows, earlier: Sequence[Season], with_history: Collection[int], report: Report
) -> Rows:
    """Drop counts that repeat an earlier season's, and those of a player for whom the bot keeps its own."""
    imported, kept, frozen = _imported(app, app.db.season), [], []
    for row in rows:
        was = imported.get(name := fold(row.name))
        is_old = any(_agrees(row, season[name]) for season in earlier if name in season)
        has_own = was is not None and was.id in with_history
        if was and has_own and not is_old and not _agrees(row, was):
            frozen.append(row.name)
        kept.append(replace(row, gi=None, played=None, out=None) if is_old or has_own else row)
    report.name("The bot keeps its own counts for those who have played or been hurt", frozen)
    return kept


def _agrees(row: RosterRow, imported: Imported) -> bool:
    return all(getattr(row, column) in (None, getattr(imported, column)) for column in ("gi", "played", "out"))


def _without_old_teams(app: App, rows: Rows, known: Known, earlier: Sequence[Season], report: Report) -> Rows:
    """Leave a player where he is, if the file still shows him on a team that a move has taken him from."""

    def departures(*in_seasons: int) -> set[tuple[int, str]]:
        made = [m for s in in_seasons for m in moves.all_moves(app.db, s) if m.status == "done" and m.kind != "import"]
        return {(transfer.player, transfer.source) for move in made for transfer in move.transfers}

    left, left_earlier = departures(app.db.season), departures(*seasons.before(app.db))
    kept, stale = [], []
    for row in rows:
        if (player := known.get(name := fold(row.name))) and player.team != row.team:
            was_imported_so = any(season[name].team == row.team for season in earlier if name in season)
            if (player.id, row.team) in left or (was_imported_so and (player.id, row.team) in left_earlier):
                row = replace(row, team=player.team)
                stale.append(row.name)
        kept.append(row)
    report.name("Left where the league's moves have put them (to move one, use TRADE or FOR)", stale)
    return kept


def _check_releases(rows: Rows, known: Known) -> None:
    """Refuse to release over half of any team, or a quarter of the league."""
    sizes = Counter(player.team for player in known.values() if player.team != FREE_AGENT)
    free = {fold(row.name) for row in rows if row.team == FREE_AGENT}
    losses = Counter(player.team for name, player in known.items() if name in free and player.team in sizes)
    guts_a_team = any(count > max(FEW_RELEASES, sizes[team] / 2) for team, count in losses.items())
    if guts_a_team or losses.total() > max(FEW_RELEASES, sizes.total() / 4):
        raise MassRelease(
            f"Nothing was imported: the file would release {losses.total()} players, of {some(sorted(losses))}, "
            "as their team is empty or FA. To leave everyone with his team, delete the team column."
        )


def _save(app: App, row: RosterRow, was: Player | None, has_past: bool) -> None:
    """Save a row. If the player `has_past` games, a change of team is a move, so that they stay with his old team."""
    db, player = app.db, players.enrol(app.db, row.name, fold(row.name), row.team)
    numbers = {column: getattr(row, column) for column in ("gp", "offense", "point", "gi", "played", "out")}
    players.update(db, player, positions="/".join(row.positions), **numbers)
    if was and was.team != row.team and has_past:
        move = moves.add(db, "import", row.team, [Transfer(player, was.team, row.team)], app.open_biweek, app.now())
        moves.close(db, move, "done", app.open_biweek)
        newsletters.add_correction(db, f"{was.name} is with {row.team}, not {was.team}.")
    elif was and was.team != row.team:
        players.update(db, player, team=row.team)


def _report_twins(newcomers: Sequence[str], absent: Sequence[str], is_whole: bool, report: Report) -> None:
    """Warn of a slip in a name, which makes a second player who could dress or be signed beside the first.

    If the file has most of the league, a shared surname is enough: it may be Slava for Vyacheslav.
    """
    names, twins = {name: fold(name) for name in absent}, []
    by_surname = {folded.rpartition(" ")[2]: name for name, folded in names.items() if is_whole}
    for name in newcomers:
        near = process.extractOne(fold(name), names, scorer=fuzz.ratio, score_cutoff=NEARLY_THE_SAME)
        if twin := near[2] if near else by_surname.get(fold(name).rpartition(" ")[2]):
            twins.append(f"{name} (like {twin})")
    if twins:
        mend = "If that is a slip, mend the file and import it whole, with --replace."
        report.lines.append(f"New, but named nearly like a player whom the file lacks: {some(twins)}. {mend}")
