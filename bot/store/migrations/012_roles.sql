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
