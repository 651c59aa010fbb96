"""The folder that is kept up to date."""

import os
import shutil
from datetime import UTC, datetime

import pytest

from bot.app.reports import site, site_dir
from bot.demo.owners import COMMISSIONER, reply
from tests.support.league import owner, result, roster, words
from tests.support.pages import open_series, written


@pytest.fixture
def public(league):
    return league.configure(site_dir="public").folder / "public"


def rewrite(league):
    with league.app() as app:
        site_dir.rewrite_if_due(app)


def test_publishing_at_the_terminal_writes_it(league, public):
    league.cli("newsletter", "publish", 2)
    assert (public / "newsletter-2.html").is_file()


def test_publishing_by_mail_writes_it_in_the_same_round(league, public, live):
    live.deliver(reply(league.mailed_draft(), COMMISSIONER, "PUBLISH"))
    assert league.poll().faults == [] and (public / "newsletter-2.html").is_file()


def test_it_follows_imports_and_the_config(league, public):
    rewrite(league)
    (league.folder / "teams.csv").write_text(f"team,city,nickname,email\nSEA,Seattle,Mallards,{owner('SEA')}\n")
    league.cli("import", "teams", "teams.csv")
    assert "Seattle Mallards" in (public / "index.html").read_text("utf-8")
    league.set_player(roster("SEA")[0], gp=33)
    league.configure(cup="Gull Cup")
    rewrite(league)
    assert "[33+0]" in (public / "team-sea.html").read_text("utf-8")
    assert "Gull Cup" in (public / "history.html").read_text("utf-8")


def test_no_page_is_made_while_nothing_public_has_changed(league, public):
    league.send(result(1))
    league.do("DOCK SEA 1 Overuse")
    league.do("FORFEIT 2 POR No manager")
    league.publish(2)
    league.process("site", public)  # another process hashes strings differently
    league.send(result(3))
    league.write("SEA", f"SIGN {roster('FA')[0]}")
    league.now, made = datetime.now(UTC), []  # the clock that the process had
    with league.app() as app:
        site.write_site(app, public, lambda *step: made.append(step))
    assert made == []


def test_a_page_that_was_lost_or_damaged_is_written_again(league, public):
    whole = written(league, public)
    (public / "games.html").unlink()
    (public / "index.html").write_text(whole["index.html"][:200], "utf-8")
    assert written(league, public) == whole


def test_it_follows_the_playoffs_without_a_newsletter(league, public):
    rewrite(league)
    waiting = open_series(league)
    rewrite(league)
    assert "None is official yet" in (public / "game-sea-por-1.html").read_text("utf-8")
    league.answer(waiting, "WITNESS frozen puck", "POR")
    rewrite(league)
    assert "NSHL DICE" in (public / "game-sea-por-1.html").read_text("utf-8")
    shutil.rmtree(public)
    rewrite(league)
    assert (public / "games.html").is_file()


def test_a_folder_that_cannot_be_written_undoes_nothing_is_reported_once_and_is_tried_again(league, public):
    public.write_text("A file is in the way.")
    done = league.cli("newsletter", "publish", 2)
    rewrite(league)
    assert "pages could not be written" in done.stderr and "newsletter 3" in league.draft()
    assert words(league.digest()).count("pages could not be written") == 1
    public.unlink()
    rewrite(league)
    assert (public / "newsletter-2.html").is_file()


def test_an_earlier_season_is_written_once_and_mended_if_a_page_is_lost(league):
    league.publish(2, 3, 4)
    league.do("SEASON NEW 2031/32")
    first, old = written(league), league.folder / "site/season-2030-31"
    os.utime(old / "games.html", (1e9, 1e9))
    (old / "team-sea.html").unlink()
    assert written(league) == first and (old / "games.html").stat().st_mtime == 1e9
    league.configure(name="Renamed", season="2031/32")
    assert "Renamed" in written(league)["season-2030-31/games.html"]
