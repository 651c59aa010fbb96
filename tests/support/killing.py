"""Running the real command, and killing it just before its nth act on the disk or the network."""

import subprocess
import sys

KILLED = 9
SCRIPT = f"""
import os, sys
from bot.cli import main
ACTS = {{"os.rename", "os.remove", "os.mkdir", "os.chmod", "sqlite3.connect", "imaplib.send", "smtplib.send"}}
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    left -= event in ACTS or (event == "open" and str(arguments[0]).endswith((".partial", ".sql")))
    if left < 0:
        os._exit({KILLED})
sys.addaudithook(count)
main()
"""


def is_killed(league, acts, *arguments):
    """Return False if the command finishes in fewer acts than that."""
    command = [sys.executable, "-B", "-c", SCRIPT, str(acts), "--config", league.config, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode in (0, KILLED), done.stderr
    return done.returncode == KILLED
