import io
import zipfile

from bot.app.newsletter import new_exports
from tests.support.league import COMMISSIONER, boxscore, owner, result, words, zipped


def members(*mails):
    packs = [zipfile.ZipFile(io.BytesIO(part.get_content())) for mail in mails for part in mail.iter_attachments()]
    return {name: pack.read(name) for pack in packs for name in pack.namelist()}


def test_the_draft_carries_each_export_once_whenever_it_came(league):
    league.send(result(1))
    draft = league.mailed_draft()
    assert members(draft) == {"game-001-export.zip": zipped("G1.EXP")}
    league.send(result(2))
    league.answer(draft, "PUBLISH")
    league.send(result(3), result(17))
    draft = league.mailed_draft()
    assert list(members(draft)) == ["game-002-export.zip", "game-003-export.zip", "game-017-export.zip"]
    assert "late: game 2 and 3" in words(draft)
    assert members(*league.answer(draft, "EXPORTS NEW")) == members(draft)
    assert "biweek-01/game-3" in " ".join(members(*league.answer(draft, "EXPORTS")))


def test_a_replaced_export_comes_again_and_a_voided_one_does_not(league):
    league.send(result(1))
    league.publish(2)
    league.send(result(2))
    league.write("SEA", "", "Export for game 1", files={"better.zip": zipped("G1B.EXP")})
    league.do("VOID 2 wrong rosters")
    draft = league.mailed_draft()
    assert list(members(draft)) == ["game-001-better.zip"]
    assert "game 1 replaces one that you had" in words(draft)


def test_a_bare_export_keeps_its_name_unless_another_has_it(league):
    league.send(*(result(n, files={"box.txt": boxscore(n), "GAME.H01": bytes([0, n]) * 99}) for n in (1, 2)))
    assert list(members(league.mailed_draft())) == ["GAME.H01", "game-002-GAME.H01"]


def test_too_many_for_one_mail_come_in_parts(league, monkeypatch):
    monkeypatch.setattr(new_exports, "LARGEST_ENCLOSURE", 1500)
    league.send(result(1), result(2), result(3))
    draft = league.mailed_draft()
    assert (members(draft), "in parts: EXPORTS NEW" in words(draft)) == ({}, True)
    assert [len(members(mail)) for mail in league.answer(draft, "EXPORTS NEW")] == [2, 1, 0]


def test_a_draft_that_comes_with_a_request_to_confirm_has_them_too(league):
    league.send(result(1))
    assert list(members(*league.write(COMMISSIONER, "PUBLISH"))) == ["game-001-export.zip"]


def test_they_wait_for_the_commissioner_when_his_deputy_publishes(league):
    league.do(f"DEPUTY {owner('POR')}\nAWAY +5")
    league.send(result(1))
    (his,) = league.write("POR", "DRAFT")
    league.answer(his, "PUBLISH", "POR")
    assert (members(his), list(members(league.mailed_draft()))) == ({}, ["game-001-export.zip"])
    assert league.ruling()["published"] == 2
