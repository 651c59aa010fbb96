"""What each page says."""

import re

import lxml.html

from bot.demo import made_up
from tests.support.league import TEAMS, League, owner, result, roster, sides
from tests.support.pages import page_of, row, rows, shown, stray_links, table_of, under, written

NAMES = {team.code: team.name for team in made_up.teams(6)}
SKATER = sides(1)[1].rows[0].name


def best(saga):
    return min(saga.tables["skaters"], key=lambda one: (-one["points"], one["games"], one["player"]))


def test_the_front_page_has_the_open_biweek_the_standings_and_the_leaders(saga):
    page, first = saga.season["index.html"], saga.tables["standings"][0]
    assert re.search(r"Biweek 2 24 games to play by \w+ \d+ October, 21:00 UTC, and 1 overdue", shown(page))
    assert row(page, NAMES[first["team"]])[6] == str(first["points"])
    assert "Portland Lumberjacks: 2 points docked" in shown(page)
    assert row(page, best(saga)["player"])[::3] == ["1", str(best(saga)["points"])]


def test_the_lists_of_skaters_and_goalies_agree_with_the_tables(saga):
    for table, keys in {
        "skaters": ("player", "team", "games", "goals", "assists", "points"),
        "goalies": ("player", "team", "games", "shots_against", "goals_against"),
    }.items():
        found = [[name, *rest][: len(keys)] for _, name, _, *rest in table_of(saga.season[f"{table}.html"])]
        assert found and sorted(found) == sorted([str(one[key]) for key in keys] for one in saga.tables[table])


def test_leaders_are_given_for_skaters_and_goalies_in_the_season_and_the_playoffs(saga):
    headings = {stage: re.findall("<h2>(.*)</h2>", getattr(saga, stage)["leaders.html"]) for stage in ("season", "cup")}
    assert headings["season"] == ["Regular season: skaters", "Regular season: goalies"]
    assert headings["cup"] == ["Playoffs: skaters", "Playoffs: goalies", *headings["season"]]


def test_a_players_games_add_up_to_his_season(saga):
    star = best(saga)
    (table,) = under(page_of(saga.season, star["player"]), "Games")[0]
    log = [[cell.text_content() for cell in cells] for cells in table[1:]]
    assert len(log) == star["games"] and sum(int(cells[3]) + int(cells[4]) for cells in log) == star["points"]


def test_a_players_page_has_his_moves_his_penalty_and_his_earlier_season(saga):
    traded, banned = saga.names["SEA"][:2]
    assert f"Seattle trades {traded} to Portland" in shown(page_of(saga.season, traded))
    assert re.search(
        r"Out of game .*\(suspended\).*is suspended for 2 games: Spearing", shown(page_of(saga.season, banned))
    )
    now = page_of(saga.next, traded)
    assert row(now, "2030-31") == row(page_of(saga.cup, traded), "2030-31") and 'href="season-2030-31/player-' in now
    assert (
        "drafts" in page_of(saga.next, saga.names["FA"][0])
        and row(saga.next["draft.html"], saga.names["FA"][0])[0] == "1"
    )


def test_a_players_page_has_his_injuries(league):
    league.send(result(1))
    league.do(f"OVERRULE 1 7 {SKATER}: a bad one")
    assert "from game" not in page_of(written(league), SKATER)
    league.publish(2)
    assert "7 games , from game 1 vs VIC" in shown(page_of(written(league), SKATER))


def test_the_champion_is_named_on_the_front_page_in_the_bracket_and_in_history(saga):
    news = f"The {NAMES[saga.champion]} have won the Farley Cup"
    assert news in shown(saga.cup["index.html"]) and news in saga.last_issue
    assert re.findall("<h2>(.*)</h2>", saga.cup["playoffs.html"]) == ["Round 1", "The Farley Cup Finals"]
    assert "the best of 3" in saga.cup["playoffs.html"]
    assert re.search(
        f"2031-32 Farley Cup Still to be won.*2030-31 Farley Cup {NAMES[saga.champion]}",
        shown(saga.next["history.html"]),
    )
    assert f"{NAMES[saga.champion]} hold the Farley Cup" in shown(saga.next["index.html"])


def test_seasons_are_linked_both_ways_and_no_link_is_broken(saga):
    assert {f"season-2030-31/{name}" for name in saga.cup if name != "history.html"} < saga.next.keys()
    assert 'href="../index.html"' in saga.next["season-2030-31/team-sea.html"]
    assert [stray_links(site) for site in (saga.season, saga.cup, saga.next)] == [([], [])] * 3


def test_every_team_player_and_game_that_is_named_is_a_link(saga):
    players = [one["player"] for one in saga.tables["skaters"]]
    named = re.compile("|".join([*NAMES.values(), *(rf"\b{code}\b" for code in NAMES), *players, r"\b[gG]ame \d"]))
    unlinked = "//body//text()[not(ancestor::a or ancestor::h1 or ancestor::pre)]"
    for site in (saga.season, saga.cup):
        for name in (name for name in site if name.endswith(".html") and name != "dice.html"):
            assert named.findall("\n".join(lxml.html.fromstring(site[name]).xpath(unlinked))) == [], name


