"""Read a boxscore in stages: line-ups, time, goalies, goals, the result, the other figures."""

import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass

from bot.errors import Unreadable
from bot.formats.boxscore import checks, goalies, sums
from bot.formats.boxscore.detection import new_games
from bot.formats.boxscore.goalie_sentences import goalies_in
from bot.formats.boxscore.goalies import Goalie
from bot.formats.boxscore.header import Header, read_date, read_header
from bot.formats.boxscore.lines import LINE_END, MOST_LINES, Line
from bot.formats.boxscore.lineups import Listing, list_players
from bot.formats.boxscore.matched import ranked
from bot.formats.boxscore.result import LineUpEvidence, possible_scores, read_result
from bot.formats.boxscore.scan import Headings, Scan, scan_text
from bot.formats.boxscore.sums import PlayerColumns, TimeColumn
from bot.formats.boxscore.titles import read_sentence
from bot.formats.names import Directory
from bot.league.model import SECONDS_PER_AC, Appearance, Boxscore

_SUMMARY = re.compile(
    r"\W*(?:att(?:endance)?|referees?|linesmen|officials|scoring|penalties|shots|power[- ]?plays?|scratch(?:es|ed)"
    r"|(?:1st|2nd|3rd|first|second|third) period|period [0-9]|overtime|shootout)\b(?: [a-z]+){0,2} ?(?:[-:0-9]|$)",
    re.I,
)


def read_boxscore(
    text: str, directory: Directory, headings: Headings | None = None, *, needs_time: bool = True, skaters: int = 18
) -> Boxscore:
    """Read the game in a text. Raise `Unreadable` if any of it would be a guess.

    Without `needs_time`, a file that gives skaters no time is read with none. `skaters` is how many a team dresses.
    """
    scan = scan_text(text, directory, headings)
    if len(scan.lines) >= MOST_LINES:
        raise scan.lines[-1].fault("The text is too long to be one boxscore.")
    unended = 0 if text.endswith(("\n", "\r")) else len(LINE_END.findall(text)) + 1
    reading = _Reading(scan.without_farm_game(), directory, needs_time, skaters, unended)
    try:
        if others := new_games(scan, directory):
            raise next(x for x in scan.lines if x.number == others[0][1]).fault("The text holds more than one game.")
        return reading.game()
    except Unreadable as fault:
        fault.teams, fault.found = reading.teams or _titled_teams(scan.lines, directory), reading.found()
        raise


