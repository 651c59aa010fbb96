"""The command line. Each command imports its work late, so that --help stays quick."""

import io
import logging
import os
import sqlite3
import sys

from bot.cli.tree import cli
from bot.errors import BotError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("bot").setLevel(logging.DEBUG if os.environ.get("NSHL_DEBUG") else logging.INFO)
    try:
        # On Windows, Typer expands $NAME, %NAME% and * itself. That suits paths, but `do` takes words.
        cli(prog_name="nshl-bot", windows_expand_args="do" not in sys.argv)
    except BotError as error:
        sys.exit(str(error))
    except sqlite3.Error as error:
        sys.exit(
            f"The league's database: {error}. Nothing is half done; mend that, or restore a backup, and try again."
        )
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
