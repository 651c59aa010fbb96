"""Which export goes with which boxscore, where a mail has several."""

import re
from pathlib import PurePosixPath

from bot.app.attachments.contents import Archive, Contents, Submission
from bot.app.core import App
from bot.phrases import fold


def pair_exports(app: App, submissions: list[Submission], found: Contents) -> None:
    """By name, else by order. Where neither tells, each game keeps them all, so that none is lost."""
    if not submissions:
        return
    exports = _take_exports(found)
    game_of = _games_of(app, submissions, exports)
    zipped_together = [pack for submission in submissions for pack in submission.exports]
    for pack in (pack for pack in exports if pack not in zipped_together):
        for submission in [game_of[pack]] if pack in game_of else submissions:
            submission.exports.append(pack)


def _take_exports(found: Contents) -> list[Archive]:
    """The archives that are no managers or, with none, the loose files that are no notes."""
    exports = [pack for pack in found.packs if not pack.says_manager]
    found.packs = [pack for pack in found.packs if pack.says_manager]
    if exports:
        return exports
    not_notes = [file for file in found.loose if not file.name.lower().endswith((".txt", ".htm", ".html"))]
    found.loose = [file for file in found.loose if file not in not_notes]
    return [Archive(file.name, file.content or b"", compressed=False) for file in not_notes]


def _games_of(app: App, submissions: list[Submission], exports: list[Archive]) -> dict[Archive, Submission]:
    named = _by_name(app, submissions, exports) if len(submissions) > 1 else {}
    in_order = dict(zip(exports, submissions, strict=True)) if len(exports) == len(submissions) else {}
    if len(named) == len(exports) and (not in_order or len({id(game) for game in named.values()}) == len(exports)):
        return named
    return in_order if all(in_order.get(pack) is game for pack, game in named.items()) else {}


def _by_name(app: App, submissions: list[Submission], exports: list[Archive]) -> dict[Archive, Submission]:
    named = {}
    for pack in exports:
        scores = [_likeness(app, submission, pack) for submission in submissions]
        if scores.count(max(scores)) == 1:
            named[pack] = submissions[scores.index(max(scores))]
    return named


def _likeness(app: App, submission: Submission, pack: Archive) -> int:
    """How many words, numbers and teams their names share. The (1) of a second download tells nothing."""

    def words(name: str) -> set[str]:
        return set(re.findall(r"[a-z]+|\d+", fold(re.sub(r"\(\d+\)", "", PurePosixPath(name).stem))))

    teams_in = app.directory().teams_in
    shared_teams = set(teams_in(pack.name)) & set(teams_in(submission.text.lstrip()[:150]))
    return len(words(submission.name) & words(pack.name)) + len(shared_teams)
