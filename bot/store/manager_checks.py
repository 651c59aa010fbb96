"""What is known of each filed computer manager's age: the roster that it was made for, and the warnings sent."""

import json
from dataclasses import dataclass

from bot.store.database import Database


@dataclass(frozen=True)
class Check:
    roster: list[int]
    warnings: list[str]


def get(db: Database, manager: int) -> Check | None:
    stored = db.value("SELECT json_array(json(roster), json(warnings)) FROM manager_check WHERE manager = ?", manager)
    return Check(*json.loads(stored)) if stored else None


def save(db: Database, manager: int, check: Check) -> None:
    sql = "INSERT OR REPLACE INTO manager_check VALUES (?, ?, ?)"
    db.run(sql, manager, json.dumps(check.roster), json.dumps(check.warnings))
