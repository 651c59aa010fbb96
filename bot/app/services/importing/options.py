"""What an import may do besides adding and updating rows, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.phrases import some


@dataclass(frozen=True)
class Options:
    remove: bool = False  # unused rows that the file lacks
    release: bool = False  # however many players the file makes free agents
    move: bool = False  # take the rosters' team column even if it looks like the NHL's


@dataclass(frozen=True)
class Report:
    lines: list[str]
    ignored_teams: str = ""  # why the rosters' team column was ignored, if `Options.move` would take it

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def leftovers(names: Sequence[str], removed: Sequence[str], remove: bool) -> list[str]:
    kept = [name for name in names if name not in removed]
    why = "they have a history this season" if remove else "to remove such rows, import with --replace"
    return [
        *([f"Removed, as not in the file: {some(removed)}."] if removed else []),
        *([f"Not in the file, and kept ({why}): {some(kept)}."] if kept else []),
    ]
