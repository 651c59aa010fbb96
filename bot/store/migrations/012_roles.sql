-- Who holds which role, and who held it before. `kind` is 'owner' (of `team`), 'deputy' or 'commissioner'.
-- `position` orders a team's addresses, and `imported` is set if a teams file gave the address.
-- An id is never used twice, because mail and offers may name a role that has been undone.
CREATE TABLE role (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, team TEXT NOT NULL, address TEXT NOT NULL,
    position INTEGER NOT NULL DEFAULT 0, imported INTEGER NOT NULL DEFAULT 0, since TEXT NOT NULL, until TEXT
);
CREATE INDEX role_by_address ON role (address);

-- Owners whom OWNER replaced before this table existed are known from the history.
INSERT INTO role (kind, team, address, since, until)
SELECT 'owner', code, address, at, at FROM history, team, (SELECT DISTINCT address FROM delivery)
WHERE what LIKE '% can no longer act for %' AND instr(what, ' ' || address || ' can no longer act for ' || code || '.');

WITH RECURSIVE split (team, position, address, rest) AS (
    SELECT code, -1, '', emails || ' ' FROM team
    UNION ALL
    SELECT team, position + 1, substr(rest, 1, instr(rest, ' ') - 1), substr(rest, instr(rest, ' ') + 1)
    FROM split WHERE rest != ''
)
INSERT INTO role (kind, team, address, position, imported, since)
SELECT 'owner', team, address, position,
    NOT EXISTS (SELECT 1 FROM history WHERE why LIKE 'OWNER %' AND instr(lower(why), address)),
    strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now')
FROM split WHERE address != '';
ALTER TABLE team DROP COLUMN emails;

INSERT INTO role (kind, team, address, since)
SELECT 'deputy', '', value, strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now') FROM fact WHERE name = 'deputy';
DELETE FROM fact WHERE name = 'deputy';

-- The role that the address held when the mail was queued.
ALTER TABLE delivery ADD COLUMN role INTEGER;
UPDATE delivery SET role = (SELECT max(id) FROM role WHERE role.address = delivery.address) WHERE status != 'sent';

-- A biweek's deadline. `regular` is the day that it had when it opened, under the config's `first_deadline` of
-- that time, and `moved` is the day that DEADLINE gave it.
CREATE TABLE deadline (
    season INTEGER NOT NULL REFERENCES season, biweek INTEGER NOT NULL, first_deadline TEXT, regular TEXT, moved TEXT,
    PRIMARY KEY (season, biweek)
);
INSERT INTO deadline
SELECT CAST(name AS INTEGER), CAST(substr(name, instr(name, '/') + 1) AS INTEGER), max(first), max(regular), max(moved)
FROM (
    SELECT substr(name, 14) AS name, substr(value, 1, 10) AS first, substr(value, 12) AS regular, NULL AS moved
    FROM fact WHERE name LIKE 'deadline set %'
    UNION ALL SELECT substr(name, 16), NULL, NULL, value FROM fact WHERE name LIKE 'deadline moved %'
) GROUP BY name;

-- At most one row: the last day on which the deputy stands in.
CREATE TABLE away (last_day TEXT NOT NULL);
INSERT INTO away SELECT value FROM fact WHERE name = 'away until';
DELETE FROM fact WHERE name LIKE 'deadline set %' OR name LIKE 'deadline moved %' OR name = 'away until';
