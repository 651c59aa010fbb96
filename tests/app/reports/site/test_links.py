import re

from bot.app.reports.site.links import Links
from bot.app.reports.site.public_facts import public_league
from tests.support.league import result, sides
from tests.support.pages import page_of, written


def test_the_longest_whole_name_is_linked_and_a_number_only_as_a_game(league):
    league.load("rosters", "team,player,position,gp\nPOR,Seattle Slew,C,9\nPOR,J.-P. O'Dea,C,9\n")
    with league.app() as app:
        links = Links(public_league(app))
    text = (
        "Seattle Slew & J.-P. O'Dea <left> Seattle's game 12 after 12 shifts; Seattleites, SEA-POR and game 999 stay."
    )
    linked = re.findall(r'<a href="(\w+)-[^>]*>(.*?)</a>', links.text(text))
    assert linked == [("player", "Seattle Slew"), ("player", "J.-P. O&#39;Dea"), ("team", "Seattle"), ("game", "12")]
    assert "&lt;left&gt;" in links.text(text)


def test_any_name_makes_a_safe_address_of_its_own(league):
    names = ["Ж. Иванов", "Al ../../Ash", f"Bo {'x' * 45}a", f"Bo {'x' * 45}b"]
    league.load("rosters", "team,player,position,gp\n" + "".join(f"POR,{name},C,9\n" for name in names))
    site = written(league)
    assert len({page_of(site, name) for name in names}) == 4
    assert [name for name in site if not re.fullmatch(r"[a-z0-9-]+\.(html|css|js)", name)] == []


def test_a_players_count_of_games_is_not_a_link_to_a_game(league):
    league.set_player(sides(1)[1].rows[0].name, gp=5, played=7)
    league.send(result(1))
    league.publish(2)
    site = written(league)
    assert "this is game 8," in site["game-1.html"] and "this is game 8," in site["newsletter-2.html"]
