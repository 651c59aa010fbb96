"""The site, the newsletter, the briefing and STATUS give one answer for every unplayed game."""

import re

import pytest

from bot.demo.owners import text_of
from bot.store import newsletters
from tests.support.league import TEAMS, owner, playoff_result, result, roster, to
from tests.support.pages import grid, open_series, page_of, row, shown, under, written

SKATER, SPENT, BANNED = roster("SEA")[:3]


def names(text):
    return {re.sub(r" \(\w+\)$", "", name) for name in text.split(", ") if name}


def in_mail(mail):
    lines = re.findall(r"^- Game (\S+) (?:vs|at) (.*)", text_of(mail), re.M)
    lines += re.findall(r"^  (\S*\d)  (.*)", text_of(mail), re.M)  # a briefing's tables
    return {game: names("".join(re.findall(r" (?:Out:|You lack) (.*?)\.(?: |$)", rest))) for game, rest in lines}


def on_page(page, heading):
    parts = under(page, heading)
    text = " ".join(" ".join(part.text_content().split()) for part in parts)
    spent = names("".join(re.findall(r"at the limit: (.*?)\.(?: |$|O)", text)))
    games = [cell.get("title", cell.text) for part in parts for cell in part.iter("th")]
    out = {game: spent | {name for name, missed in grid(page, heading).items() if game in missed} for game in games}
    overdue = re.findall(r"Overdue: game (\S+) \w+ \w+\.(?: Out: (.*?)\.)?", text)
    return out | {game: names(missing) for game, missing in overdue}


def on_game_pages(site, team, games):
    listed = {
        game: under(re.sub(" <small>.*?</small></h2>", "</h2>", site[f"game-{game.lower()}.html"]), team)
        for game in games
    }
    return {
        game: names(", ".join(li.text_content()[4:] for p in parts for li in p.iter("li")))
        for game, parts in listed.items()
    }


def in_text(text, team):
    section = text.split(f"\n{team}\n")[1].split("\n\n")[0]
    spent = names("".join(re.findall(r"at the limit: (.*?)\.$", " ".join(section.split()))))
    games = re.findall(r"^ +(\S+)  (overdue)?.*?(?:vs|at) \w+ *(?:out: (.*))?$", section, re.M)
    return {game: names(out) | (set() if overdue else spent) for game, overdue, out in games}


def in_markdown(text, team):
    section = text.split(f"### {team}\n")[1].split("\n#")[0]
    spent = names("".join(re.findall(r"at the limit: (.*?)\.$", section, re.M)))
    games = re.findall(r"^\| (\S+) \| (overdue)?.*\| (?:vs|at) \w+ \| (?:out: (.*?))? ?\|$", section, re.M)
    return {game: names(out) | (set() if overdue else spent) for game, overdue, out in games}


def agreed(league, briefings=(), newsletter=False):
    """By team and game, who is out, once every source has been seen to say the same."""
    site, answers = written(league), {}
    with league.app() as app:
        issue = newsletters.latest(app.db)
    for code, team in TEAMS.items():
        status = answers[code] = in_mail(league.write(code, "STATUS")[0])
        page = site[f"team-{code.lower()}.html"]
        sources = [
            on_page(site["injuries.html"], team.name),
            on_page(page, "".join(re.findall(r"<h2>(.*[wW]ho is out)</h2>", page))),
            on_game_pages(site, team.name, status),
            *map(in_mail, to(owner(code), briefings)),
        ]
        if newsletter:
            sources += [on_page(issue.html, team.name), on_page(site[f"newsletter-{issue.number}.html"], team.name)]
            sources += [in_text(issue.text, team.name), in_markdown(issue.markdown, team.name)] if status else []
        assert sources == [status] * len(sources), code
    return answers


def published(league, number):
    league.new_mail()
    league.publish(number)
    briefings = league.new_mail()
    assert all(to(owner(code), briefings) for code in TEAMS)
    return agreed(league, briefings, newsletter=True)


@pytest.fixture
def hurt(league):
    """Game 1 has cost Seattle's first skater 20 games, which the next newsletter makes official."""
    league.send(result(1))
    league.do(f"OVERRULE 1 20 {SKATER}: a bad one")
    return league


def test_all_agree_on_injuries_limits_suspensions_and_overdue_games(hurt):
    hurt.set_player(SPENT, gp=1)
    hurt.send(*map(result, range(2, 15)))
    hurt.do(f"SUSPEND {BANNED} 2 Spearing")
    seattle = published(hurt, 2)["SEA"]
    assert len(seattle) == 9 and SPENT in seattle["15"] and SKATER not in seattle["15"]
    assert all({SKATER, SPENT} <= out for game, out in seattle.items() if game != "15")
    assert sum(BANNED in out for out in seattle.values()) == 2


def test_a_player_who_is_suspended_and_at_his_limit_is_marked_in_every_game(league):
    league.set_player(BANNED, gp=0)
    league.send(*map(result, range(1, 17)))
    league.do(f"SUSPEND {BANNED} 1 Spearing")
    assert "misses 1 here; he is also at his limit" in league.draft()
    games, site = list(published(league, 2)["SEA"]), written(league)
    for page in ("injuries.html", "newsletter-2.html"):
        assert len(games) == 8 and grid(site[page], TEAMS["SEA"].name)[BANNED] == games


def test_an_overdue_game_keeps_its_own_rosters_after_a_trade(hurt):
    hurt.publish(2)
    hurt.do(f"TRADE {SKATER} FOR {roster('POR')[0]}")
    out = published(hurt, 3)
    assert SKATER in out["SEA"]["17"] and [SKATER in missing for missing in out["POR"].values()].count(True) == 8


def test_a_voided_game_is_listed_with_who_is_out(hurt):
    hurt.publish(2)
    hurt.send(result(17, out=[SKATER]))
    hurt.publish(3)
    assert "17" not in agreed(hurt)["SEA"]
    hurt.do("VOID 17 wrong rosters")
    assert SKATER in agreed(hurt)["SEA"]["17"]


def test_a_released_player_is_marked_on_the_free_agent_list(hurt):
    hurt.do(f"FOR SEA RELEASE {SKATER}")
    assert re.search(rf"{SKATER} \S+ \d+ left \(hurt for 20 games", hurt.publish(2))
    site = written(hurt)
    assert "HURT 20" in row(site["free-agents.html"], SKATER)[1] and "hurt for 20 games" in site["newsletter-2.html"]
    assert "20 games of injury to serve" in shown(page_of(site, SKATER))


def test_in_the_playoffs_a_player_is_fit_once_he_has_sat_out_and_a_beaten_team_lists_nobody(league):
    league.set_player(SKATER, out=26)  # the regular season has 24 games
    league.set_player(roster("POR")[0], out=40)
    league.publish(2, 3)
    for game in league.show("games"):
        league.do(f"FORFEIT {game['game']} {game['home']} Not played")
    open_series(league)
    assert SKATER in agreed(league)["SEA"]["SEA-POR-2"] and "HURT" in row(written(league)["team-sea.html"], SKATER)[1]
    league.send(playoff_result("SEA-POR-2", "SEA", out=[SKATER]))
    league.publish(5)
    assert agreed(league, newsletter=True)["SEA"] == {f"SEA-POR-{number}": set() for number in range(3, 8)}
    assert "HURT" not in row(written(league)["team-sea.html"], SKATER)[1]
    league.send(*(playoff_result(f"SEA-POR-{number}", "SEA") for number in (3, 4)))
    issue, site = league.publish(6), written(league)
    assert (
        "misses" not in issue and "nobody is out" in site["injuries.html"] and "flag hurt" not in site["team-por.html"]
    )
