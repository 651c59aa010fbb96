-- A restore no longer replays mail in stages. Mail that still waited for its stage is read now, with its replies
-- kept back, since they went the first time.
UPDATE mail SET done = 0 WHERE id IN (SELECT mail FROM item WHERE outcome = 'waiting' AND cause = 'restore');
UPDATE mail SET replies = 'withhold'
WHERE NOT done AND replies = 'send' AND digest IN (SELECT name FROM earlier WHERE kind = 'reading');
DELETE FROM item WHERE outcome = 'waiting' AND cause = 'restore';
DELETE FROM fact WHERE name LIKE 'key of season %' OR name = 'items reserved to';
DROP TABLE earlier;
ALTER TABLE outgoing DROP COLUMN ordered;
ALTER TABLE entry_draft DROP COLUMN attempt;

-- The season in which the mail was first read.
ALTER TABLE mail RENAME COLUMN stage TO read_in;
UPDATE mail SET read_in = read_in / 1000000;

-- Attachments are files beside the database (store/files.py). After this script, and in the same transaction,
-- store/upgrade_files.py moves them out and drops the `content` columns.
CREATE TABLE file (digest TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;
ALTER TABLE league_file ADD COLUMN digest TEXT NOT NULL DEFAULT '';
-- What has been taken out of `raw`, as JSON (store/mail_bytes.py).
ALTER TABLE mail_bytes ADD COLUMN parts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE outgoing ADD COLUMN parts TEXT NOT NULL DEFAULT '[]';

-- One row; store/backup_state.py explains the columns.
CREATE TABLE backup_state (
    league TEXT NOT NULL, generation INTEGER NOT NULL DEFAULT 0, restored_at INTEGER NOT NULL DEFAULT 0,
    serial INTEGER NOT NULL DEFAULT 0, changes INTEGER NOT NULL DEFAULT 0,
    uploaded TEXT NOT NULL DEFAULT '', uploaded_at TEXT, bytes_that_day INTEGER NOT NULL DEFAULT 0,
    fault TEXT NOT NULL DEFAULT '', conflict TEXT NOT NULL DEFAULT '', answered_until TEXT
);
INSERT INTO backup_state (league, answered_until)
VALUES (lower(hex(randomblob(8))), (SELECT value FROM fact WHERE name = 'answered until'));
DELETE FROM fact WHERE name = 'answered until';
