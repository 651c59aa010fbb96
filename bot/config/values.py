"""The kinds of value that a key takes, read as people type them."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

ADDRESS = re.compile(r"[a-z0-9.!#$%&'*+/=?^_`{|}~-]+@[a-z0-9.-]+")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ODD_SPACE = "[\xa0\u2000-\u200a\u202f]"


def mail_address(text: str) -> str:
    found = re.fullmatch(r"(?:[^<>]*<)?([^<>]+)>?", text.strip().lower())
    if not found or not ADDRESS.fullmatch(found[1]):
        raise ValueError(f'"{text}" is not one mail address')
    return found[1]


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    if not str(path).isprintable():
        raise ValueError("write a path with / in place of \\")
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


def _year_first(value: object) -> object:
    if not isinstance(value, date) and not re.fullmatch(r"\d{4}-\d\d-\d\d", str(value)):
        raise ValueError(f"write the date {value} with the year first, like 2003-09-01")
    return value


def host_name(text: str) -> str:
    if not re.fullmatch(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]+", text, re.A | re.I):
        raise ValueError("write the server's name alone, like imap.example.org, with no port and no ://")
    return text


def web_address(text: str) -> str:
    """Return the address of the site's folder, with no final slash, so that a page's name can follow it."""
    if not re.fullmatch(r"https?://[^\s/<>\"?#][^\s<>\"?#]*", text, re.I):
        raise ValueError("write the address of the site's front page, like https://example.org/nshl")
    return text.removesuffix("/index.html").rstrip("/")


def on_the_clock(value: object) -> object:
    """Insist on hours and minutes, since pydantic would read 21 as 21 seconds past midnight."""
    found = re.fullmatch(r"(\d?\d):(\d\d)(:\d\d)?", str(value).strip())
    if not found:
        raise ValueError('write the time on the 24-hour clock, in quotes, like "21:00"')
    return found[0].zfill(8 if found[3] else 5)


def weekday(value: object) -> int:
    """Return a day of the week as a number, with Monday as 0."""
    day = str(value).strip(" .").lower().removesuffix("s")
    found = [number for number, name in enumerate(WEEKDAYS) if name.startswith(day)]
    if len(found) != 1:
        raise ValueError('write a day of the week, like "Sunday"')
    return found[0]


def pasted_password(text: str) -> str:
    """Mend what copying from a web page adds: Google shows an app password with no-break spaces in it."""
    return re.sub(ODD_SPACE, " ", re.sub(f"^{ODD_SPACE}+|{ODD_SPACE}+$|[\u200b-\u200f\u2060\ufeff]", "", text))


def typed_password(value: object) -> str:
    if not isinstance(value, str) or not (password := pasted_password(value)).isprintable():
        raise ValueError("put it between 'single quotes', which keep digits and backslashes as they are")
    return password


def no_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("write a number, or leave the key out")
    return value


def without_percent_sign(value: object) -> object:
    return value.strip().removesuffix("%") if isinstance(value, str) else value


def without_article(name: str) -> str:
    """Drop a leading "the", which mails and pages add themselves."""
    return re.sub(r"(?i)^the ", "", name)


def odd_games(games: int) -> int:
    if games % 2 == 0:
        raise ValueError("a series needs an odd number of games, so that somebody wins it")
    return games


def line_up_pairs(value: object) -> object:
    """Read the allowed line-ups. A single one needs no outer brackets."""
    given = value if isinstance(value, list | tuple) else []
    pairs = [given] if all(type(count) is int for count in given) else given
    if not all(isinstance(pair, list | tuple) and [type(count) for count in pair] == [int, int] for pair in pairs):
        raise ValueError("write the forwards and defensemen of each line-up, like [[12, 6], [11, 7]]")
    if any(forwards < 3 or defensemen < 2 for forwards, defensemen in pairs):
        raise ValueError("a line-up needs at least 3 forwards and 2 defensemen")
    return pairs


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Address = Annotated[str, AfterValidator(mail_address)]
Place = Annotated[Path, AfterValidator(_beside_the_file)]
Day = Annotated[date, BeforeValidator(_year_first)]
Words = Annotated[str, AfterValidator(lambda text: " ".join(text.split())), Field(min_length=1)]
AnyCase = BeforeValidator(_lower)
Count = Annotated[int, Field(ge=0, le=100_000), BeforeValidator(no_truth_value)]
Positive = Annotated[int, Field(ge=1, le=100_000), BeforeValidator(no_truth_value)]
Span = Annotated[float, Field(gt=0, le=100_000), BeforeValidator(no_truth_value)]
Spellings = Annotated[list[str], BeforeValidator(_listed)]
