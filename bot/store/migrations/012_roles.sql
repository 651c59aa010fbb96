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

-- A time limit. It is held at its start while the first mail queued after `after_mail` has not reached `addresses`.
CREATE TABLE clock (name TEXT PRIMARY KEY, started_at TEXT NOT NULL, addresses TEXT NOT NULL, after_mail INTEGER);
INSERT INTO clock
SELECT 'pick ' || season || '/' || number || ' of ' || team || suffix, iif(suffix = '', clock_from, reminded_at),
    coalesce((SELECT group_concat(address, ' ') FROM role WHERE role.team = pick.team AND until IS NULL), ''), NULL
FROM pick, (SELECT '' AS suffix UNION SELECT ', reminded')
WHERE player IS NULL AND NOT passed AND iif(suffix = '', clock_from, reminded_at) IS NOT NULL;
INSERT INTO clock SELECT 'witness ' || play, max(made_at), '', NULL FROM ruling WHERE waits_until IS NOT NULL GROUP BY play;
INSERT INTO clock SELECT 'offer ' || id, made_at, '', NULL FROM move WHERE status = 'offered';
ALTER TABLE pick DROP COLUMN clock_from;
ALTER TABLE pick DROP COLUMN reminded_at;

-- The team that a forfeit gives the game to.
ALTER TABLE penalty ADD COLUMN opponent TEXT;
UPDATE penalty SET opponent = (
    SELECT iif(home = penalty.team, visitor, home) FROM play JOIN game ON game.id = play.game WHERE play.id = penalty.play
);

-- A trade that one owner has offered to another. Its players and picks are those of `move`, and `extras` is its free
-- text. `roles` has the id of each team's owner's role. Both are JSON.
CREATE TABLE offer (id INTEGER PRIMARY KEY AUTOINCREMENT, move INTEGER NOT NULL REFERENCES move, roles TEXT NOT NULL, extras TEXT);
INSERT INTO offer (move, roles) SELECT move.id, (
    SELECT json_group_object(role.team, role.id) FROM role WHERE until IS NULL AND position = 0 AND role.team IN (
        SELECT source FROM transfer WHERE move = move.id UNION SELECT target FROM transfer WHERE move = move.id
        UNION SELECT source FROM pick_transfer WHERE move = move.id UNION SELECT target FROM pick_transfer WHERE move = move.id
    )
) FROM move WHERE status = 'offered';
-- The other owner's token held the trade's whole line. It now names the offer, or offer 0 if that is no longer open.
UPDATE token SET commands = 'TRADE OFFER ' || coalesce((
    SELECT offer.id || ': ' || note FROM offer JOIN move ON move.id = offer.move JOIN outgoing ON outgoing.token = token.token
    WHERE abs(julianday(made_at) - julianday(created_at)) * 86400 < 60
    AND EXISTS (SELECT 1 FROM json_each(roles) JOIN role ON role.team = key WHERE address = holder AND key != move.team)
    AND NOT EXISTS (SELECT 1 FROM transfer JOIN player ON player.id = player WHERE transfer.move = move.id AND NOT instr(commands, name))
    ORDER BY offer.id DESC
), 0) WHERE commands GLOB 'TRADE *' AND token IN (SELECT token FROM outgoing WHERE subject GLOB '[[]*] * offers you a trade [[]ref *');

-- So that the first round after an upgrade does not take today for a wrong date.
INSERT INTO fact VALUES ('day of the last round', date('now'));
