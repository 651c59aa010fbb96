from types import SimpleNamespace

import pytest

from tests.support.pages import written
from tests.support.season import Season


@pytest.fixture(scope="session")
def saga(tmp_path_factory):
    """A six-team league's site in mid-season, after its Cup, and in the entry draft of its second season."""
    folder = tmp_path_factory.mktemp("saga")
    league = Season(folder).begin(teams=6, games_each=16, playoff_teams=4, series_games=3)
    league.play(lambda games: games[:-1])
    names = {
        team: [row["player"] for row in league.show("rosters") if row["team"] == team] for team in ("SEA", "POR", "FA")
    }
    league.do(f"TRADE {names['SEA'][0]} FOR {names['POR'][0]}")
    league.do(f"SUSPEND {names['SEA'][1]} 2 Spearing")
    league.do("DOCK POR 2 Overuse")
    league.do("FORFEIT 2 POR No manager")
    league.publish(2)
    tables = {name: league.show(name) for name in ("standings", "skaters", "goalies", "games")}
    sites = {"season": written(league, folder / "season")}
    champion = league.play_to_the_cup()
    last_issue = league.publish(4)
    sites["cup"] = written(league, folder / "cup")
    league.do("SEASON NEW 2031-32")
    league.do("PICKS OPEN 1")
    league.do(f"FOR {league.show('picks')[0]['team']} PICK {names['FA'][0]}")
    sites["next"] = written(league, folder / "next")
    return SimpleNamespace(league=league, names=names, tables=tables, champion=champion, last_issue=last_issue, **sites)
