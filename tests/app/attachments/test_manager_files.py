import pytest

from bot.demo.owners import BOT, COMMISSIONER, zipped
from tests.support.league import boxscore, fixtures, owner, recipients, result, words


@pytest.mark.parametrize(("subject", "team"), [("Portland manager", "POR"), ("Manager vs Portland", "SEA")])
def test_a_commissioner_with_a_team_can_send_anothers_manager(league, subject, team):
    league.configure(commissioner=owner("SEA")).write("SEA", "", subject, files={"cm.zip": zipped("X")})
    assert [row["team"] for row in league.show("managers")] == [team]


MANAGER = {"vic,1.zip": zipped("VIC.MGR")}


HOSTS = {owner(game.home) for game in fixtures(1) if game.visitor == "VIC"}


def attached(mail):
    return {part.get_filename(): part.get_content() for part in mail.iter_attachments() if part.get_filename()}


def test_a_manager_is_filed_and_only_its_file_goes_to_the_hosts_who_were_left_off(league):
    text, subject = "Private words. My lock code is tide99.", "Manager for Seattle, Portland and Spokane"
    sent = league.write("VIC", text, subject, files=MANAGER, to=f"{BOT}, {owner('SEA')}")
    *passed_on, receipt = sent
    assert {address for mail in passed_on for address in recipients(mail)} == HOSTS - {owner("SEA")} != set()
    assert all(attached(mail) == {"vic-1.zip": zipped("VIC.MGR")} for mail in passed_on)
    assert not any("tide99" in mail.as_string() or "Private" in words(mail) for mail in passed_on)
    assert "computer manager for biweek 1" in words(receipt) and '"vic,1.zip" has a comma' in words(receipt)
    assert league.show("managers")[0]["lock_code"] == "tide99"
    assert league.write("VIC", "", subject, files=MANAGER) == []


def test_a_visitors_archive_that_names_an_unplayed_game_is_his_manager(league):
    league.write("VIC", "Manager attached", "Game 1, Orcas at Rainiers", files=MANAGER)
    assert [row["team"] for row in league.show("managers")] == ["VIC"] and league.outcomes() == {"processed": 1}


def test_a_result_and_a_manager_can_share_a_mail(league):
    mail = result()
    mail.add_attachment(zipped("SEA.MGR"), maintype="application", subtype="zip", filename="SEA manager.zip")
    league.send(mail)
    assert league.scores() and league.show("managers")[0]["file"] == "SEA manager.zip"


def test_an_opponent_can_ask_for_the_manager_but_never_the_lock_code(league):
    assert "have not sent" in words(league.write("SEA", "MANAGER Orcas")[0])
    league.write("VIC", "LOCK tide99", files=MANAGER)
    (answer,) = league.write("SEA", "manager victoria")
    assert list(attached(answer)) == ["vic-1.zip"] and "tide99" not in answer.as_string()
    assert "Only the commissioner" in words(league.write("SEA", "SHOW managers")[0])
    assert "tide99" not in str(league.show("history") + league.show("inbox"))
    (table,) = league.answer(league.mailed_draft(), "SHOW managers")
    assert b"tide99" in attached(table)["managers.csv"] and recipients(table) == {COMMISSIONER}


def visits(biweek, host):
    return [game.game for game in fixtures(biweek) if (game.visitor, game.home) == ("VIC", host)]


def delivered(sent):
    """What each host was sent."""
    return {address: list(attached(mail)) for mail in sent for address in recipients(mail) if attached(mail)}


def test_each_host_gets_his_own_file_and_the_others_get_the_general_one(league):
    files = {"vic.zip": zipped("A"), "vic_at_portland.zip": zipped("B"), f"game{visits(1, 'SPO')[0]}.zip": zipped("C")}
    sent = league.write("VIC", "", "Managers", files=files)
    assert delivered(sent)[owner("SEA")] == ["vic.zip"]
    assert delivered(sent)[owner("POR")] == ["vic_at_portland.zip"]
    assert list(attached(league.write("POR", "MANAGER Victoria")[0])) == ["vic_at_portland.zip"]


def test_a_file_sent_to_one_host_is_for_him_alone_and_the_receipt_names_the_rest(league):
    (receipt,) = league.write("VIC", "", files=MANAGER, to=f"{BOT}, {owner('SEA')}")
    assert f"I still need a manager for game {min(visits(1, 'POR') + visits(1, 'SPO'))} at" in words(receipt)


