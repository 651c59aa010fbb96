"""Yes-or-no choices with limits on their sums, solved for the greatest gain by HiGHS."""

from collections.abc import Hashable, Iterable
from itertools import accumulate
from math import inf


class Choices:
    """A problem for the solver. A choice is any hashable value, and one that was never offered is not taken."""

    def __init__(self) -> None:
        self._columns: dict[Hashable, int] = {}
        self._gains: list[float] = []
        self._is_whole: list[bool] = []
        self._rows: list[tuple[dict[int, int], float, float]] = []

    def offer(self, choice: Hashable, gain: float = 0, *, whole: bool = True) -> None:
        """Add a choice. One that is not `whole` may be taken in part, which is far quicker to solve."""
        self._columns[choice] = len(self._gains)
        self._gains.append(gain)
        self._is_whole.append(whole)

    def limit(
        self,
        choices: Iterable[Hashable],
        least: float = -inf,
        most: float = inf,
        less: Iterable[tuple[int, Hashable]] = (),
    ) -> None:
        """Bound the number of `choices` taken. Each choice in `less` that is taken subtracts its weight from that."""
        row: dict[int, int] = {}
        for weight, choice in (*((-1, choice) for choice in choices), *less):
            if (column := self._columns.get(choice)) is not None:
                row[column] = row.get(column, 0) - weight
        self._rows.append((row, least, most))

    def best(self) -> set[Hashable] | None:
        """Return the choices to take, or None if the limits cannot all be kept."""
        import highspy  # it brings numpy, which would slow every command's start

        model = highspy.HighsLp()
        model.sense_ = highspy.ObjSense.kMaximize
        model.num_col_, model.num_row_ = len(self._gains), len(self._rows)
        model.col_cost_ = self._gains
        model.col_lower_, model.col_upper_ = [0] * len(self._gains), [1] * len(self._gains)
        kinds = highspy.HighsVarType
        model.integrality_ = [kinds.kInteger if whole else kinds.kContinuous for whole in self._is_whole]
        rows, least, most = zip(*self._rows, strict=True)
        model.row_lower_, model.row_upper_ = list(least), list(most)
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_ = [0, *accumulate(map(len, rows))]
        model.a_matrix_.index_ = [column for row in rows for column in row]
        model.a_matrix_.value_ = [weight for row in rows for weight in row.values()]
        solver = highspy.Highs()
        for option, value in (("output_flag", False), ("threads", 1), ("mip_rel_gap", 0.0), ("mip_abs_gap", 0.005)):
            solver.setOptionValue(option, value)
        solver.passModel(model)
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        values = solver.getSolution().col_value
        return {choice for choice, column in self._columns.items() if values[column] > 0.5}
