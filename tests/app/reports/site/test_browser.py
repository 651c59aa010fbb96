"""Every kind of page and mail in a real browser, at a phone's width and a desktop's."""

import re
import shutil

import pytest

from bot.formats.tables import csv_out
from bot.render import SHIPPED
from tests.support import browser
from tests.support.league import TEAMS, League, boxscore, owner, result, roster, to
from tests.support.pages import open_series, page_of, stray_links, written

pytestmark = pytest.mark.skipif(not browser.CHROMIUM, reason="Chromium is not on the PATH")
MARKUP = "<img src=/x><script>x</script>&amp;"
LONG = "W" * 50
SPARE = f"Al {MARKUP}"


def table(**values):
    return csv_out.write(list(values), [values])


def play(league, folder, kind):
    """Writes the mails of a biweek, and returns a site in mid-season and a site in the playoffs."""
    ruling = league.send(result(1, boxscore(1) + f"\n</pre>{MARKUP} {LONG * 3}\n"))[0]
    league.send(result(2), result(3, sender="stranger@elsewhere.example"))
    league.answer(ruling, f"DISPUTE {MARKUP} {LONG}", "SEA")
    mails = {"ruling": ruling, "digest": league.digest()}
    league.do(f"OVERRULE 1 12 {roster('SEA')[0]}: {MARKUP} {LONG}")
    league.do(f"DOCK SPO 1 {MARKUP} {LONG}")
    mails["draft"] = league.mailed_draft()
    league.publish(2)
    mails |= {"briefing": to(owner("SEA"), league.new_mail())[0], "status": league.write("SEA", "STATUS")[0]}
    mails |= {word: league.write("SEA", word)[0] for word in ("HELP", "STANDINGS", "AGENTS")}
    sites = {f"{kind}-season": written(league, folder / f"{kind}-season")}
    league.answer(open_series(league), "WITNESS frozen puck", "POR")
    sites[f"{kind}-playoffs"] = written(league, folder / f"{kind}-playoffs")
    (folder / f"{kind}-mail").mkdir()
    for name, mail in mails.items():
        (folder / f"{kind}-mail/{name}.html").write_text(mail.get_body(("html",)).get_content(), "utf-8")
    return sites


def samples(site):
    """Of the games, players, teams and newsletters, the longest page and the shortest."""
    kinds = {}
    for name in sorted((name for name in site if re.fullmatch(r"[^/]*\.html", name)), key=lambda n: len(site[n])):
        kinds.setdefault(name.split("-")[0], []).append(name)
    return {name for names in kinds.values() for name in (names[0], names[-1])}


