"""The questions that `init` and `login` ask."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import date

import typer

from bot import config
from bot.app.setup.new_league import NO_PROVIDER, Answers
from bot.cli.common import note
from bot.errors import ConfigError
from bot.mail import credentials, providers
from bot.mail.providers import PROVIDERS, Endpoint, Provider

STARTTLS_PORTS = (25, 143, 587)


def season_of(day: date) -> str:
    year = day.year if day.month >= 7 else day.year - 1
    return f"{year}-{(year + 1) % 100:02}"


def ask(question: str, default: str | None = None, check: Callable[[str], str] = str) -> str:
    """Ask until `check` raises no ValueError. If the default is empty, the answer may be too."""
    while True:
        answer = re.sub(r"\s", " ", typer.prompt(question, default, show_default=bool(default), err=True)).strip()
        try:
            if not answer.isprintable():
                raise ValueError("that holds a key that is not a letter")
            if answer or default is not None:
                return check(answer) if answer else default or ""
        except ValueError as error:
            note(f"  Try again: {error}.")


def _ask_address(question: str, taken: str = "", default: str | None = None) -> str:
    def check(answer: str) -> str:
        if (address := config.mail_address(answer)) == taken:
            raise ValueError("that is the bot's address, and the bot needs a mailbox of its own")
        return address

    return ask(question, default, check)


def _port(answer: str) -> str:
    if not answer.isdecimal() or not 0 < int(answer) < 65536:
        raise ValueError("a port is a number from 1 to 65535")
    return answer


def _ask_endpoint(kind: str, usual_port: int) -> Endpoint:
    host = ask(f"Its {kind} server", check=config.host_name)
    port = int(ask(f"Its {kind} port", str(usual_port), _port))
    return Endpoint(host, port, "starttls" if port in STARTTLS_PORTS else "ssl")


def _ask_provider(address: str) -> Provider:
    names = [*(provider.name for provider in PROVIDERS), "Another provider", "Decide later"]

    def choose(answer: str) -> str:
        for number, name in enumerate(names, 1):
            if answer.lower() in (str(number), name.lower()):
                return str(number)
        raise ValueError(f"type a number from 1 to {len(names)}")

    note(f"\nWho hosts the mail of {address.partition('@')[2]}?")
    note("\n".join(f"  {number}. {name}" for number, name in enumerate(names, 1)))
    index = int(ask("Number", check=choose)) - 1
    if index == len(PROVIDERS):
        return Provider(names[index], _ask_endpoint("IMAP", 993), _ask_endpoint("SMTP", 465))
    return PROVIDERS[index] if index < len(PROVIDERS) else NO_PROVIDER


def ask_password(question: str) -> str:
    """Ask without showing the answer. With no terminal, read one line of standard input."""
    at_terminal = sys.stdin.isatty()
    while True:
        line = typer.prompt(question, "", True, show_default=False, err=True) if at_terminal else sys.stdin.readline()
        if (password := config.pasted_password(str(line).strip())).isprintable():
            return password
        if not at_terminal:
            raise ConfigError("The password holds a control character. Nothing was stored.")
        note("  Try again: that held a control key. If Ctrl-V does not paste here, right-click.")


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
        username = ask("The name that the mailbox logs in with", address)
    answers = Answers(address=address, provider=provider, username=username)
    if provider is NO_PROVIDER:
        return answers
    note(provider.advice)
    if provider.uses_oauth:
        return replace(answers, client_id=ask("The client ID (Enter to add it later)", ""))
    return replace(answers, password=_password_for_the_config(answers))


def ask_about_league(today: date) -> Answers:
    note("A few questions. Enter takes the answer in [brackets]; you can change any of them later.\n")
    name = ask("The league's name", Answers.name)
    season = ask("The season", season_of(today))
    answers = ask_about_mailbox()
    commissioner = _ask_address("Your own address", answers.address)
    list_address = _ask_address("The league's mailing list (Enter if none)", answers.address, "")
    return replace(answers, name=name, season=season, commissioner=commissioner, list_address=list_address)
