import pytest

from tests.support.league import COMMISSIONER, LIST, TEAMS, boxscore, owner, to, words, zipped

PACK = zipped("NSHL.LGE")


def carried(mails):
    parts = (part for mail in mails for part in mail.iter_attachments())
    return [part.get_payload(decode=True) for part in parts if part.get_filename() != "dice-hashes.txt"]


@pytest.mark.parametrize("text", ["FILES\nPUBLISH", "PUBLISH\nFILES"])
def test_the_files_go_with_the_briefings(league, text):
    sent = league.answer(league.mailed_draft(), text, files={"new.zip": PACK})
    for team in TEAMS:
        (briefing,) = to(owner(team), sent)
        assert carried([briefing]) == [PACK]
        assert "Game " in words(briefing)


def test_the_files_wait_for_a_newsletter_that_failed(league):
    sent = league.answer(league.mailed_draft(), "FILES\nDOCK Narnia 1 late\nPUBLISH", files={"new.zip": PACK})
    assert PACK not in carried(sent + league.write("SEA", "FILES"))
    league.publish(2)
    assert carried(to(owner("SEA"), league.new_mail())) == [PACK]


def test_a_forgotten_attachment_stops_the_newsletter(league):
    sent = league.answer(league.mailed_draft(), "FILES\nPUBLISH")
    assert any("No league files are attached" in words(mail) for mail in sent)
    assert not to(owner("SEA"), sent)


def test_without_a_token_they_wait_for_yes_and_an_owner_gets_the_latest(league):
    league.answer(league.mailed_draft(), "FILES", files={"old.zip": zipped("OLD.LGE")})
    (question,) = league.write(COMMISSIONER, "FILES", files={"new.zip": PACK})
    assert carried(to(owner("POR"), league.answer(question, "YES"))) == [PACK]
    assert carried(league.write("VIC", "FILES")) == [PACK]


def test_an_owner_cannot_send_files_to_the_league(league):
    league.write("SEA", "FILES", files={"new.zip": PACK})
    assert carried(league.write("VIC", "FILES")) == []


def test_a_boxscore_a_table_and_the_drafts_own_zip_are_not_league_files(league):
    files = {
        "new.zip": PACK,
        "box.txt": boxscore(),
        "chart.csv": "roll,0-81\n1-100,2\n",
        "exports-for-newsletter-2.zip": zipped("G9.EXP"),
    }
    asked = league.answer(league.mailed_draft(), "IMPORT chart\nFILES", files=files)
    sent = league.answer(to(COMMISSIONER, asked)[-1], "YES")
    assert carried(to(owner("POR"), sent)) == [PACK]
    assert (league.scores(), league.show("chart")[0]["games"]) == ({"1": (1, 4)}, 2)


@pytest.mark.parametrize(
    "name, subject, address, is_manager",
    [
        ("a.zip", "League files for biweek 1", LIST, False),
        ("NSHL-files.zip", "Here you go", None, False),
        ("update.zip", "Load these", LIST, False),
        ("SEA-manager.zip", "Load these", LIST, True),
        ("SEA.zip", "For the road", None, True),
    ],
)
def test_league_files_are_told_from_his_own_teams_manager(league, name, subject, address, is_manager):
    league.do(f"OWNER SEA {COMMISSIONER}")
    league.write(COMMISSIONER, "", subject, files={name: zipped("DATA.BIN")}, **({"to": address} if address else {}))
    assert any(row["file"] for row in league.show("managers")) == is_manager


def test_a_zip_in_a_reply_to_the_draft_is_asked_about(league):
    league.do(f"OWNER SEA {COMMISSIONER}")
    (question,) = league.answer(league.mailed_draft(), "PUBLISH", files={"stuff.zip": zipped("DATA.BIN")})
    (briefing,) = to(owner("POR"), league.answer(question, "Yes"))
    assert carried([briefing]) == [zipped("DATA.BIN")]


@pytest.mark.parametrize("text", ["FILES, PUBLISH", "FILES and PUBLISH"])
def test_the_files_do_not_go_ahead_of_a_publish_on_their_line(league, text):
    (answer,) = league.answer(league.mailed_draft(), text, files={"new.zip": PACK})
    assert "lines of their own" in words(answer)


def test_the_files_sent_back_by_an_owner_are_not_his_manager(league):
    sent = league.answer(league.mailed_draft(), "FILES", files={"new.zip": PACK})
    back = league.answer(to(owner("VIC"), sent)[0], "Why do these not load?", "VIC", {"new.zip": PACK})
    assert carried(back) == [] and "not load" in words(league.digest())


def test_the_deputys_league_files_are_not_his_manager(league):
    league.do("DEPUTY VIC\nAWAY +5")
    (draft,) = league.write("VIC", "DRAFT")
    sent = league.answer(draft, "FILES\nPUBLISH", "VIC", {"new.zip": PACK})
    assert PACK not in carried(sent) and not any(row["file"] for row in league.show("managers"))
    assert "only the commissioner can send" in words(sent[-1])
