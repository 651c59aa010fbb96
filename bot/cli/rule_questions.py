"""The questions that `init` asks about a league's rules."""

import re
from collections.abc import Callable
from functools import partial

from bot import config
from bot.cli.common import note
from bot.cli.interview import ask

Values = dict[str, object]
Reader = Callable[[str], Values]  # from an answer to the keys that it sets. Raises ValueError


def _is_yes(answer: str) -> bool:
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise ValueError("answer yes or no")
    return answer.lower().startswith("y")


def _numbers(answer: str, count: int | None = None) -> list[int]:
    numbers = [int(number) for number in re.findall(r"\d{1,9}", answer)]
    if not numbers or len(numbers) != (count or len(numbers)) or answer.startswith("-"):
        raise ValueError("type a whole number" if count == 1 else "type the numbers as they are in the brackets")
    return numbers


def _words(key: str) -> Reader:
    return lambda answer: {key: answer}


def _number(key: str) -> Reader:
    return lambda answer: {key: None if answer.lower() in ("none", "no") else _numbers(answer, 1)[0]}


def _switch(key: str) -> Reader:
    return lambda answer: {key: _is_yes(answer)}


def _line_ups(answer: str) -> Values:
    numbers = _numbers(answer)
    return {"line_ups": [numbers[at : at + 2] for at in range(0, len(numbers), 2)]}


def _points(answer: str) -> Values:
    win, overtime_win, overtime_loss = _numbers(answer, 3)
    different = None if overtime_win == win else overtime_win
    return {"win_points": win, "overtime_win_points": different, "overtime_loss_points": overtime_loss}


# Each question comes with the NSHL's answer.
QUESTIONS: tuple[tuple[str, str, Reader], ...] = (
    ("Your word for the games between two newsletters", "biweek", _words("period_name")),
    ("Days between newsletters", "14", _number("deadline_days")),
    ("A player's games limit, as a percentage of his real games", "110", _number("usage_percent")),
    ("Rounded up or down", "down", _words("usage_rounding")),
    ("Real games from which a player has no limit", "none", _number("usage_unlimited_from")),
    ("Forwards and defensemen who may dress", "12+6 or 11+7", _line_ups),
    ("Should the bot roll an injury for each game", "yes", _switch("injuries")),
    ("Games that a signing must dress for (0 for no such rule)", "6", _number("signing_games")),
    ("The most players on a roster", "none", _number("roster_limit")),
    ("Points for a win, an overtime win and an overtime loss", "2-2-1", _points),
    ("The most games in a series", "7", _number("series_games")),
    ("The trophy", "Farley Cup", _words("cup")),
    ("Does each new season start with an entry draft", "no", _switch("entry_draft")),
)


def _checked(read: Reader, earlier: Values, answer: str) -> str:
    config.check_league_keys(earlier | read(answer))
    return answer


def ask_about_rules() -> Values:
    """Return the config's keys for the answers that differ from the NSHL's."""
    note("\nThe NSHL plays by the biweek, with a 110% games limit, an injury rolled for each game, and no draft.")
    if _is_yes(ask("Use the NSHL's rules", "yes", lambda answer: "yes" if _is_yes(answer) else "no")):
        return {}
    rules: Values = {}
    for question, usual, read in QUESTIONS:
        given, usually = read(ask(question, usual, partial(_checked, read, rules))), read(usual)
        rules |= {key: value for key, value in given.items() if value != usually[key]}
    return rules


def ask_about_calendar(rules: Values, teams: int) -> Values:
    """Return the keys for the deadline's day and the playoffs' size. `teams` is 0 if none are imported yet."""
    answers: Values = {}
    if int(str(rules.get("deadline_days", 14))) % 7 == 0:
        read = _words("deadline_day")
        if day := ask("The day of the week for each deadline (Enter for any)", "", partial(_checked, read, rules)):
            answers |= read(day)

    def check(answer: str) -> str:
        if not 2 <= _numbers(answer, 1)[0] <= (teams or 1000):
            raise ValueError(f"the playoffs take from 2 teams to all {teams or 'of them'}")
        return answer

    # The largest full bracket that leaves out a third of the league or more.
    usual = max(size for size in (2, 4, 8, 16) if size <= max(2, teams * 2 // 3)) if teams else 16
    return answers | {"playoff_teams": _numbers(ask("Teams in the playoffs", str(usual), check))[0]}
