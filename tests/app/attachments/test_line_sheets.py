from pathlib import Path

import pytest

from tests.formats.tables.test_reading import tabs
from tests.support.league import League, result, roster, words


def line_sheet():
    forwards, defense = roster("SEA")[:12], roster("SEA", "D")
    lines = [f"Line {n + 1}: {', '.join(forwards[n * 3 : n * 3 + 3])}" for n in range(4)]
    lines += [f"Pair {n + 1}: {', '.join(defense[n * 2 : n * 2 + 2])}" for n in range(3)]
    lines += [f"Period {n} lines: 1 2 3 4 1 2 3 4 1 2" for n in (1, 2, 3)]
    return "\n".join([*lines, "All periods pairs: 1 2 3 1 2 3 1 2 3 1"])


@pytest.mark.parametrize("pasted", [True, False])
def test_a_line_sheet_by_mail_warns_of_every_violation_before_the_game(league, pasted):
    def check(sheet):
        return words(league.write("SEA", sheet if pasted else "", files=None if pasted else {"lines.txt": sheet})[0])

    assert check(line_sheet()).startswith("SEA's line sheet breaks no rule")
    hurt, spent = roster("SEA")[:2]
    league.set_player(spent, gp=2)
    league.send(result())
    league.do(f"OVERRULE 1 1 {hurt}: test")
    league.publish(2)
    text = check(line_sheet().replace("Period 2 lines: 1 2", "Period 2 lines: 1 1"))
    assert f"{hurt} is injured for game" in text and f"{spent} may play 1 more" in text and "period 2" in text
    assert league.show("violations") == []


def test_the_manuals_line_sheet_works_through_check(tmp_path):
    folder, league = Path(__file__).parents[3] / "fixtures" / "line_sheets", League(tmp_path).configure()
    for table in ("teams", "rosters"):
        league.cli("import", table, folder / f"{table}.csv")
    outputs = [league.cli("check", path).stdout for path in sorted(folder.glob("*.txt"))]
    assert any("breaks no rule" in output for output in outputs) and all("As I read it" in text for text in outputs)


def test_a_row_of_a_pasted_sheet_is_not_passed_on_as_a_sentence(league):
    row = f"{roster('SEA', 'G')[0]} starts"
    (answer,) = league.write("SEA", f"{line_sheet()}\n\n{row}\n\nCould we talk on Friday?")
    assert "Could we talk" in words(answer)
    assert row not in words(answer)


@pytest.mark.parametrize(
    "name, content",
    [
        ("lines.txt", line_sheet().replace("Pair 1", "\0Pair 1").encode()),
        ("lines.xlsx", tabs({"Sheet1": line_sheet().replace(": ", ",")})),
        ("lines.xlsx", tabs({"Lines": line_sheet().replace(": ", ","), "Goalies": roster("SEA", "G")[0]})),
    ],
    ids=["a stray NUL", "a workbook", "a workbook with two sheets"],
)
def test_a_sheet_that_is_not_plain_text_is_checked_and_goes_to_nobody_else(league, name, content):
    (answer,) = league.write("SEA", "", files={name: content})
    assert words(answer).startswith("SEA's line sheet")
    assert league.show("inbox")[-1]["reason"].startswith("SEA's line sheet. Violations")
