-- For each filed computer manager: its team's players when it was made, and the warnings that its owner has had.
CREATE TABLE manager_check (
    manager INTEGER PRIMARY KEY REFERENCES manager ON DELETE CASCADE, roster TEXT NOT NULL, warnings TEXT NOT NULL
);
-- Held boxscores are simply read again, so nothing records what their outcomes rested on.
DROP TABLE held_on;
