"""What an import may do besides adding and updating rows, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.phrases import some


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
