"""The questions that `init` asks."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

import typer

from bot import config
from bot.app.bootstrap import open_app
from bot.app.setup.new_league import NO_PROVIDER, Answers, config_text, season_of, write_files
from bot.app.setup.table_import import import_from
from bot.cli.common import note
from bot.cli.login import ask_password, log_in_or_say
from bot.errors import BotError, ConfigError
from bot.mail import credentials, providers
from bot.mail.providers import PROVIDERS, Endpoint, Provider

STARTTLS_PORTS = (25, 143, 587)

Answer = TypeVar("Answer")
Values = dict[str, object]  # keys of the config's [league] section


def set_up(path: Path, today: date) -> bool:
    """Write the config from the answers, and return whether a workbook was imported."""
    answers, rules = ask_about_league(today), ask_about_rules()
    answers = replace(answers, rules=rules)
    write_files(path.parent, {path.name: config_text(answers).encode()})
    if answers.client_id or not answers.provider.uses_oauth:
        log_in_or_say(config.load(path))
    teams = _import_workbook(path)
    # The import needs a config, and the last question needs the number of teams. So the config is written twice.
    answers = replace(answers, rules=rules | ask_about_calendar(rules, teams))
    path.write_bytes(config_text(answers).encode())
    print(f"\nWrote {path}")
    return bool(teams)


def _import_workbook(config_path: Path) -> int:
    """Ask for a workbook until one is imported or the question is skipped. Return the number of teams."""
    note("\nIf you keep the teams, rosters and schedule in a spreadsheet, drag it onto this window or type its path.")
    while file := ask("Your workbook (Enter to import later)", "", _existing_file):
        try:
            with open_app(config_path, create=True) as app:
                print(import_from(app, Path(file)), end="\n\n")
                return len(app.directory().teams)
        except (BotError, OSError) as error:
            note(f"{error}\nCorrect the workbook and give it again, or go on without it.")
    return 0


def ask(question: str, default: str | None, read: Callable[[str], Answer]) -> Answer:
    """Ask until `read` raises no ValueError, and return its result. If the default is empty, the answer may be too."""
    while True:
        typed = typer.prompt(question, default, show_default=bool(default), err=True)
        answer = re.sub(r"\s", " ", typed).strip() or default
        if answer is None:
            continue
        try:
            if not answer.isprintable():
                raise ValueError("that holds a key that is not a letter")
            return read(answer)
        except ValueError as error:
            note(f"  Try again: {error}.")


def _ask_address(question: str, taken: str = "", default: str | None = None) -> str:
    def read(answer: str) -> str:
        if answer and config.mail_address(answer) == taken:
            raise ValueError("that is the bot's address, and the bot needs a mailbox of its own")
        return answer and config.mail_address(answer)

    return ask(question, default, read)


def _existing_file(answer: str) -> str:
    """Return the path, if one was typed, without the quoting that a terminal adds to a dragged file."""
    unquoted = re.sub(r"""^(?:& )?(['"])(.*)\1$""", r"\2", answer)
    for spelling in (unquoted, re.sub(r"\\(.)", r"\1", unquoted)):
        if os.path.isfile(path := os.path.expanduser(spelling)):  # noqa: PTH111, PTH113 (pathlib raises on odd names)
            return path
    if answer:
        raise ValueError(f"there is no file {unquoted}")
    return ""


def _port(answer: str) -> int:
    if not answer.isdecimal() or not 0 < int(answer) < 65536:
        raise ValueError("a port is a number from 1 to 65535")
    return int(answer)


def _ask_endpoint(kind: str, usual_port: int) -> Endpoint:
    host, port = ask(f"Its {kind} server", None, config.host_name), ask(f"Its {kind} port", str(usual_port), _port)
    return Endpoint(host, port, "starttls" if port in STARTTLS_PORTS else "ssl")


def _ask_provider(address: str) -> Provider:
    names = [*(provider.name for provider in PROVIDERS), "Another provider", "Decide later"]

    def choose(answer: str) -> int:
        for number, name in enumerate(names, 1):
            if answer.lower() in (str(number), name.lower()):
                return number - 1
        raise ValueError(f"type a number from 1 to {len(names)}")

    note(f"\nWho hosts the mail of {address.partition('@')[2]}?")
    note("\n".join(f"  {number}. {name}" for number, name in enumerate(names, 1)))
    index = ask("Number", None, choose)
    if index == len(PROVIDERS):
        return Provider(names[index], _ask_endpoint("IMAP", 993), _ask_endpoint("SMTP", 465))
    return PROVIDERS[index] if index < len(PROVIDERS) else NO_PROVIDER


def _password_for_the_config(answers: Answers) -> str:
    """Ask for the password only if this computer has no keyring to keep it in."""
    try:
        credentials.check_keyring(config.Smtp(host=answers.provider.smtp.host, username=answers.username))
    except ConfigError:
        note("This computer has no keyring to use, so the password goes in the config, which only you can read.")
        return ask_password("Password (not shown; Enter to add it later)")
    return ""


def ask_about_mailbox() -> Answers:
    address = _ask_address("The bot's mail address (a mailbox of its own)")
    provider, username = providers.for_address(address), address
    if provider:
        note(f"\nThe mailbox is with {provider.name}, whose servers are known.")
    elif (provider := _ask_provider(address)) is not NO_PROVIDER:
        username = ask("The name that the mailbox logs in with", address, str)
    answers = Answers(address=address, provider=provider, username=username)
    if provider is NO_PROVIDER:
        return answers
    note(provider.advice)
    if provider.uses_oauth:
        return replace(answers, client_id=ask("The client ID (Enter to add it later)", "", str))
    return replace(answers, password=_password_for_the_config(answers))


def ask_about_league(today: date) -> Answers:
    note("A few questions. Enter takes the answer in [brackets]; you can change any of them later.\n")
    name = ask("The league's name", Answers.name, str)
    season = ask("The season", season_of(today), str)
    answers = ask_about_mailbox()
    commissioner = _ask_address("Your own address", answers.address)
    list_address = _ask_address("The league's mailing list (Enter if none)", answers.address, "")
    return replace(answers, name=name, season=season, commissioner=commissioner, list_address=list_address)


def _is_yes(answer: str) -> bool:
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise ValueError("answer yes or no")
    return answer.lower().startswith("y")


def _numbers(answer: str, count: int | None = None) -> list[int]:
    numbers = [int(number) for number in re.findall(r"\d{1,9}", answer)]
    if not numbers or len(numbers) != (count or len(numbers)) or answer.startswith("-"):
        raise ValueError("type a whole number" if count == 1 else "type the numbers as they are in the brackets")
    return numbers


def _number(answer: str) -> int | None:
    return None if answer.lower() in ("none", "no") else _numbers(answer, 1)[0]


def _sets(key: str, read: Callable[[str], object] = str) -> Callable[[str], Values]:
    return lambda answer: {key: read(answer)}


def _line_ups(answer: str) -> Values:
    numbers = _numbers(answer)
    return {"line_ups": [numbers[at : at + 2] for at in range(0, len(numbers), 2)]}


def _points(answer: str) -> Values:
    win, overtime_win, overtime_loss = _numbers(answer, 3)
    different = None if overtime_win == win else overtime_win
    return {"win_points": win, "overtime_win_points": different, "overtime_loss_points": overtime_loss}


# Each question comes with the NSHL's answer.
QUESTIONS: tuple[tuple[str, str, Callable[[str], Values]], ...] = (
    ("Your word for the games between two newsletters", "biweek", _sets("period_name")),
    ("Days between newsletters", "14", _sets("deadline_days", _number)),
    ("A player's games limit, as a percentage of his real games", "110", _sets("usage_percent", _number)),
    ("Rounded up or down", "down", _sets("usage_rounding")),
    ("Real games from which a player has no limit", "none", _sets("usage_unlimited_from", _number)),
    ("Forwards and defensemen who may dress", "12+6 or 11+7", _line_ups),
    ("Should the bot roll an injury for each game", "yes", _sets("injuries", _is_yes)),
    ("Games that a signing must dress for (0 for no such rule)", "6", _sets("signing_games", _number)),
    ("The most players on a roster", "none", _sets("roster_limit", _number)),
    ("Points for a win, an overtime win and an overtime loss", "2-2-1", _points),
    ("The most games in a series", "7", _sets("series_games", _number)),
    ("The trophy", "Farley Cup", _sets("cup")),
    ("Does each new season start with an entry draft", "no", _sets("entry_draft", _is_yes)),
)


def _checked(read: Callable[[str], Values], earlier: Values, answer: str) -> Values:
    given = read(answer) if answer else {}
    config.check_league_keys(earlier | given)
    return given


def ask_about_rules() -> Values:
    """Return the config's keys for the answers that differ from the NSHL's."""
    note("\nThe NSHL plays by the biweek, with a 110% games limit, an injury rolled for each game, and no draft.")
    if ask("Use the NSHL's rules", "yes", _is_yes):
        return {}
    rules: Values = {}
    for question, usual, read in QUESTIONS:
        given, usually = ask(question, usual, partial(_checked, read, rules)), read(usual)
        rules |= {key: value for key, value in given.items() if value != usually[key]}
    return rules


def ask_about_calendar(rules: Values, teams: int) -> Values:
    """Return the keys for the deadline's day and the playoffs' size. `teams` is 0 if none are imported yet."""
    answers: Values = {}
    if int(str(rules.get("deadline_days", 14))) % 7 == 0:
        question = "The day of the week for each deadline (Enter for any)"
        answers = ask(question, "", partial(_checked, _sets("deadline_day"), rules))

    def size_of(answer: str) -> int:
        if not 2 <= (size := _numbers(answer, 1)[0]) <= (teams or 1000):
            raise ValueError(f"the playoffs take from 2 teams to all {teams or 'of them'}")
        return size

    # The largest full bracket that leaves out a third of the league or more.
    usual = max(size for size in (2, 4, 8, 16) if size <= max(2, teams * 2 // 3)) if teams else 16
    return answers | {"playoff_teams": ask("Teams in the playoffs", str(usual), size_of)}