def test_the_race_ends_where_the_standings_are(saga):
    lines = lxml.html.fromstring(saga.season["standings.html"]).xpath("//svg/a")
    assert [line.find("text").text for line in lines] == [
        f"{r['team']} {r['points']}" for r in saga.tables["standings"]
    ]
    ends = [tuple(map(float, line.find("polyline").get("points").split()[-1].split(","))) for line in lines]
    heights = [y for x, y in ends if x == max(ends)[0]]
    assert heights == sorted(heights) and heights[0] < heights[-1]


def test_a_teams_figures_are_for_an_average_game(league):
    league.send(result(1, score=(1, 4)), result(3, score=(3, 3), overtime=True))
    league.publish(2)
    page = written(league)["teams.html"]
    assert row(page, "Seattle") == ["Seattle", "2", "3.50", "2.00"]
    assert row(page, "SEA") == ["SEA", "1-0-0-0", "0-0-1-0", "1-0-1-0", "T1"]


def test_games_opens_on_the_open_biweek(saga):
    folds = lxml.html.fromstring(saga.season["games.html"]).xpath("//details")
    assert [fold[0].text.strip() for fold in folds] == ["Biweek 2", "Overdue", "Biweek 1"] and "open" in folds[0].attrib


def test_a_game_has_both_teams_figures_and_a_forfeit_says_so(saga):
    assert shown(saga.season["game-1.html"]).count("Skater Pos G A +/- PIM S AC") == 2
    assert "AC Action Cards" in shown(saga.season["game-1.html"]) and "forfeited by Portland" in shown(
        saga.season["game-2.html"]
    )


def test_free_agents_says_how_to_claim_and_who_has_too_few_games(league):
    league.set_player(short := roster("FA")[0], gp=5)
    before, after = shown(written(league)["free-agents.html"]).split("Too few games left")
    assert "SIGN" in before and short not in before and short in after and roster("FA")[1] in before


def test_a_newsletters_page_has_the_menu_and_ways_to_a_team(saga):
    links = lxml.html.fromstring(saga.season["newsletter-2.html"]).xpath("//a/@href")
    assert {"standings.html", "team-sea.html", "#SEA", "game-1.html", "game-25.html", "newsletter-1.html"} < set(links)


def test_a_newsletter_from_a_leagues_own_template_gets_them_too(league):
    (league.folder / "templates/newsletter").mkdir(parents=True)
    own = "<style>b{color:red}</style><!-- ours --><b>Seattle</b> &amp; Portland: ask "
    own += '<a href="mailto:me@x.example">me@x.example</a>'
    (league.folder / "templates/newsletter/newsletter.html").write_text(own)
    league.publish(2)
    page = written(league)["newsletter-2.html"]
    assert "Seattle & Portland: ask [address]" in shown(page) and "@" not in page
    assert "b{color:red}" in page and '<a href="team-por.html">Portland</a>' in page


def test_a_changed_score_keeps_its_note(league):
    league.send(result(1), result(2))
    league.do("RESULT 2 7-0")
    league.publish(2)
    league.do("RESULT 1 9-0")
    league.publish(3, 4)
    site = written(league)
    assert "first published as Victoria 1 at Seattle 4" in shown(site["game-1.html"])
    assert re.search(r"boxscore, which says \w+ 1 at \w+ 4", shown(site["game-2.html"]))


def test_an_address_in_a_reason_is_hidden_in_every_form(league):
    league.send(result(1))
    league.publish(2)
    league.do(f"OVERRULE 1 7 {SKATER}: as {owner('SEA')} says")
    league.do(f"DOCK SEA 1 ask {owner('SEA')}")
    drafts = [league.draft(form) for form in ("text", "markdown", "html")]
    everything = "".join([*drafts, league.publish(3), *written(league).values()])
    assert "as [address] says" in drafts[0] and "ask [address]" in drafts[0] and "owners.example" not in everything


def test_a_page_and_the_newsletter_agree_on_a_dispute(league):
    rulings = [league.send(result(game))[0] for game in (1, 3)]
    league.answer(rulings[0], "DISPUTE he never played", "SEA")
    issue = league.publish(2)
    league.answer(rulings[1], "DISPUTE nor did he", "SEA")

    def disputed():
        return [game for game in (1, 3) if "disputed" in written(league)[f"game-{game}.html"]]

    assert re.search(r"Game 1, [^.]*\(disputed\)", issue) and issue.count("dispute") == 1 and disputed() == [1]
    league.do("UPHOLD 1 he did")
    assert "until they are decided: game 3." in league.publish(3) and disputed() == [3]


def test_a_league_that_joined_in_mid_season_is_told_why_it_has_no_goals(tmp_path):
    league = League(tmp_path).configure(first_biweek=2).set_up()
    league.load("teams", f"team,city,nickname,email,wins,losses,ties\nSEA,Seattle,Rainiers,{owner('SEA')},4,3,1\n")
    issue, page = league.publish(2), written(league)["index.html"]
    assert row(page, TEAMS["SEA"].name)[1:] == ["8", "4", "3", "1", "0", "9", ".563", "-", "-"]
    assert "brought their records with them" in page and "brought their records with them" in issue