@dataclass
class _Reading:
    """One attempt to read a text. It keeps what it has found, for the message if it fails."""

    scan: Scan
    directory: Directory
    needs_time: bool
    usual_skaters: int
    unended: int  # the number of a last line that has no line break
    teams: tuple[str, str] | None = None
    skaters: PlayerColumns | None = None
    clock: TimeColumn | None = None

    def game(self) -> Boxscore:
        notes = self.scan.outside_tables()
        header, listings, skaters = self._line_ups(notes)
        seconds = self._seconds(listings, skaters)
        keepers = self._goalies(listings, skaters, notes, header.teams)
        checks.goalies(keepers, skaters, skaters.sums(seconds))
        players = skaters.with_goalies(listings)
        goals = sums.find_goals(players, possible_scores(header))
        scored = checks.goals_of(players, goals)
        checks.totals(listings, self.clock, goals)
        first, last = _extent(listings, keepers, header)
        play = LineUpEvidence(
            goals=players.sums(scored) if scored else None,
            in_goal={team: sum(each.seconds or 0 for each in keepers if each.team == team) for team in header.teams},
            skated=skaters.sums(seconds),
            is_exact=bool(self.clock and skaters.is_exact(self.clock.column)),
            in_cards=bool(self.clock and self.clock.in_cards),
            is_short=len(seconds) < 2 * self.usual_skaters,
            stops_in_a_line=self.unended > last,
        )
        score, decided = read_result(header, play, last)
        if self.clock and decided == "overtime":
            checks.unit(skaters, self.clock, self.scan.lines)
        figures = sums.statistics(players, goals, score)
        rows = []
        for each, time in zip(skaters.listings, seconds, strict=True):
            ac = time // SECONDS_PER_AC if play.in_cards else None
            rows.append(Appearance(each.team, each.player, time, ac, **figures[each.player.id]))
        for goalie in goalies.appearances(keepers, score, play.length(decided), play.in_cards):
            rows.append(goalie._replace(**figures.get(goalie.player.id, {"goals": 0} if scored else {})))
        rows.sort(key=lambda row: (row.team != header.visitor, row.player.is_goalie))
        dates, span = read_date(header, last), (first, _end_of_summaries(self.scan.lines, last))
        return Boxscore(*header.teams, score[header.visitor], score[header.home], decided, tuple(rows), dates, span)

    def _line_ups(self, notes: Sequence[Line]) -> tuple[Header, list[Listing], PlayerColumns]:
        matches = self.scan.matches
        teams = checks.two_teams(matches, self.scan.lines, self.directory)
        layout = ranked(matches)[0].table.keys
        top = min(match.table.top.number for match in matches if match.is_line_up and match.table.keys == layout)
        header = read_header(notes, self.scan.by_period, teams, top, self.directory)
        self.teams = header.teams
        listings, further = list_players(matches, teams, self.directory)
        checks.each_once(listings, teams, self.usual_skaters, self.scan.lines[-1])
        header.take_from_row(listings[0].row, listings[0].team, is_export=listings[0].table.has("team"))
        self.teams = header.teams  # the row may have swapped the sides
        self.skaters = PlayerColumns.of([x for x in listings if not x.player.is_goalie], further)
        return header, listings, self.skaters

    def _seconds(self, listings: Sequence[Listing], skaters: PlayerColumns) -> list[int]:
        with nullcontext() if self.needs_time else suppress(Unreadable):
            self.clock = sums.find_time_column(skaters)
        checks.ending(listings, self.clock, self.scan.lines[-1], self.unended, self.usual_skaters)
        return [checks.skater_seconds(each, self.clock, self.needs_time) for each in skaters.listings]

    def _goalies(
        self, listings: Sequence[Listing], skaters: PlayerColumns, notes: Sequence[Line], teams: Sequence[str]
    ) -> list[Goalie]:
        """Find the goalies in tables, then in sentences. A sentence adds none to a team whose goalies have times."""
        found = goalies.from_rows([each for each in listings if each.player.is_goalie], self.clock, skaters)
        timed = {goalie.team for goalie in found if goalie.seconds}
        told = []
        if len(timed) < 2:
            told = goalies_in(notes, teams, self.directory)
        elif any(goalie.seconds and goalie.against() == (None, None) for goalie in found):
            with suppress(Unreadable):  # only a statistic is at stake
                told = goalies_in(notes, teams, self.directory)
        for other in told:
            if same := [goalie for goalie in found if goalie.player == other.player]:
                same[0].fill_from(other)
            elif other.team not in timed:
                found.append(other)
        return found

    def found(self) -> list[str]:
        told = []
        for match in [r for r in self.scan.matches if (r.is_line_up and len(r.skaters) >= 5) or r.is_foreign][:6]:
            whose = "".join(f", for {self.directory.teams[team].name}" for team in match.teams)
            lines = f"in lines {match.table.rows[0].line.number} to {match.end}"
            named = f"of which {len(match.players)} name a player{whose}"
            told.append(f"a table of {len(match.entries)} rows {lines}, {named}")
        if self.skaters:
            told.append(f"these columns, with each team's sum: {self.skaters.describe()}")
        if self.clock:
            told.append(f'the {"AC" if self.clock.in_cards else "minutes"}, under "{self.clock.column.heading}"')
        return told


def _extent(listings: Sequence[Listing], keepers: Sequence[Goalie], header: Header) -> tuple[int, int]:
    tables = {listing.table for listing in listings}
    lines = [listing.row.line for listing in listings] + [goalie.line for goalie in keepers]
    lines += [table.top for table in tables] + [row.line for table in tables for row in table.totals]
    lines += header.line_score.lines if header.line_score else []
    lines += [header.title.line] if header.title else []
    numbers = [line.number for line in lines]
    return min(numbers + [note.line.number for note in header.notes[:1]]), max(numbers)


def _end_of_summaries(lines: Sequence[Line], last: int) -> int:
    """Return the boxscore's last line, counting paragraphs such as the penalties or the attendance."""
    in_summary = False
    for line in lines:
        if line.number > last:
            runs_on = in_summary and line.number == last + 1 and any(map(str.isdigit, line.text))
            if not runs_on and not _SUMMARY.match(line.text):
                break
            last, in_summary = line.number, True
    return last


def _titled_teams(lines: Sequence[Line], directory: Directory) -> tuple[str, str] | None:
    for line in lines[:30]:
        sentence = read_sentence(line.text, directory)
        named = [min(mention.teams) for mention in sentence.mentions if len(mention.teams) == 1]
        if not sentence.other_words and len(set(named)) == len(named) == 2:
            return named[0], named[1]
    return None
