"""Backups in the mailbox, and each kind of loss, on real servers."""

import io
import random
import re
import shutil
import socket
import threading
import time
import zipfile
from contextlib import contextmanager, suppress

import pytest
from imapclient import IMAPClient

from bot.app.services.backups import StoodDown
from bot.demo.owners import COMMISSIONER, letter, opened, reply, text_of, zipped
from bot.demo.servers import HOST, PASSWORD, USERNAME, free_port
from bot.mail import providers
from bot.mail.backup_folder import NAME
from tests.support import servers
from tests.support.killing import is_killed
from tests.support.league import League, boxscore, owner, result, roster, to, words
from tests.support.odd_servers import OddImap

TABLES = ("teams", "games", "rosters", "rulings", "injuries", "claims", "managers", "standings")


def export(game):
    return zipped(f"G{game}.EXP", 5000)


def played(game):
    return result(game, files={"box.txt": boxscore(game), "export.zip": export(game)})


def records(league):
    return {table: league.show(table) for table in TABLES}


def exports(league):
    shutil.rmtree(league.folder / "out", ignore_errors=True)
    league.cli("exports", "out")
    return {path.read_bytes() for path in (league.folder / "out").rglob("*.zip")}


def sent(live):
    return [opened(envelope.content) for envelope in live.office.envelopes]


def rulings_sent(live):
    return sorted(number for mail in sent(live) for number in re.findall(r"] Game (\d+):", mail["Subject"]))


@contextmanager
def logged_in(live, folder=NAME):
    with IMAPClient(HOST, live.port, ssl=False) as client:
        client.login(USERNAME, PASSWORD)
        client.select_folder(folder)
        yield client


def uploads(live):
    with logged_in(live) as client:
        return {uid: answer[b"BODY[]"] for uid, answer in client.fetch(client.search(), ["BODY.PEEK[]"]).items()}


def inside(raw):
    return zipfile.ZipFile(io.BytesIO(next(opened(raw).iter_attachments()).get_content()))


@pytest.fixture
def running(league, live):
    """Game 1 came before the league's last command, and game 2 after it."""
    league.configure(win_points=3)
    (league.folder / "templates").mkdir()
    (league.folder / "templates/signature.txt").write_text("Keep your stick on the ice.")
    live.deliver(played(1))
    league.poll()
    league.do(f"OVERRULE 1 5 {roster('SEA')[0]}: slashed")
    league.poll()
    live.deliver(played(2))
    league.poll()
    live.office.envelopes.clear()
    return league


@pytest.fixture
def computer(live, tmp_path_factory):
    """Makes a computer that knows only the mailbox."""

    def make():
        new = League(tmp_path_factory.mktemp("computer"))
        servers.connect(new, live.port, live.office.port)
        return new

    return make


def test_the_mailbox_brings_back_the_tables_files_rules_and_templates(running, live, computer):
    new = computer()
    new.configure(name="Unknown", data_dir="elsewhere")
    new.cli("restore", "--from-mailbox")
    live.deliver(played(3))
    assert new.poll().faults == []
    running.send(played(3))
    assert records(new) == records(running) and exports(new) == {export(1), export(2), export(3)}
    assert rulings_sent(live) == ["2", "3"] and all("stick on the ice" in text_of(mail) for mail in sent(live))
    assert (new.folder / "elsewhere/league.sqlite3").exists()
    assert "Unknown" in (new.folder / "config.toml.before-restore").read_text()


def test_with_no_config_the_address_and_the_password_are_enough(running, live, tmp_path, monkeypatch):
    imap, smtp = (providers.Endpoint(HOST, port, "none") for port in (live.port, live.office.port))
    monkeypatch.setattr(providers, "PROVIDERS", (providers.Provider("Test", imap, smtp, "*"),))
    monkeypatch.setattr(providers.Provider, "imap_username", lambda self, name: USERNAME)
    new = League(tmp_path)
    new.cli("restore", "--from-mailbox", input=f"{running.sections['league']['address']}\n{PASSWORD}\n")
    new.poll()
    assert records(new) == records(running)


