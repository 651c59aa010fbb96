"""Two biweeks of the made-up league, played through real mail servers and the real scheduler."""

import random
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from email.message import EmailMessage
from functools import cache
from pathlib import Path

from bot.app.bootstrap import open_app
from bot.app.core import system_clock
from bot.app.newsletter import publishing
from bot.app.polling import timer
from bot.app.polling.round import Round
from bot.app.reports import game_files, site
from bot.app.services import importing
from bot.demo import made_up, owners, servers
from bot.demo.owners import BOT, COMMISSIONER
from bot.errors import BotError
from bot.league.model import FREE_AGENT, Game
from bot.store import absences, games

CONFIG = f"""# A made-up league. Its mail servers were the demo's own, so it now works offline: try show, do and ingest.
[league]
name = "NSHL"
season = "Demo"
address = "{BOT}"
commissioner = "{COMMISSIONER}"
"""
SERVERS = f"""
[imap]
host = "{servers.HOST}"
port = {{imap}}
security = "none"
username = "{servers.USERNAME}"
password = "{servers.PASSWORD}"

[smtp]
host = "{servers.HOST}"
port = {{smtp}}
security = "none"
"""
BIWEEK = timedelta(days=15)  # a day past each deadline
PATIENCE = 120
STEPS = 8


@dataclass(frozen=True)
class Ending:
    ruling: str
    draft: str
    page: Path


@cache
def _subject_of(raw: bytes) -> str:
    return str(owners.opened(raw.partition(b"\r\n\r\n")[0])["Subject"])


