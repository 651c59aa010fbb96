"""Each attachment is stored once, and every mail comes back as it was."""

import base64
import errno
import json
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from bot.demo.owners import COMMISSIONER, letter, zipped
from bot.mail import message
from bot.store import files, inbox, outbox
from tests.support.killing import is_killed
from tests.support.league import League, boxscore, owner, result, words

FORMAT_8 = Path(__file__).parents[2] / "fixtures" / "formats" / "8"


def size(league):
    return sum(path.stat().st_size for path in (league.folder / "data").rglob("*") if path.is_file())


def stored_files(league):
    return {path.name for path in (league.folder / "data").rglob("*") if path.parent.name in ("files", "backups")}


def test_a_file_is_stored_once_however_often_it_is_mailed(league):
    league.publish(2)
    before, big = size(league), {name: zipped(name, 1_000_000) for name in ("export", "manager")}
    mails = league.send(
        result(1, files={"box.txt": boxscore(1), "export.zip": big["export"]}),
        result(1, files={"box.txt": boxscore(1), "export.zip": big["export"]}),
        letter(owner("VIC"), "My computer manager", "Here.", {"manager.zip": big["manager"]}),
    )
    passed_on = [part.get_content() for mail in mails for part in mail.iter_attachments() if part.get_filename()]
    assert big["manager"] in passed_on
    assert any(big["export"] in part.get_content() for part in league.mailed_draft().iter_attachments())
    league.do("EXPORTS 1")
    league.publish(3)
    assert 2_000_000 < size(league) - before < 2_900_000


def odd_mail(dice):
    raw = b"From: someone@elsewhere.example\nSubject: Odd\n"
    for _ in range(dice.randrange(5)):
        text, width = base64.b64encode(dice.randbytes(dice.choice([0, 999, 5000, 90_001]))), dice.choice([60, 76, 77])
        lines = [text[start : start + width] for start in range(0, len(text), width)]
        if lines and dice.random() < 0.4:
            lines[dice.randrange(len(lines))] = dice.choice([b"", b"A", b"====", b"QUJD", b"QUJ="])
        end = dice.choice([b"\n", b"\r\n"])
        raw += end * 2 + end.join(lines) + dice.choice([b"", end, b"\n--edge\n", b"words " * 30_000])
    return raw


def test_any_mail_comes_back_byte_for_byte_and_leaves_little_in_the_database(league):
    dice = random.Random(1)
    with league.app() as app, app.transaction(keep=False):
        for raw in (odd_mail(dice) for _ in range(100)):
            assert inbox.mail(app.db, inbox.add_mail(app.db, raw, app.now(), 0, "none")[0]).raw == raw
        assert app.db.value("SELECT max(length(raw)) FROM mail_bytes") < 105_000


def test_a_mail_reads_the_same_with_its_attachments_kept_apart(league):
    dice, kept_apart = random.Random(2), 0
    contents = [dice.randbytes(5000), zipped("G1.EXP") + dice.randbytes(2000), ("Zoë " * 999).encode("utf-16")]
    kinds = [b"application/zip; name=a.zip", b"text/plain; charset=utf-16", b"application/octet-stream"]
    with league.app() as app, app.transaction(keep=False):
        for content, kind, encoding, tail in product(contents, kinds, (b"base64", b"7bit"), (b"", b"-- \nA", b" QUJD")):
            part = b"--b\nContent-Type: %b\nContent-Transfer-Encoding: %b\n\n" % (kind, encoding)
            part += base64.encodebytes(content) + tail
            raw = b"From: a@b.example\nContent-Type: multipart/mixed; boundary=b\n\n%b\n%b\n--b--\n" % (part, part)
            stored = inbox.mail(app.db, inbox.add_mail(app.db, raw, app.now(), 0, "none")[0], apart={})
            assert message.read(stored.raw, "", None, stored.apart) == message.read(raw, "", None)
            kept_apart += len(stored.apart)
    assert kept_apart == len(contents) * len(kinds)


def test_what_is_rolled_back_writes_no_file(league):
    before = stored_files(league)
    with league.app() as app, app.transaction(), app.transaction(keep=False):
        inbox.add_mail(app.db, result(files={"export.zip": zipped("A", 5000)}).as_bytes(), app.now(), 0, "send")
    league.send(letter(COMMISSIONER, "PUBLISH"))
    league.draft()
    assert stored_files(league) == before
    with league.app() as app, app.transaction():
        with app.transaction(keep=False):
            files.add(app.db, b"rolled back")
        kept = files.add(app.db, b"kept")
    assert files.read(app.db, kept) and not files.read(app.db, files.digest_of(b"rolled back"))


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"damaged")])
def test_a_lost_file_stops_nothing_and_is_never_sent_damaged(league, harm):
    league.send(result(1, box=boxscore(1).replace("Seattle", "Nowhere"), text="words " * 30_000))
    league.write("VIC", "Here.", "My computer manager", files={"manager.zip": zipped("CM", 5000)})
    for path in (league.folder / "data/files").iterdir():
        harm(path)
    league.mails_seen = 0
    mails = [mail for mail in league.new_mail() if "computer manager for" in mail["Subject"]]
    assert mails and all("Not attached" in words(mail) and not mail.is_attachment() for mail in mails)
    league.do("RETRY")
    assert "Schedule and Injuries" in league.publish(2)
    assert "manager.zip" in league.cli("backup", "saved").stderr