def test_a_backup_holds_no_password_and_no_attachment(running, live):
    running.config.write_text("# the old password was hunter2\n" + running.config.read_text())
    running.configure("smtp", username="bot", password_env="typed in the wrong place")
    running.poll()
    with inside(uploads(live).popitem()[1]) as backup:
        assert sorted(backup.namelist()) == ["config.toml", "league.sqlite3", "templates/signature.txt"]
        assert b"password" not in backup.read("config.toml") and export(1)[100:200] not in backup.read("league.sqlite3")


def test_what_makes_an_upload_and_what_does_not(running, live):
    def uploads_after(act):
        before = max(uploads(live))
        act()
        assert running.poll().faults == []
        return max(uploads(live)) - before

    assert uploads_after(lambda: live.deliver(played(3))) == 0
    assert uploads_after(lambda: running.do("STANDINGS")) == 0
    assert uploads_after(lambda: running.do("NOTE Mind the deadline.")) == 1
    assert uploads_after(lambda: running.send(played(4))) == 1
    assert uploads_after(lambda: running.configure(tie_points=0)) == 1
    assert uploads_after(lambda: running.wait(hours=23)) == 0
    assert uploads_after(lambda: running.wait(hours=1)) == 1
    assert len(uploads(live)) == 5
    with logged_in(live, "INBOX") as client:
        assert len(client.search()) == 3


