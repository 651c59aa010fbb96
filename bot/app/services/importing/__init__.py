"""Importing the league's tables. Importing again updates, and never re-counts or moves what has been played."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.app.core import App
from bot.app.services import waiting
from bot.errors import Refusal
from bot.phrases import some

IMPORTERS = ("teams", "rosters", "schedule", "chart")  # in the order in which they run


class MassRelease(Refusal):
    """The file would make free agents of so many that its team column is more likely wrong."""


@dataclass(frozen=True)
class Options:
    remove: bool = False  # unused rows that the file lacks
    release: bool = False  # however many players the file makes free agents
    move: bool = False  # take the rosters' team column even if it looks like the NHL's


@dataclass
class Report:
    lines: list[str] = field(default_factory=list)
    ignored_teams: str = ""  # why the rosters' team column was ignored, if `Options.move` would take it

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def name(self, what: str, names: Sequence[str]) -> None:
        """Add a line that lists the names, if there are any."""
        if names:
            self.lines.append(f"{what}: {some(names)}.")

    def leftovers(self, names: Sequence[str], removed: Sequence[str], options: Options) -> None:
        """Tell what became of the rows that the file lacks."""
        why = "they have a history this season" if options.remove else "to remove such rows, import with --replace"
        self.name("Removed, as not in the file", removed)
        self.name(f"Not in the file, and kept ({why})", [name for name in names if name not in removed])


def import_file(app: App, data: bytes, table: str | None = None, options: Options | None = None) -> Report:
    """Import one table, or every table that the file holds. The caller's transaction makes it all or nothing."""
    from bot.app.services.importing import whole_file  # slow to load, and most commands import no table

    with waiting.reviewed(app) as closed:
        report = whole_file.import_tables(app, data, table, options or Options())
    report.lines += closed
    return report
