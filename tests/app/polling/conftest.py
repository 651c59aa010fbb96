from datetime import timedelta

import pytest

from tests.support import servers
from tests.support.odd_servers import OddImap, OddSmtp


@pytest.fixture
def odd(league):
    """Scripted servers for `league`, with its briefings sent already."""
    with OddImap() as imap, OddSmtp() as smtp:
        servers.connect(league, imap.port, smtp.port)
        league.configure("smtp", username=servers.USERNAME, password=servers.PASSWORD)
        assert league.poll().faults == []
        league.now += timedelta(days=2)
        for record in (smtp.connections, smtp.uploads, smtp.taken, imap.connections, imap.heard):
            record.clear()
        yield imap, smtp


@pytest.fixture
def imap(odd):
    return odd[0]


@pytest.fixture
def smtp(odd):
    return odd[1]
