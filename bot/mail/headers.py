"""Header values as clean text, however they were folded or encoded."""

import re
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value
from functools import lru_cache

from mailparser.utils import get_addresses

from bot.text import decode

LONGEST = 10_000
FOLD = re.compile(r"\r?\n(?=[ \t])")
GROUP = re.compile(r'[^"<@]*:[^;]*;\s*$')  # "Owners: a, b;"
MESSAGE_ID = re.compile(r"<[^<>\s]+>")
_parse_addresses = lru_cache(maxsize=128)(get_addresses)  # slow, and a league has few addresses


def raw_values(message: Message, name: str) -> list[str]:
    values = (value for key, value in message.raw_items() if key.lower() == name)
    sent = (str(value)[:LONGEST].encode("utf-8", "surrogateescape") for value in values)
    return [FOLD.sub("", decode(data, "utf-8") or "") for data in sent]


def unencoded(value: str) -> str:
    """Return one line of text, with its =?...?= words decoded."""

    def word(found: re.Match[str]) -> str:
        try:
            data, charset = decode_header(found[0])[0]
        except HeaderParseError:
            return found[0]
        return (decode(data, charset) or "") if isinstance(data, bytes) else data

    text = re.sub(r"=\?[^?\s]+\?[bqBQ]\?[^?]*\?=", word, re.sub(r"(?<=\?=)\s+(?==\?)", "", value))
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(text.split())


def text(message: Message, name: str) -> str:
    return unencoded(next(iter(raw_values(message, name)), ""))


def addresses(message: Message, *names: str) -> list[str]:
    """Return the addresses in those headers. Outlook's users separate them with semicolons."""
    values = [value for name in names for value in raw_values(message, name) if value.count("(") < 100]
    lists = [value if GROUP.match(value) else value.replace(";", ",").strip(" ,") for value in values]
    found = [address for each in lists for _, address in _parse_addresses(each)]
    return [address.lower() for address in found if address and address.isprintable()]


def has_other_spellings(address: str) -> bool:
    return address.lower().endswith(("@gmail.com", "@googlemail.com"))


def mailbox(address: str) -> str:
    """Return one spelling for all the addresses of a mailbox. Gmail ignores dots, and whatever follows a plus."""
    name = re.split("[+@]", address.lower())[0].replace(".", "")
    return f"{name}@gmail.com" if has_other_spellings(address) else address.lower()


def message_ids(message: Message, *names: str) -> list[str]:
    return [found for name in names for found in MESSAGE_ID.findall(text(message, name))]


def file_name(part: Message) -> str:
    """Return a part's file name. Python's newer header parser would cut an unquoted `a,b.txt` at the comma."""
    for header, key in (("content-disposition", "filename"), ("content-type", "name")):
        holder = Message()
        holder[header] = next(iter(raw_values(part, header)), "")
        if value := holder.get_param(key, header=header):
            return unencoded(collapse_rfc2231_value(value))
    return ""