@pytest.fixture(scope="module")
def sites(saga, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    plain, odd = (League(tmp_path_factory.mktemp("league")).set_up() for _ in range(2))
    odd.configure(name=f"</title>{MARKUP}")
    city, email = TEAMS["SPO"].city + MARKUP, owner("SPO")
    odd.load("teams", table(team="SPO", city=city, nickname=LONG, email=email, division=MARKUP))
    for team, name in (("SEA", SPARE), ("FA", f"Bo {MARKUP}"), ("POR", f"Cy {LONG}")):
        odd.load("rosters", table(team=team, player=name, position="C", gp=9, out=30))
    made = {}
    for kind, league in {"plain": plain, "odd": odd}.items():
        league.publish(1)
        made |= play(league, folder, kind)
    for stage in ("season", "cup", "next"):
        shutil.copytree(saga.league.folder / stage, folder / f"plain-saga-{stage}")
        made[f"plain-saga-{stage}"] = getattr(saga, stage)
    return folder, made


@pytest.fixture(scope="module")
def everything(sites):
    folder, made = sites
    whole = ("odd-season", "plain-saga-season", "plain-saga-cup")
    names = {f"{site}/{name}" for site in whole for name in samples(made[site])}
    names |= {path.relative_to(folder).as_posix() for path in folder.glob("*-mail/*.html")}
    names |= {f"odd-season/{name}.html" for name in ("team-sea", "team-spo", "game-1")}
    names |= {f"{kind}-playoffs/{name}.html" for kind in ("odd", "plain") for name in ("index", "injuries", "games")}
    names |= {f"plain-saga-next/{name}.html" for name in ("index", "draft", "history", "season-2030-31/index")}
    (folder / "bad.html").write_text(
        '<body style="margin:0;width:500px;font-size:9px"><img src="/elsewhere.png"><li style="width:9px">Spills'
    )
    return browser.survey(folder, [*sorted(names), "bad.html"])


@pytest.fixture
def pages(everything):
    return {(name, width): page for (name, width), page in everything.items() if name != "bad.html"}


@pytest.fixture
def plain(pages):
    return {(name, width): page for (name, width), page in pages.items() if name.startswith("plain")}


def test_the_survey_notices_each_fault_that_it_looks_for(everything):
    bad = everything["bad.html", browser.PHONE]
    assert (bad["width"], set(bad["requests"]), bad["smallest_text"]) == (500, {"elsewhere.png"}, 9)
    assert "img" in bad["tags"] and bad["spilling"] == ["Spills"]


def test_every_kind_of_page_is_surveyed(pages):
    kinds = {re.sub(r"^(game|player|team|newsletter)-.*|\.html", r"\1", name.split("/")[-1]) for name, _ in pages}
    templates = [path for path in SHIPPED.glob("site/*.html") if path.read_text("utf-8").startswith("{% extends")]
    assert {path.stem for path in templates} - kinds == {"fixture", "totals"} and {"skaters", "goalies"} < kinds


def test_no_page_scrolls_sideways(pages):
    assert {(name, width): page["width"] for (name, width), page in pages.items() if page["width"] != width} == {}


def test_with_ordinary_names_no_table_scrolls_and_no_cell_spills(plain):
    assert {at: page["spilling"] for at, page in plain.items() if page["scrolling_tables"] or page["spilling"]} == {}


def test_no_text_is_under_12_pixels(plain):
    assert {at: page["smallest_text"] for at, page in plain.items() if page["smallest_text"] < 12} == {}


def test_a_page_asks_for_nothing_but_the_sites_style_sheet_and_script(pages):
    for (name, _), page in pages.items():
        # Frames that load one file at the same moment may each list it twice.
        folder, requests = name.rpartition("/")[0], set(page["requests"])
        if "-mail/" in name or name.endswith("dice.html"):
            assert not requests, name
        else:
            assert requests - {f"{folder}/site.js"} == {f"{folder}/style.css"}, name


def test_every_link_leads_to_a_page_and_every_page_has_a_link_to_it(sites):
    _, made = sites
    assert {name: stray_links(site) for name, site in made.items()} == dict.fromkeys(made, ([], []))


def test_names_reasons_and_boxscores_stay_text(pages, sites):
    assert [
        name for name, page in pages.items() if {"img", "script"} & set(page["tags"]) and "dice" not in name[0]
    ] == []
    assert not [name for site in sites[1].values() for name, page in site.items() if re.search("<img|<script>x", page)]
    assert page_of(sites[1]["odd-season"], "Al &lt;img src=/x&gt;&lt;script&gt;x&lt;/script&gt;&amp;amp;")
    for name, words in {
        "season/index": f"Spokane{MARKUP}",
        "season/team-sea": SPARE,
        "season/injuries": SPARE,
        "season/free-agents": f"Bo {MARKUP}",
        "season/transactions": f"{MARKUP} {LONG}",
        "season/newsletter-2": SPARE,
        "season/game-1": f"</pre>{MARKUP}",
        "mail/status": SPARE,
        "mail/digest": f"{MARKUP} {LONG}",
    }.items():
        assert words in pages[f"odd-{name}.html", browser.PHONE]["text"], name


def test_a_long_list_can_be_searched_and_sorted_and_keeps_its_headings_in_view(saga):
    steps = """(() => {
      const table = document.querySelector("table"), headings = [...table.rows[0].cells];
      const column = name => headings.findIndex(cell => cell.textContent == name), seen = {};
      const visible = () => [...table.rows].slice(1).filter(row => !row.hidden);
      const shown = name => visible().map(row => row.cells[column(name)].textContent);
      scrollTo(0, 1500);
      seen.top = headings[0].getBoundingClientRect().top;
      for (const order of ["falling", "rising"]) {
        headings[column("PIM")].click();
        seen[order] = shown("PIM").map(Number);
      }
      const box = document.querySelector("input");
      box.value = "sea D";
      box.oninput();
      return {...seen, teams: shown("Team"), positions: shown("Pos")};
    })()"""
    seen = browser.evaluate(saga.league.folder / "season/skaters.html", steps)
    minutes = sorted(one["penalty_minutes"] for one in saga.tables["skaters"])
    assert (seen["top"], seen["rising"], seen["falling"]) == (0, minutes, minutes[::-1])
    assert set(seen["teams"]) == {"SEA"} and set(seen["positions"]) == {"D"}