def test_the_upload_comes_before_the_mail_that_tells_of_the_change(running, live, computer, monkeypatch):
    running.publish(2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("bot.app.polling.sending.send", lambda tally: signal_a_stop())
        running.poll()
    (new := computer()).cli("restore", "--from-mailbox")
    new.poll()
    assert new.ruling(1)["published"] == 2 and len(to(owner("POR"), sent(live))) == 1


def signal_a_stop():
    raise KeyboardInterrupt


def test_a_question_or_a_draft_can_be_answered_while_the_computer_is_dead(running, live, computer):
    player = roster("VIC")[0]
    running.do("DRAFT")
    running.poll()
    draft = to(COMMISSIONER, sent(live))[-1]
    live.deliver(letter(owner("VIC"), "A move", f"RELEASE {player}"))
    running.poll()
    live.deliver(reply(to(owner("VIC"), sent(live))[-1], owner("VIC"), "YES"), reply(draft, COMMISSIONER, "PUBLISH"))
    (new := computer()).cli("restore", "--from-mailbox")
    new.poll()
    assert new.ruling(1)["published"] == 2 and f"releases {player}" in new.draft()


def test_a_card_game_keeps_its_deal(running, live, computer):
    for text in ("HOF NEW", "HOF START"):
        live.deliver(letter(owner("SEA"), "Cards", text))
        running.poll()
    (new := computer()).cli("restore", "--from-mailbox")
    new.poll()
    assert words(new.write("SEA", "HOF STATUS")[0])[:400] == words(running.write("SEA", "HOF STATUS")[0])[:400]


def test_a_replaced_computer_reads_and_sends_nothing_until_it_takes_the_league_back(running, live, computer):
    (new := computer()).cli("restore", "--from-mailbox")
    running.send(played(4))
    live.deliver(played(3))
    before = uploads(live)
    assert "replaced" in running.cli("poll", status=1).stderr
    assert "replaced" in running.cli("doctor", status=1).stdout
    servers.connect(running, free_port(), live.office.port)
    assert "replaced" in running.cli("poll", status=1).stderr
    assert sent(live) == [] and uploads(live) == before and "3" not in running.scores()

    servers.connect(running, live.port, live.office.port)
    assert "move that data folder aside" in running.cli("restore", "--from-mailbox", status=1).stderr
    (running.folder / "data").rename(running.folder / "aside")
    running.cli("restore", "--from-mailbox")
    assert running.poll().faults == [] and "3" in running.scores()
    with pytest.raises(StoodDown):
        new.poll()


def test_an_old_copy_of_the_data_folder_stands_down(running, live, tmp_path):
    copy = League(shutil.copytree(running.folder, tmp_path / "copy"))
    running.do("NOTE Later.")
    running.poll()
    assert "restore --from-mailbox" in copy.cli("poll", status=1).stderr
    copy.cli("restore", "--from-mailbox")
    assert copy.poll().faults == [] and "Later." in copy.draft()


def test_another_leagues_backups_stop_a_league_until_they_are_deleted(running, live, computer):
    other, before = computer().set_up(), uploads(live)
    other.publish(1)
    assert "another league" in other.cli("poll", status=1).stderr
    assert sent(live) == [] and uploads(live) == before
    with logged_in(live, "INBOX") as client:
        client.delete_folder(NAME)
    assert other.poll().faults == [] and len(uploads(live)) == 1


def test_a_wiped_folder_is_filled_again_at_the_next_round(running, live):
    with logged_in(live) as client:
        client.delete_messages(client.search())
        client.expunge()
    assert "no sound backup" in running.cli("restore", "--from-mailbox", status=1).stderr
    assert running.poll().faults == [] and len(uploads(live)) == 1


def test_mail_that_was_sent_into_the_folder_is_neither_believed_nor_deleted(running, live, computer):
    forged = b"Received: from elsewhere\r\nX-NSHL-Backup: other 99 99 99\r\n\r\nNo backup.\r\n"
    with logged_in(live) as client:
        client.append(NAME, forged)
    for number in range(5):
        running.do(f"NOTE Number {number}.")
        assert running.poll().faults == []
    computer().cli("restore", "--from-mailbox")
    assert forged in uploads(live).values() and len(uploads(live)) == 6


def test_a_damaged_backup_is_passed_over_and_a_newer_releases_is_not(running, live, computer, monkeypatch):
    latest = uploads(live).popitem()[1]
    mark, rest = latest.split(b"\r\n", 1)
    with logged_in(live) as client:
        client.append(NAME, mark + b"0\r\n" + rest[: len(rest) // 2])
    assert "Passed over" in (new := computer()).cli("restore", "--from-mailbox").stderr
    assert new.poll().faults == [] and records(new) == records(running)
    monkeypatch.setattr("bot.store.database.MIGRATIONS", ["only one"])
    assert "Upgrade nshl-bot" in computer().cli("restore", "--from-mailbox", status=1).stderr


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_database_is_kept_and_replaced(running, seed):
    before, path, dice = records(running), running.folder / "data/league.sqlite3", random.Random(seed)
    whole = path.read_bytes()
    cut = dice.randrange(1, len(whole) // 8192) * 4096
    path.write_bytes([b"", whole[:cut], whole[:cut] + dice.randbytes(40960) + whole[cut + 40960 :]][seed])
    assert "before-restore" in running.cli("restore", "--from-mailbox").stderr
    assert running.poll().faults == [] and records(running) == before


def test_lost_files_come_back_from_any_folder_and_a_sound_database_stays(running, live):
    running.send(played(3))
    with logged_in(live, "INBOX") as client:
        client.create_folder("Old mail")
        client.copy(first := client.search()[:1], "Old mail")
        client.delete_messages(first)
        client.expunge()
    before = records(running)
    shutil.rmtree(running.folder / "data/files")
    assert "stored files" in running.cli("doctor").stdout
    assert "export of game 3 of 2030-31" in running.cli("restore", "--from-mailbox").stderr
    assert records(running) == before and exports(running) == {export(1), export(2)}


def test_a_file_whose_mail_is_deleted_is_named_and_the_league_goes_on(running, live, computer):
    with logged_in(live, "INBOX") as client:
        client.delete_messages(client.search()[:1])
        client.expunge()
    assert "export of game 1" in (new := computer()).cli("restore", "--from-mailbox").stderr
    assert new.poll().faults == [] and records(new) == records(running)
    assert any("export of game 1" in words(mail) for mail in to(COMMISSIONER, sent(live)))
    assert "game 1 is lost" in words(new.mailed_draft())
    new.send(played(1))
    assert exports(new) == {export(1), export(2)}


def test_an_old_file_repeats_no_reply_and_pushes_out_no_later_backup(league, live, computer):
    league.cli("backup", saved := league.folder / "saved")
    with logged_in(live, "INBOX") as client:
        client.append("INBOX", played(1).as_bytes(), msg_time=league.now.replace(year=2021))
    for number in range(7):
        league.do(f"NOTE Number {number}.")
        league.poll()
    later = uploads(live)
    live.office.envelopes.clear()
    live.deliver(played(2))
    assert "later backup" in (new := computer()).cli("restore", saved).stderr
    assert new.poll().faults == [] and sorted(new.scores()) == ["1", "2"]
    assert rulings_sent(live) == ["2"] and later.items() < uploads(live).items()
    with pytest.raises(StoodDown):
        league.poll()


def test_of_two_restores_of_one_file_the_later_runs_the_league(running, computer):
    running.cli("backup", saved := running.folder / "saved")
    first, second = computer(), computer()
    for new in first, second:
        new.cli("restore", saved)
        assert new.poll().faults == []
    with pytest.raises(StoodDown):
        first.poll()


def test_a_mailbox_that_refuses_stops_nothing_and_is_reported_once(league, live):
    with OddImap() as imap:
        imap.answers = {"CREATE": "{tag} NO [OVERQUOTA] No room"}
        servers.connect(league, imap.port, live.office.port)
        imap.add(played(1))
        for _ in range(3):
            assert league.poll().faults == []
            league.wait(days=1)
        assert "No room" in league.cli("doctor").stdout
    assert rulings_sent(live) == ["1"] and sum("No room" in words(mail) for mail in sent(live)) == 1


def test_a_large_league_leaves_its_old_sent_mail_out_and_a_reply_to_that_still_counts(running, computer, monkeypatch):
    monkeypatch.setattr("bot.app.services.backups.LARGE_DATABASE", 0)
    ruling = next(mail for mail in running.new_mail() if "] Game 2:" in mail["Subject"])
    running.wait(days=91)
    running.do("DRAFT")
    running.poll()
    (new := computer()).cli("restore", "--from-mailbox")
    new.cli("outbox", "sent")
    names = [path.name for path in new.folder.glob("sent/*")]
    assert names and not any("game-2" in name for name in names) and records(new) == records(running)
    new.now, new.mails_seen = running.now, 1000
    new.answer(ruling, "DISPUTE he never played", "POR")
    assert new.ruling(2)["status"] == "disputed"


def test_backups_can_be_switched_off(running, live):
    before = uploads(live)
    running.configure("imap", backups=False).do("NOTE Nothing.")
    assert running.poll().faults == [] and uploads(live) == before


@contextmanager
def slow_link(port):
    """Yield the port of a relay that carries 100 KB a second towards the server."""

    def carry(source, target, pause):
        with suppress(OSError), target:
            while piece := source.recv(5000):
                time.sleep(pause * len(piece))
                target.sendall(piece)

    def serve():
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection((HOST, port))
                for ends in (near, far, 1e-5), (far, near, 0):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1]


def test_an_upload_may_take_several_timeouts(league, live):
    (league.folder / "templates/newsletter").mkdir(parents=True)
    (league.folder / "templates/newsletter/logo.png").write_bytes(random.Random(1).randbytes(150_000))
    with slow_link(live.port) as port:
        league.configure("imap", port=port, timeout=0.8).poll()
    assert "templates/newsletter/logo.png" in inside(uploads(live).popitem()[1]).namelist()


@pytest.mark.parametrize("seed", range(2))
def test_a_restore_that_is_killed_can_be_run_again(running, live, computer, seed):
    new, dice, acts = computer(), random.Random(seed), 0
    while is_killed(new, acts := acts + dice.randrange(8, 40), "restore", "--from-mailbox"):
        pass
    assert new.poll().faults == [] and records(new) == records(running) and exports(new) == {export(1), export(2)}
    assert acts > 40 and "stick on the ice" in text_of(sent(live)[0])


@pytest.mark.parametrize("seed", range(3))
def test_whenever_a_computer_dies_the_mailbox_has_all_that_owners_were_told(running, live, computer, seed):
    dice = random.Random(seed)
    running.publish(2)
    assert is_killed(running, dice.randrange(8 * seed + 10, 8 * seed + 18), "poll")
    was_told = bool(sent(live))
    if not was_told:
        assert running.poll().faults == []  # it does not take its own upload for a successor's
    (new := computer()).cli("restore", "--from-mailbox")
    assert new.poll().faults == [] and records(new) == records(running)