def test_the_commissioners_copy_does_not_make_a_file_his_teams_alone(league):
    sent = league.configure(commissioner=owner("SEA")).write("VIC", "", files=MANAGER, to=f"{BOT}, {owner('SEA')}")
    assert set(delivered(sent)) == HOSTS - {owner("SEA")}


def test_a_later_file_replaces_the_earlier_and_the_earlier_can_be_sent_again(league):
    for name, replaced in (("a.zip", None), ("b.zip", "a.zip"), ("a.zip", "b.zip")):
        passed_on, receipt = league.write("VIC", "", "CM for Portland", files={name: zipped(name)})
        assert (f'It replaces "{replaced}"' in words(receipt)) == bool(replaced)
        assert ("It replaces" in words(passed_on)) == bool(replaced)


def test_a_file_for_a_game_that_is_no_visit_goes_to_nobody(league):
    at_home = next(game.game for game in fixtures(1) if game.home == "VIC")
    (receipt,) = league.write("VIC", "", f"Manager for game {at_home}", files=MANAGER)
    assert "I sent it to nobody" in words(receipt)


def test_same_as_last_time_files_each_hosts_last_file_again(league):
    league.write("VIC", "", "Managers", files={"vic.zip": zipped("A"), "portland.zip": zipped("B")})
    league.publish(2)
    sent = league.write("VIC", "Same manager as last time, please.")
    hosts = {game.home for game in fixtures(2) if game.visitor == "VIC"}
    assert delivered(sent) == {owner(host): ["portland.zip" if host == "POR" else "vic.zip"] for host in hosts}
    league.publish(3)
    assert delivered(league.write("VIC", "REUSE")) == delivered(sent)


@pytest.mark.parametrize("subject", ["Rainiers lines for the Orcas game", "Seattle at Victoria"])
def test_lines_for_a_coming_game_are_no_export_of_an_old_one(league, subject):
    league.send(result(files={"box.txt": boxscore(1)}))
    league.write("SEA", "", subject, files={"sea.zip": zipped("S")})
    assert league.show("inbox")[-1]["kind"] == "manager"


def test_a_game_on_a_line_of_its_own_says_what_the_file_is_for(league):
    sent = league.write("VIC", f"Game {visits(1, 'POR')[0]}", files={"vic.zip": zipped("A")})
    assert list(delivered(sent)) == [owner("POR")]


@pytest.mark.parametrize(
    ("text", "subject", "hosts"),
    [
        ("a.zip is for Portland and b.zip is for the Spokane game", "CM", {"a.zip": "POR", "b.zip": "SPO"}),
        ("For Portland use a.zip, for Spokane and Seattle B.zip", "CM", {"a.zip": "POR", "b.zip": "SEA SPO"}),
        ("a.zip and b.zip are for Portland", "CM", {"a.zip": "POR", "b.zip": "POR"}),
        ("a.zip is for everyone except Portland, b.zip for Portland", "CM", {"a.zip": "SEA SPO", "b.zip": "POR"}),
        ("", "My lines", {"VICvsPOR.zip": "POR", "OrcasAtSpokane.zip": "SPO"}),
        ("This is for everyone except Portland, I'll send that one later.", "CM", {"a.zip": "SEA SPO"}),
        ("For all games apart from Portland, Seattle and nobody else", "CM", {"a.zip": "SPO"}),
        ("", "Manager for all but Portland", {"a.zip": "SEA SPO"}),
        ("I'll send my manager for Portland tomorrow.", "CM", {"a.zip": "SEA SPO"}),
        ("No manager for Portland yet, this is for Spokane", "CM", {"a.zip": "SPO"}),
        ("Here is my manager for Portland and I'll send the rest later", "CM", {"a.zip": "POR"}),
        ("Manager for Portland attached. Spokane to follow.", "CM", {"a.zip": "POR"}),
        ("Not looking forward to Portland!", "CM", {"a.zip": "POR SEA SPO"}),
        ("For games 4 and 6", "CM", {"a.zip": "POR SPO"}),
        ("", "Manager, games 4-6", {"a.zip": "POR SPO"}),
    ],
)
def test_each_file_goes_to_the_hosts_that_his_words_give_it(league, text, subject, hosts):
    sent = league.write("VIC", text, subject, files={name: zipped(name.encode().hex()) for name in hosts})
    got = {name: {to for mail in sent if name in attached(mail) for to in recipients(mail)} for name in hosts}
    assert got == {name: set(map(owner, teams.split())) for name, teams in hosts.items()}
