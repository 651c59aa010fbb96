"""Times a whole `poll` of made-up results from Dovecot, beside the least that the same libraries must do.

python -m benchmarks.poll [GAMES] [RUNS]
"""

import random
import shutil
import smtplib
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date
from email.message import EmailMessage
from pathlib import Path

import mailparser
from imapclient import IMAPClient

HOST = "127.0.0.1"
EXPORT_BYTES = 17_000
# A child's peak memory starts at its parent's, so a small process stands between.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"""


def floor(imap_port: str, smtp_port: str, username: str, password: str) -> None:
    """Fetch each mail, decode its parts, and send one short reply."""
    with IMAPClient(HOST, int(imap_port), ssl=False) as imap, smtplib.SMTP(HOST, int(smtp_port), "localhost") as smtp:
        imap.login(username, password)
        imap.select_folder("INBOX", readonly=True)
        uids = imap.search("ALL")
        while batch := uids[:100]:
            del uids[:100]
            for fetched in imap.fetch(batch, ["BODY.PEEK[]"]).values():
                mail = mailparser.parse_from_bytes(fetched[b"BODY[]"])
                size = sum(len(part.get_payload(decode=True) or b"") for part in mail.message.walk())
                receipt = EmailMessage()
                receipt["From"], receipt["To"], receipt["Subject"] = (
                    "bot@league.example",
                    mail.from_[0][1],
                    mail.subject,
                )
                receipt.set_content(f"{size} bytes\n" * 100)
                smtp.send_message(receipt)


def run(command: list[str]) -> tuple[float, int]:
    """Seconds, and the megabytes of the largest process."""
    began = time.perf_counter()
    megabytes = int(subprocess.check_output([sys.executable, "-c", METER, *command]))
    return time.perf_counter() - began, megabytes


def main(games: int = 984, runs: int = 3) -> None:
    from bot.demo import made_up, owners, servers
    from bot.mail import backup_folder
    from tests.support.league import League
    from tests.support.servers import connect, dovecot

    dice, teams = random.Random(1), {team.code: team for team in made_up.teams()}
    players = made_up.players(list(teams.values()), dice)
    rosters = {code: [player for player in players if player.team == code] for code in teams}
    season = made_up.schedule(list(teams.values()), -(-games // 12), date(2030, 10, 1))
    fixtures = [replace(game, biweek=1) for game in season[:games]]

    def mail(game: made_up.Fixture) -> bytes:
        sides = [
            made_up.side(teams[code], rosters[code], dice.randint(0, 6), dice) for code in (game.visitor, game.home)
        ]
        files = {
            "box.txt": made_up.boxscore(*sides, game.date),
            "export.zip": owners.zipped(str(game.game), EXPORT_BYTES),
        }
        return owners.letter(teams[game.home].emails[0], "Our game", "Good game.", files).as_bytes()

    with tempfile.TemporaryDirectory() as folder, dovecot() as imap_port, servers.PostOffice() as office:
        (base := Path(folder, "base")).mkdir()
        league = League(base)
        connect(league, imap_port, office.port)
        for table, text in made_up.tables(list(teams.values()), players, fixtures).items():
            league.load(table, text)
        league.publish(1)
        league.poll()
        servers.deliver(imap_port, map(mail, fixtures))
        account = [str(imap_port), str(office.port), servers.USERNAME, servers.PASSWORD]
        figures = []
        for number in range(runs):
            league = League(shutil.copytree(base, Path(folder, str(number))))
            with IMAPClient(HOST, imap_port, ssl=False) as imap:  # or this copy would find that it has been replaced
                imap.login(servers.USERNAME, servers.PASSWORD)
                imap.delete_folder(backup_folder.NAME)
            least, _ = run([sys.executable, __file__, "floor", *account])
            office.envelopes.clear()
            seconds, megabytes = run(league.command("poll"))
            assert games == len(league.scores()) <= len(office.envelopes)  # a digest may go too
            figures.append((seconds, seconds / least, megabytes, run(league.command("poll"))[0]))
    seconds, ratio, megabytes, idle = map(statistics.median, zip(*figures, strict=True))
    print(f"{games} games: {seconds:.1f} s, {ratio:.2f}x the floor, {megabytes:.0f} MB; idle poll {idle:.2f} s")


if __name__ == "__main__":
    if sys.argv[1:2] == ["floor"]:
        floor(*sys.argv[2:])
    else:
        main(*map(int, sys.argv[1:]))
