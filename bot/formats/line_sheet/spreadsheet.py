"""Converting a line sheet that was saved as CSV to rows with tabs between their cells."""

import csv
from collections.abc import Sequence

# No line sheet is near these.
LONGEST, MOST_ROWS = 100_000, 1000


def with_tabs(rows: Sequence[str]) -> Sequence[str]:
    """Return other text unchanged. Typed rows may have commas too, but no quoted or empty cells."""
    if sum(map(len, rows)) > LONGEST or len(rows) > MOST_ROWS:
        return rows
    for separator in ",;":
        if sum(separator in row for row in rows) * 2 <= sum(map(bool, rows)):
            continue
        table = [next(csv.reader([row], delimiter=separator, skipinitialspace=True), []) for row in rows]
        widths = [len(cells) for cells in table if cells]
        is_even = widths.count(max(widths)) * 2 > len(widths)
        if is_even and (any('"' in row for row in rows) or any(not cell for cells in table for cell in cells[:-1])):
            return ["\t".join(cell.strip() for cell in cells) for cells in table]
    return rows
