-- A row for each command of the commissioner's or the deputy's; store/steps.py explains the columns.
CREATE TABLE step (
    id INTEGER PRIMARY KEY AUTOINCREMENT, number INTEGER NOT NULL, format INTEGER NOT NULL, season INTEGER NOT NULL,
    at TEXT NOT NULL, who TEXT NOT NULL, line TEXT NOT NULL, changes TEXT NOT NULL, mails TEXT NOT NULL,
    last_ruling INTEGER NOT NULL, last_move INTEGER NOT NULL, rereads INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);

-- Rolls that an UNDO removed, by their game's key. The key has been revealed, so the game must get the same roll again.
CREATE TABLE undone_roll (
    key TEXT PRIMARY KEY, player INTEGER NOT NULL, team TEXT NOT NULL, length INTEGER NOT NULL,
    witness TEXT NOT NULL, proof TEXT NOT NULL
);

-- Set if the step that queued the mail has been undone. Such a mail is never sent again.
ALTER TABLE outgoing ADD COLUMN is_undone INTEGER NOT NULL DEFAULT 0;
