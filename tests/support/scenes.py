"""One league with many mails to answer, in which each trial is undone, so that hundreds are quick."""

import shutil
from dataclasses import dataclass
from email.utils import parseaddr

from bot.app.inbound import storing
from bot.demo.owners import COMMISSIONER, letter, opened, reply, text_of
from bot.messages.plain import as_text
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
OFFER = f"TRADE {roster('VIC')[5]} FOR {roster('SEA')[7]}"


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
        league.load("rosters", "team,player,position,gp\nFA,Bo May,C,40\nFA,J.T. St. Onge,D,40\nFA,Adam Hall,C,40\n")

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
            "offer": (sea, to(sea, league.answer(league.write("VIC", named(OFFER))[0], "YES", "VIC"))[0]),
            "either": answer_to("SIGN Twinn"),
            "which game": answer_to("DISPUTE he was ejected"),
            "dispute": (COMMISSIONER, to(COMMISSIONER, league.do("DISPUTE 2 odd") and league.new_mail())[0]),
            "digest": (COMMISSIONER, league.digest()),
            "draft": (COMMISSIONER, league.mailed_draft()),
        }

    def mail(self, scene, text):
        address, original = self.mails[scene]
        sender = f"{'Walt Smith' if address == COMMISSIONER else 'Ann Lee'} <{address}>"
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
        """A command counts as proposed if a YES to the answer would attempt it."""
        noticed = len(inbox.notices(app.db))
        items, answers = _deliver(app, mail)
        notices = [
            f"{notice.text} {notice.words} {as_text(notice.offers)}" for notice in inbox.notices(app.db)[noticed:]
        ]
        done = [item.slot for item in items if item.slot and item.outcome == "processed"]
        marks = [line.split()[0] for line in done] + ["NO" for item in items if item.reason.startswith("No:")]
        marks += [f"!{item.slot.split()[0]}" for item in items if item.slot and item.outcome == "refused"]
        for answer in (each for each in answers if "yes" in text_of(each).lower()):
            with app.transaction(keep=False):
                attempted, _ = _deliver(app, reply(answer, mail["From"], "YES"))
            marks += [f"?{item.slot.split()[0]}" for item in attempted if item.slot not in ("", "YES")]
        return Outcome(" ".join(marks) or ("told" if answers else ""), done, answers, notices)


def _deliver(app, mail):
    """Return the mail's command items, and the mails that went back to its sender alone."""
    seen = app.db.value("SELECT max(id) FROM outgoing")
    storing.store_files(app, [(mail.as_bytes(), 0)], "send")
    storing.process_all(app)
    items = inbox.items_of(app.db, app.db.value("SELECT max(id) FROM mail"))
    assert not [item for item in items if "fault in the bot" in item.reason]
    sent = [opened(outbox.outgoing(app.db, n).raw) for n in app.db.column("SELECT id FROM outgoing WHERE id > ?", seen)]
    sender = parseaddr(mail["From"])[1]
    return [item for item in items if item.kind == "command"], [each for each in sent if each["To"] == sender]
