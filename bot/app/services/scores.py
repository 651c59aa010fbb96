"""Writing a game's result into the league's records."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app import wording
from bot.app.core import App
from bot.app.services import injury_rolls, injury_time, line_ups, outlook, playoff_series
from bot.app.services.injury_rolls import Report
from bot.app.services.season_view import SeasonView
from bot.league.model import Appearance, Boxscore, Decided, Game
from bot.messages.blocks import Offer
from bot.store import games, inbox, newsletters, penalties, results, rulebooks, rulings
from bot.store.results import Source


def record_boxscore(app: App, game: Game, box: Boxscore, source: Source, report: Report, also_to: list[str]) -> Game:
    """Record a boxscore, and mail its ruling. A corrected one is judged by the rules that judged the first."""
    earlier = results.with_fingerprint(app.db, box.fingerprint)
    if earlier and earlier.voided and games.game_of(app.db, earlier.play) == game.id:
        game = _revive(app, game, earlier.play)
    rules = rulebooks.keep_for_play(app.db, game.play, replace(app.rules, injuries=injury_rolls.is_due(app, game)))
    used = line_ups.used_before(app, game, box.appearances, rules)
    violations = line_ups.violations(app, game, box.appearances, used, rules)
    if not game.played and (forfeit := penalties.forfeit_of(app.db, game.play)):
        news = f"Game {game.number} has come in, but {forfeit.team} still forfeits it in the next newsletter."
        inbox.add_notice(app.db, news, Offer("Count its score instead", f"UNDO {forfeit.id}"))
    game = store(app, game, (box.visitor_goals, box.home_goals, box.decided), box.appearances, source)
    results.add_violations(app.db, game.result or 0, violations)
    line_ups.report(app, game, violations)
    remarks = [*playoff_series.settle(app, game), *report.remarks, *line_ups.remarks(app, box.appearances, used)]
    season = SeasonView(app)
    remarks += [str(d) for team in game.teams for d in outlook.duties(season, team) if d.owed and d.slack < 2]
    if app.rules.injuries and not rules.injuries:
        remarks.append("This game opened while the league had no injuries, so none is rolled.")
    ruling = injury_rolls.rule(app, game, box.appearances, is_drawn=rules.injuries and box.is_timed)
    injury_rolls.announce(app, game, ruling, replace(report, violations=violations, remarks=remarks), also_to)
    return game


def _revive(app: App, game: Game, play: int) -> Game:
    """Go back to a voided playing, whose own boxscore has been accepted again. Its ruling comes back with it."""
    if game.played:
        playoff_series.check_may_reopen(app, game)
    results.withdraw(app.db, game)
    injury_time.book(app, game.play, None, None)
    games.revive(app.db, game, play)
    revived, ruling = games.by_play(app.db, play), rulings.current(app.db, play)
    assert revived and ruling
    if injury_time.is_official(app, revived):
        injury_time.apply_at_once(app, play, ruling.player, ruling.length)
    news = f"Game {game.number} counts after all, with its first ruling: {injury_rolls.summary(app, ruling)}."
    newsletters.add_correction(app.db, news)
    return revived


def store(
    app: App, game: Game, score: tuple[int, int, Decided], appearances: Sequence[Appearance], source: Source
) -> Game:
    """Store a score. If it changes a published one, the next newsletter gets a correction."""
    result = results.add(app.db, game, score, appearances, source, app.now())
    stored = replace(game, result=result, visitor_goals=score[0], home_goals=score[1], decided=score[2])
    if game.played and game.winner != stored.winner:
        playoff_series.check_may_reopen(app, game)
    before, after = (wording.matchup(app.directory(), version) for version in (game, stored))
    if game.played and before != after and results.was_published(app.db, game.play):
        newsletters.add_correction(app.db, f"Game {game.number} is {after}, in place of {before}.")
    return stored