class Story:
    def __init__(
        self, folder: Path, imap_port: int, post_office: servers.PostOffice, tell: Callable[[str], None]
    ) -> None:
        self.folder, self.imap_port, self.post_office, self.tell = folder, imap_port, post_office, tell
        self.config, self.dice = folder / "config.toml", random.Random(1961)
        self.days_behind = 2 * BIWEEK
        self.teams = {team.code: team for team in made_up.teams()}
        self.read = self.mailed = 0

    def clock(self) -> datetime:
        """Return the story's time, which starts a month ago and skips ahead to each deadline."""
        return system_clock() - self.days_behind

    def set_up(self) -> None:
        league = list(self.teams.values())
        everyone = made_up.players(league, self.dice)
        everyone[0] = replace(everyone[0], gp=7)  # a first-liner who will be overused
        (self.folder / "tables").mkdir()
        self.config.write_text(CONFIG + SERVERS.format(imap=self.imap_port, smtp=self.post_office.port), "utf-8")
        with open_app(self.config, self.clock, create=True) as app, app.transaction():
            for name, table in made_up.tables(league, everyone, made_up.schedule(league, 82, app.today())).items():
                (self.folder / "tables" / f"{name}.csv").write_text(table, "utf-8")
                importing.import_file(app, table.encode(), name)
            publishing.publish(app, 1)
        self.tell(f"Imported {len(league)} made-up teams and {len(everyone)} players, and published newsletter 1.")

    def after_round(self, done: Round) -> None:
        timer.log_round(replace(done, read=0, sent=0))
        self.read += done.read

    def wait(self, until: Callable[[], object]) -> None:
        give_up = time.monotonic() + PATIENCE
        while not until():
            if time.monotonic() > give_up:
                raise BotError("The demo's scheduler stopped answering. Any lines above say why.")
            time.sleep(0.02)

    def mail(self, *letters: EmailMessage) -> None:
        servers.deliver(self.imap_port, (letter.as_bytes() for letter in letters))
        self.mailed += len(letters)
        self.wait(lambda: self.read >= self.mailed)

    def sent(self, subject: str) -> EmailMessage:
        def found() -> list[bytes]:
            raws = (envelope.original_content or b"" for envelope in list(self.post_office.envelopes))
            return [raw for raw in raws if _subject_of(raw).startswith(f"[NSHL] {subject}")]

        self.wait(found)
        return owners.opened(found()[0])

    def address(self, team: str) -> str:
        return self.teams[team].emails[0]

    def results(self, biweek: int) -> Iterable[EmailMessage]:
        with open_app(self.config, self.clock) as app:
            directory = app.directory()
            for game in games.in_biweek(app.db, biweek):
                out = {directory.players[player].name for player in absences.out_of(app.db, game.id)}
                out |= {directory.players[1].name} if biweek > 1 else set()
                goals = self.dice.randint(0, 5), self.dice.randint(0, 6)
                visitor, home = (
                    made_up.side(
                        self.teams[team],
                        sorted(directory.roster(team), key=lambda p: p.gp > 40),
                        scored,
                        self.dice,
                        out,
                    )
                    for team, scored in zip(game.teams, goals, strict=True)
                )
                visitor, home = made_up.with_figures(visitor, home, random.Random(game.number))
                yield self.result(game, made_up.boxscore(visitor, home, game.day, overtime=goals[0] == goals[1]))

    def result(self, game: Game, boxscore: str) -> EmailMessage:
        name = f"{game.visitor}{',' if game.number == '1' else '-'}{game.home}"
        if game.number == "1":
            (self.folder / "boxscore.txt").write_text(boxscore, "utf-8")
        files: dict[str, bytes | str] = {
            "boxscore.txt": boxscore,
            f"{name}.zip": owners.zipped(f"GAME{game.number}.EXP"),
        }
        subject = f"{self.teams[game.visitor].nickname} at {self.teams[game.home].nickname}"
        return owners.letter(self.address(game.home), subject, "Good game!", files)

    def managers(self, biweek: int) -> Iterable[EmailMessage]:
        everyone = ", ".join([BOT, *map(self.address, self.teams)])
        for team in self.teams:
            files = {f"{team}-manager.zip": owners.zipped(f"{team}{biweek}.MGR")}
            yield owners.letter(self.address(team), "Computer manager", "See you on the road.", files, everyone)

    def claims(self, *teams: str) -> str:
        with open_app(self.config, self.clock) as app:
            name = app.directory().roster(FREE_AGENT)[0].name
        wordings = (f"SIGN {name}", f"Hi! I'd like to pick up {name}, please.")
        self.mail(
            *(owners.letter(self.address(t), "Free agent", words) for t, words in zip(teams, wordings, strict=True))
        )
        return name

    def decide(self, draft: EmailMessage) -> None:
        self.mail(
            owners.tap(draft, COMMISSIONER, "OVERRULE 2 0"),
            owners.tap(draft, COMMISSIONER, "SUSPEND"),
            owners.tap(draft, COMMISSIONER, "NOTE", "Every game was in on time. Thank you all!"),
            owners.tap(draft, COMMISSIONER, "FILES", files={"NSHL-files.zip": owners.zipped("NSHL.LGE")}),
            owners.tap(draft, COMMISSIONER, "PUBLISH"),
        )

    def play(self) -> Ending:
        self.set_up()
        with timer.running(self.config, 0.1, self.clock, self.after_round):
            self.mail(*self.managers(1), *self.results(1))
            self.tell("Biweek 1: owners mailed their managers and 96 results. One has a comma, one an overused player.")
            ruling, disputed = self.sent("Game 1:"), self.sent("Game 2:")
            self.mail(owners.tap(disputed, self.address("POR"), "DISPUTE", "He left with a game misconduct, not hurt."))
            self.tell("An owner disputed game 2 with the ruling's button.")
            self.tell(f"Two teams claimed {self.claims('SEA', 'ERI')}, one of them in plain English.")
            self.days_behind -= BIWEEK
            self.decide(self.sent("Draft of newsletter 2"))
            self.tell("Five taps on the draft settled the dispute, suspended, added a note, sent files and published.")
            self.mail(*self.managers(2), *self.results(2))
            self.tell("Biweek 2: another 96 results, with the injured left out.")
            self.tell(f"Two teams claimed {self.claims('HAL', 'TUL')}.")
            self.days_behind -= BIWEEK
            self.sent("Draft of newsletter 3")
        self.tell(f"Draft 3 is waiting. The bot read {self.read} mails and sent {len(self.post_office.envelopes)}.")
        return self.leave(ruling)

    def leave(self, ruling: EmailMessage) -> Ending:
        self.config.write_text(CONFIG, "utf-8")
        (self.folder / "ruling.eml").write_bytes(ruling.as_bytes(policy=owners.WIRE))
        (self.folder / "briefing.eml").write_bytes(
            self.sent(f"Biweek 1, {self.teams['SEA'].nickname}").as_bytes(policy=owners.WIRE)
        )
        page = self.folder / "newsletter-3-draft.html"
        with open_app(self.config) as app:
            draft = publishing.draft(app)
            page.write_text(publishing.render(app, draft, "html", is_draft=True), "utf-8")
            game_files.write_outbox(app, self.folder / "mail")
            site.write_site(app, self.folder / "site")
            sample = replace(
                draft, teams=draft.teams[:2], injuries=draft.injuries[:4], free_agents=draft.free_agents[:4]
            )
            text = publishing.render(app, sample, "text", is_draft=True)
        return Ending(owners.text_of(ruling), text.partition("\nScores\n")[0], page)


def play(folder: Path, tell: Callable[[str], None]) -> Ending:
    if folder.exists() and any(folder.iterdir()):
        raise BotError(f"{folder} is not empty. Name a new folder for the demo.")
    folder.mkdir(parents=True, exist_ok=True)
    with servers.imap_server() as imap_port, servers.PostOffice() as post_office:
        return Story(folder, imap_port, post_office, tell).play()
