"""One league with many mails to answer, in which each trial is undone, so that hundreds are quick."""

import shutil
from dataclasses import dataclass
from unittest.mock import patch

from bot.app import questions
from bot.app.commands.confirming import Exchange
from bot.app.inbound import storing
from bot.demo.owners import COMMISSIONER, letter, opened, reply
from bot.store import inbox, outbox
from tests.support.league import LIST, League, owner, result, roster, to

NAMES = {
    "FREE": roster("FA")[0],
    "OTHER": roster("FA")[2],
    "CLAIMED": roster("FA")[4],
    "STAR": roster("SEA")[0],
    "SECOND": roster("SEA")[2],
    "RIVAL": roster("VIC")[1],
}


def named(text):
    for key, name in NAMES.items():
        text = text.replace(f"<{key}>", name).replace(f"<{key.lower()}>", name.lower())
    return text


@dataclass
class Outcome:
    """`summary` has each verb that was done, ?VERB if it was proposed and !VERB if refused; "told" if none."""

    summary: str
    done: list[str]
    answers: list
    notices: list[str]


class Scenes:
    def __init__(self, opened_league, folder):
        self.league = league = League(shutil.copytree(opened_league.folder, folder / "league"))
        league.mails_seen, sea = opened_league.mails_seen, owner("SEA")
        league.configure(replies_per_day=100)
        league.load("rosters", "team,player,position,gp\nFA,Al Twinn,C,40\nFA,Ed Twinn,D,40\n")

        def answer_to(text):
            return sea, to(sea, league.write("SEA", named(text)))[0]

        ruling = league.send(result(1), result(2), result(3, sender="work@elsewhere.example"))[0]
        self.mails = {
            "fresh": (sea, None),
            "list": (sea, None),
            "commissioner": (COMMISSIONER, None),
            "ruling": (sea, ruling),
            "release": answer_to("RELEASE <STAR>"),
            "receipt": answer_to("SIGN <CLAIMED>"),
            "suggestion": answer_to(f"SIGN {NAMES['FREE'][:-1]}x"),
            "either": answer_to("SIGN Twinn"),
            "which game": answer_to("DISPUTE he was ejected"),
            "dispute": (COMMISSIONER, to(COMMISSIONER, league.do("DISPUTE 2 odd") and league.new_mail())[0]),
            "digest": (COMMISSIONER, league.digest()),
            "draft": (COMMISSIONER, league.mailed_draft()),
        }

    def mail(self, scene, text):
        sender, original = self.mails[scene]
        if original:
            return reply(original, sender, named(text))
        return letter(sender, "Hello", named(text), **({"to": LIST} if scene == "list" else {}))

    def play(self, app, mail, *replies):
        """Each of `replies` answers the bot's last answer. The outcome is that of the last mail."""
        with app.transaction(keep=False):
            outcome = self.send(app, mail)
            for text in replies:
                outcome = self.send(app, reply(outcome.answers[-1], mail["From"], named(text)))
        return outcome

    def send(self, app, mail):
        seen, noticed = app.db.value("SELECT max(id) FROM outgoing"), len(inbox.notices(app.db))
        storing.store_files(app, [(mail.as_bytes(), 0)], "send")
        with patch.object(Exchange, "note", autospec=True, side_effect=Exchange.note) as note:
            storing.process_all(app)
        noted = [call.args[1:3] for call in note.call_args_list]
        items = inbox.items_of(app.db, app.db.value("SELECT max(id) FROM mail"))
        assert not [item for item in items if "fault in the bot" in item.reason]
        sent = [outbox.outgoing(app.db, n) for n in app.db.column("SELECT id FROM outgoing WHERE id > ?", seen)]
        own = [each for each in sent if opened(each.raw)["To"] == mail["From"]]
        tokens = (outbox.token(app.db, each.token, str(mail["From"]), app.now()) for each in own if each.token)
        asked = [line for token in tokens for line in questions.restored(token.commands).lines]
        done = [command.in_full for command, outcome in noted if outcome == "processed"]
        marks = [line.split()[0] for line in done] + ["NO" for item in items if item.reason.startswith("No:")]
        marks += [f"!{command.verb}" for command, outcome in noted if outcome == "refused"]
        marks += [f"?{line.split()[0]}" for line in asked]
        notices = [notice.text for notice in inbox.notices(app.db)[noticed:]]
        return Outcome(" ".join(marks) or ("told" if own else ""), done, [opened(each.raw) for each in own], notices)
