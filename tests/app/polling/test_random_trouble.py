"""Both servers misbehave at random for a few rounds, and then mend."""

import random

import pytest

from bot.demo.owners import COMMISSIONER
from tests.app.polling.test_fetching import WITHHELD
from tests.support.league import fixtures, owner, result
from tests.support.odd_servers import HANG_UP

BODIES = [answer for how, answer in WITHHELD.items() if how not in ("silence", "drip", "chatter")]
FACTS = ["OK done", "NO Busy", b"FLAGS ()", b"RFC822.SIZE big", b'INTERNALDATE "never"', b"INTERNALDATE 5", HANG_UP]
ANSWERS = ["{tag} NO Later", "{tag} BAD What?", "{tag} OK done", "{tag} MAYBE", "* BYE", "* 1 2 (", HANG_UP]
PASSING = ["421 Closing", "451 Later", "452 Too many recipients", "550 5.4.5 Daily limit", "What?", HANG_UP]


@pytest.mark.parametrize("seed", range(6))
def test_every_result_is_counted_once_and_every_ruling_arrives(league, imap, smtp, seed):
    dice, games = random.Random(seed), fixtures(1)[:8]
    for pair in zip(games[::2], games[1::2], strict=True):
        imap.add(*map(result, pair))
        uids = list(imap.folders["INBOX"])
        imap.bodies = {uid: dice.choice(BODIES) for uid in uids if dice.random() < 0.4}
        imap.facts = {uid: dice.choice(FACTS) for uid in uids if dice.random() < 0.2}
        commands = ("CAPABILITY", "EXAMINE", "SEARCH", "FETCH", "LIST", "LOGOUT")
        imap.answers = {command: dice.choice(ANSWERS) for command in commands if dice.random() < 0.15}
        smtp.answers = dict.fromkeys(
            ("EHLO", "MAIL", "DATA", "DOT", "RSET", "QUIT"), lambda sent: dice.random() < 0.15 and dice.choice(PASSING)
        )
        league.poll()
    imap.bodies, imap.facts, imap.answers, smtp.answers = {}, {}, {}, {}
    assert league.poll().faults == []
    assert league.outcomes() == {"processed": len(games)}
    rulings = [address for recipients, _ in smtp.taken for address in recipients if address != COMMISSIONER]
    assert sorted(rulings) == sorted(owner(team) for game in games for team in (game.visitor, game.home))