@pytest.fixture
def old(tmp_path):
    """A league of format 8, with more mail, and an automatic backup of that format."""
    league = League(tmp_path).configure()
    (tmp_path / "data/backups").mkdir(parents=True)
    path = shutil.copy(FORMAT_8 / "league.sqlite3", tmp_path / "data")
    with closing(sqlite3.connect(path)) as db, db:
        for (number,) in db.execute("SELECT id FROM export").fetchall()[:3]:
            export = zipped(f"G{number}", 500_000)
            raw = letter(owner("SEA"), "Export", "", {"export.zip": export}).as_bytes()
            db.execute("UPDATE export SET content = ? WHERE id = ?", (export, number))
            db.execute("UPDATE mail_bytes SET raw = ? WHERE mail = ?", (raw, number))
        tables = {"received": "raw FROM mail_bytes", "sent": "raw FROM outgoing", "exports": "content FROM export"}
        league.before = {name: [row[0] for row in db.execute(f"SELECT {sql}")] for name, sql in tables.items()}
    shutil.copy(path, tmp_path / "data/backups/before-newsletter-001-002.sqlite3")
    return league


def assert_whole(league):
    with league.app() as app:
        received = [inbox.mail(app.db, mail).raw for mail in app.db.column("SELECT id FROM mail ORDER BY id")]
        assert received == league.before["received"]
        assert [mail.raw for mail in outbox.every_mail(app.db)] == league.before["sent"]
    assert set(league.before["exports"]) <= {path.read_bytes() for path in (league.folder / "data/files").iterdir()}
    expected = json.loads((FORMAT_8 / "expected.json").read_text("utf-8"))["tables"]["rulings"]
    assert [{key: row[key] for key in expected[0]} for row in league.show("rulings")] == expected


def test_an_upgrade_moves_the_files_out_of_the_database_and_its_backups(old):
    assert_whole(old)
    assert size(old) < 4_000_000  # it was over 8 MB
    (old.folder / "data").rename(old.folder / "aside")
    old.cli("restore", "aside/backups/before-newsletter-001-002.zip")
    assert_whole(old)


def test_an_old_backup_that_is_damaged_is_left_as_it_is(old):
    (old.folder / "data/backups/before-newsletter-001-001.sqlite3").write_bytes(b"damaged")
    assert_whole(old)
    assert (old.folder / "data/backups/before-newsletter-001-001.old").read_bytes() == b"damaged"


def test_an_upgrade_that_is_killed_loses_nothing(old):
    dice, acts = random.Random(1), 0
    while is_killed(old, acts := acts + dice.randrange(5, 15), "show", "teams"):
        pass
    largest = max(path.stat().st_size for path in (old.folder / "data").rglob("*"))
    assert acts > 15 and largest < 1_500_000  # no database or backup holds the attachments any more
    assert_whole(old)


def test_an_upgrade_that_fills_the_disk_leaves_the_old_format(old, monkeypatch):
    syncs = []

    def fill_up(descriptor):
        syncs.append(descriptor)
        if len(syncs) > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", fill_up)
        assert "No space left" in old.cli("show", "teams", status=1).stderr
    with closing(sqlite3.connect(old.folder / "data/league.sqlite3")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (8,)
    assert_whole(old)


def test_an_upgrade_gives_the_old_mails_their_kinds_and_offers(old):
    with old.app() as app:
        offers = {mail.kind: [offer.command for offer in mail.offers] for mail in outbox.every_mail(app.db)}
    assert {"ruling", "briefing", "answer"} <= set(offers) and offers["ruling"][0].startswith("DISPUTE ")


@pytest.mark.parametrize(("status", "expected"), [("offered", "TRADE OFFER 1: Spokane"), ("agreed", "TRADE OFFER 0")])
def test_an_upgrade_ties_an_old_offers_token_to_that_offer(old, status, expected):
    with closing(sqlite3.connect(old.folder / "data/league.sqlite3")) as db, db:
        token = db.execute("SELECT token FROM outgoing WHERE token IS NOT NULL").fetchone()
        db.execute("UPDATE move SET status = ? WHERE id = 2", [status])
        db.execute("UPDATE outgoing SET subject = '[NSHL] Spokane offers you a trade [ref 1]' WHERE token = ?", token)
        line = "TRADE SPO: Kip Fenvik FOR VIC: Ivan Sandinen"
        db.execute("UPDATE token SET commands = ?, holder = ? WHERE token = ?", [line, owner("VIC"), *token])
    with old.app() as app:
        assert outbox.token(app.db, *token, app.now()).commands.startswith(expected)
