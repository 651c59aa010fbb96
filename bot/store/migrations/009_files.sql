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
