"""A league's config file."""

from bot.config.file import Values, as_text, check, load, parse, read, set_league_keys
from bot.config.keys import SECTIONS, Config, Imap, League, Server, Smtp, check_league_keys
from bot.config.values import host_name, mail_address, pasted_password

__all__ = [
    "SECTIONS",
    "Config",
    "Imap",
    "League",
    "Server",
    "Smtp",
    "Values",
    "as_text",
    "check",
    "check_league_keys",
    "host_name",
    "load",
    "mail_address",
    "parse",
    "pasted_password",
    "read",
    "set_league_keys",
]
