import re
from datetime import time

import pytest

from bot import config
from bot.errors import ConfigError
from tests.support import manual

ROWS = manual.rows(manual.section("reference", "Config"))
DEFAULTS = {key: default for keys, default, _ in ROWS for key in manual.names(keys)}
LEAGUE = '[league]\nname = "Québec"\nseason = "2030-31"\naddress = "a@x.example"\ncommissioner = "b@x.example"\n'
SMTP = '[smtp]\nhost = "127.0.0.1"\nusername = "bot"\n'


def load(folder, more, encoding="utf-8"):
    (folder / "config.toml").write_text(LEAGUE + more, encoding, newline="\r\n")
    return config.load(folder / "config.toml")


def test_the_manual_has_a_row_for_every_key_and_no_other():
    assert set(DEFAULTS) == {key for section in config.SECTIONS.values() for key in section.model_fields}


def test_the_manual_gives_each_numeric_default():
    defaults = {key: default for key, default in DEFAULTS.items() if default.isdigit()}
    fields = (item for section in config.SECTIONS.values() for item in section.model_fields.items())
    assert defaults == {key: str(field.default) for key, field in fields if type(field.default) is int}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_reads_the_same_however_notepad_saves_it(tmp_path, encoding):
    assert load(tmp_path, "", encoding).league.name == "Québec"


@pytest.mark.parametrize("written", ['"9:30"', '"09:30"', "09:30:00"])
def test_a_time_is_read_from_the_24_hour_clock(tmp_path, written):
    assert load(tmp_path, f"deadline_time = {written}").league.deadline_time == time(9, 30)


def test_a_line_pasted_from_a_web_page_may_have_no_break_spaces(tmp_path):
    assert load(tmp_path, "\xa0trade_deadline\xa0=\xa08").league.trade_deadline == 8


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_the_sites_address_may_be_copied_from_a_browser(tmp_path, ending):
    assert load(tmp_path, f'site_url = "https://x.example/nshl{ending}"').league.site_url == "https://x.example/nshl"


def test_one_heading_needs_no_brackets(tmp_path):
    assert load(tmp_path, '[headings]\nac = "Cartes"').headings.ac == ["Cartes"]


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("deadline_time = 21", "24-hour clock"),
        ('deadline_time = "9:00 PM"', "24-hour clock"),
        ("trade_deadline = true", "trade_deadline: write a number"),
        ('[smtp]\nhost = " "', "[smtp] host is empty"),
        ("poll_minutes = inf", "poll_minutes"),
        ('timezone = "Eastern"', "timezone"),
        ('timezone = "America"', "timezone"),
        ('data_dir = "C:\\temp"', "with / in place"),
        ('[smtp]\nhost = "mail.example:465"', "no port"),
        ('[smtp]\nhost = "mail..example"', "server's name alone"),
        ('[smtp]\nhost = "mail.example"\nsecurity = "none"', "in the clear"),
        ('[smtp]\nhost = "mail.example"\npassword = "hunter2"', "username is missing"),
        (SMTP + 'password = "hunter2\\tab"', "single quotes"),
        (SMTP + "password = 1_000", "single quotes"),
        (SMTP + "password = hunter2", "quotes"),
        (SMTP + 'pasword = "hunter2"', "Did you mean password?"),
        ("usage_percent = 1.1", "usage_percent"),
        ("usage_percent = 0", "usage_percent"),
        ('usage_rounding = "nearest"', "usage_rounding"),
        ("usage_unlimited_from = -1", "usage_unlimited_from"),
        ("line_ups = []", "line_ups: write the forwards and defensemen"),
        ('line_ups = "12-6"', "line_ups: write the forwards and defensemen"),
        ("line_ups = [[12, 6, 2]]", "line_ups: write the forwards and defensemen"),
        ("line_ups = [[12, 0]]", "line_ups: a line-up needs at least"),
        ("series_games = 4", "series_games: a series needs an odd number"),
        ("signing_games = -1", "signing_games"),
        ("roster_limit = 19", "roster_limit is below the 20 players"),
        ("overtime_win_points = 3", "overtime_win_points must lie between"),
        ('site_url = "example.org/nshl"', "like https://example.org/nshl"),
        ('site_url = "javascript:alert(1)"', "like https://example.org/nshl"),
        ('deadline_day = "T"', "a day of the week"),
        ('deadline_day = "Sunday"\ndeadline_days = 10', "whole weeks"),
        ('cup = " "', "cup is empty"),
    ],
)
def test_a_doubtful_value_is_refused_with_advice_and_no_password(tmp_path, lines, advice):
    with pytest.raises(ConfigError, match=re.escape(advice)) as refusal:
        load(tmp_path, lines)
    assert "hunter2" not in str(refusal.value)


def test_a_rule_may_be_written_as_people_say_it(tmp_path):
    rules = load(tmp_path, 'usage_percent = "105%"\nusage_rounding = "Up"\nline_ups = [13, 5]').league.rules
    assert (rules.games_limit(46), rules.line_ups) == (49, ((13, 5),))
    assert load(tmp_path, 'cup = "The Ashby Cup"').league.rules.cup == "Ashby Cup"


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("comissioner", "commissioner"),
        ("usage-percent", "usage_percent"),
        ("usage_percentage", "usage_percent"),
        ("lineups", "line_ups"),
        ("rosterlimt", "roster_limit"),
        ("salary_cap", None),
        ("goalie_limit", None),
        ("waiver_days", None),
        ("shootout_points", None),
    ],
)
def test_an_unknown_key_suggests_another_only_if_it_is_near(tmp_path, key, meant):
    with pytest.raises(ConfigError, match=f"{key} is not a known key") as refusal:
        load(tmp_path, f"{key} = 1")
    assert re.findall(r"Did you mean (\w+)", str(refusal.value)) == ([meant] if meant else [])