def test_another_leagues_pages_use_its_own_rules_and_words(tmp_path):
    rules = {"injuries": False, "usage_unlimited_from": 60, "usage_percent": 100, "signing_games": 0}
    league = League(tmp_path).configure(period_name="month", cup="Gull Cup", **rules).set_up()
    league.set_player(regular := roster("FA")[0], gp=70)
    league.publish(1)
    league.send(result(1))
    issue, site = league.publish(2), written(league)
    everything = " ".join([issue, *(shown(page) for name, page in site.items() if name.endswith(".html"))])
    assert not re.findall(r"(?i:biweek|farley|110%|injury ruling|hurt|lost to injury|\(d8)|None\b(?! yet)", everything)
    assert rows(site["free-agents.html"], regular)[0][-1] == "no limit" and f"{regular} [70+0] no limit" in issue


def test_the_list_of_skaters_ranks_those_who_are_level_alike(saga):
    listed = table_of(saga.season["skaters.html"])
    points = [int(cells[7]) for cells in listed]
    assert [int(cells[0]) for cells in listed] == [1 + sum(other > own for other in points) for own in points]


def test_every_player_is_listed_by_surname(league):
    added = ["Al Zuk Jr.", "Zed Ébert", "Jean Luc Aaron", "Bo Van Der Berg", "Martin St. Louis", "Cher"]
    league.load("rosters", "team,player,position,gp\n" + "".join(f"FA,{name},C,9\n" for name in added))
    listed = [cells[0] for cells in table_of(written(league)["players.html"])]
    assert sorted(listed) == sorted(one["player"] for one in league.show("rosters"))
    assert [added.index(name) for name in listed if name in added] == [2, 5, 1, 4, 3, 0]


def test_the_standings_draw_the_playoff_line_once_games_have_been_played(league):
    league.configure(playoff_teams=2)
    assert "playoff-line" not in written(league)["standings.html"]
    league.send(*map(result, range(1, 7)))
    issue, site, second = league.publish(2), written(league), TEAMS[league.show("standings")[1]["team"]].name
    for page in ("index.html", "standings.html", "newsletter-2.html"):
        assert lxml.html.fromstring(site[page]).xpath("//tr[@class = 'playoff-line']//a/text()") == [second]
    assert re.search(rf"{second} [\d .]+ - - - playoff line", issue)


def test_a_game_says_how_to_dispute_it_and_what_was_rolled(league):
    league.send(result(1))
    league.publish(2)
    page, ruling = shown(written(league)["game-1.html"]), league.ruling(1)
    assert "DISPUTE 1 and his reason" in page
    assert re.search(rf"rolled for {ruling['player']}\. His \d+ AC .* (means|which was) {ruling['length']}\b", page)


def test_a_ruling_of_nobody_is_shown_as_one(league):
    league.do("RESULT 1 3-2")
    league.do("INJURE 1 NOBODY")
    league.publish(2)
    page = shown(written(league)["game-1.html"])
    assert "Nobody is hurt." in page and "None is official yet" not in page


def test_a_game_shows_a_later_forfeit(league):
    league.send(result(1))
    league.publish(2)
    league.do("FORFEIT 1 SEA An illegal line-up")
    assert "forfeit" not in written(league)["game-1.html"]
    league.publish(3)
    page = shown(written(league)["game-1.html"])
    assert "played, Victoria 1 at Seattle 4, and later forfeited" in page and "An illegal line-up" in page


def test_a_game_shows_a_void_when_it_is_public_and_that_it_is_overdue(league):
    league.send(result(1))
    league.publish(2)
    league.send(result(17))
    league.do("VOID 1 wrong rosters")
    league.do("VOID 17 wrong chart")
    site = written(league)
    page = shown(site["game-1.html"])
    assert "Victoria 1 at Seattle 4, is void. The game is to be played again" in page and "wrong" not in page
    assert "overdue" in page and "rosters and injuries of biweek 1" in page
    assert not re.search("void|overdue", site["game-17.html"])
    league.send(result(1, seed=1, score=(6, 0)))
    league.publish(3)
    site = written(league)
    assert "is void: wrong rosters. This is the replay." in shown(site["game-1.html"])
    assert "is void: wrong chart." in shown(site["game-17.html"])


def test_a_tie_for_first_is_never_cut_without_a_word(league):
    league.send(*(result(game, score=(1, 1), overtime=True) for game in (1, 2, 3, 4)))
    issue, site = league.publish(2), written(league)
    goals = [one["goals"] for one in league.show("skaters")]
    assert set(goals) == {0, 1} and sum(goals) == 8
    assert "And 3 more with 1." in issue and "And 3 more with 1." in site["index.html"]
    assert "and 5 more, 1 each" in shown(site["history.html"]) and "level with" in site["history.html"]
