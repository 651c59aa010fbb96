"""Tell an owner that his words beside a computer manager did not go to the host with it."""

import re
from collections.abc import Sequence

from bot.app import wording
from bot.app.incoming import Incoming
from bot.app.services import manager_filing
from bot.app.services.season_view import SeasonView
from bot.formats import english
from bot.messages.blocks import Bullets, Quote
from bot.phrases import fold
from bot.store import inbox, managers

MOST_QUOTED = 1000  # characters
# A sentence made only of these words and of teams' names says what the file is, which the host is told anyway.
ABOUT_THE_FILE = re.compile(
    r"(?: ?\b(?:here|heres|this|these|it|its|is|are|my|our|the|a|an|new|updated|please|see|find|you|go|attached"
    r"|enclosed|computer|managers?|cms?|lines|files?|zip|zipped|for|at|vs|against|in|and|all|road|games?|bi ?week"
    r"|week|playoffs?|\d+)\b)*"
)


def show_words_not_passed_on(incoming: Incoming, sentences: Sequence[str]) -> None:
    """Quote the mail's `sentences` that are neither commands nor courtesy, and give the hosts' addresses."""
    app, mail = incoming.app, incoming.mail
    if mail.via_list or not sentences or all(item.kind != "manager" for item in inbox.items_of(app.db, incoming.id)):
        return
    filed = [row for row in managers.filed(app.db) if row.mail == incoming.id]
    visits = [game for row in filed for game in SeasonView(app).unplayed(row.team) if game.visitor == row.team]
    hosts = {game.home for game, rows in manager_filing.in_force(app, visits).items() if set(rows) & set(filed)}
    addresses = [
        f"{wording.place(app.directory(), host)}: {', '.join(app.owners(host))}"
        for host in sorted(hosts)
        if app.owners(host) and {mail.sender, *mail.recipients}.isdisjoint(app.owners(host))
    ]
    notes = [english.without_lock_codes(text) for text in sentences if not _only_names_the_file(incoming, text)]
    if notes and addresses:
        opening = "I passed on only the file. If these words are for your host, send them to him yourself:"
        incoming.say([opening, Quote(wording.excerpt(" ".join(notes), MOST_QUOTED)), Bullets(addresses)], changed=True)


def _only_names_the_file(incoming: Incoming, sentence: str) -> bool:
    words = fold(sentence[:MOST_QUOTED]).split()
    names = {word for file in incoming.mail.files for word in fold(file.name).split()}
    teams = {at for mention in incoming.app.directory().mentions(words) for at in range(mention.start, mention.end)}
    rest = [word for at, word in enumerate(words) if at not in teams and word not in names]
    return ABOUT_THE_FILE.fullmatch(" ".join(rest)) is not None
