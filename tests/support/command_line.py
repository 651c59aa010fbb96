"""Runs `nshl-bot` in the tests' own process, since a new Python costs more than most commands do."""

import io
import logging
import sys
from contextlib import chdir
from subprocess import CompletedProcess
from unittest.mock import patch

from bot.cli import main


def run_command(arguments, folder, typed=""):
    argv = ["nshl-bot", *map(str, arguments)]
    stdin, stdout, stderr = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (typed.encode(), b"", b""))
    with (
        chdir(folder),
        patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
        patch.object(logging.root, "handlers", []),  # so that the command logs to its own stderr
    ):
        status = 0
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
        if isinstance(status, str):
            print(status, file=stderr)
            status = 1
    stdout.seek(0), stderr.seek(0)
    return CompletedProcess(argv, status, stdout.read(), stderr.read())
