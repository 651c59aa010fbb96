-- What a mail is, and the commands that it offers (as JSON), so that nothing has to read the bot's own sentences.
ALTER TABLE outgoing ADD COLUMN kind TEXT NOT NULL DEFAULT 'other';
ALTER TABLE outgoing ADD COLUMN offers TEXT NOT NULL DEFAULT '[]';
CREATE INDEX outgoing_by_token ON outgoing (token) WHERE token IS NOT NULL;

UPDATE outgoing SET kind = CASE
    WHEN subject LIKE '%[HOF%' THEN 'card game'
    WHEN subject GLOB 'Re: *' OR subject GLOB '[[]Trial] Re: *' THEN 'answer'
    WHEN subject GLOB '*] Draft of newsletter *' THEN 'draft'
    WHEN subject GLOB '*] Digest: *' THEN 'digest'
    WHEN play IS NOT NULL AND subject GLOB '*] Game * is disputed*' THEN 'dispute'
    WHEN play IS NOT NULL AND subject GLOB '*] Game *: *'
        THEN iif(instr(raw, CAST('not rolled yet. It waits' AS BLOB)), 'witness', 'ruling')
    WHEN instr(raw, CAST('Your games:' AS BLOB)) THEN 'briefing'
    ELSE 'other'
END;
UPDATE outgoing SET offers = '[{"label": "Publish", "command": "PUBLISH"}]' WHERE kind = 'draft';
UPDATE outgoing SET offers = (
    SELECT CASE outgoing.kind
        WHEN 'ruling' THEN json_array(json_object('label', 'Dispute', 'command', 'DISPUTE ' || number, 'blank', 'your reason'))
        ELSE json_array(
            json_object('label', 'Let it stand', 'command', 'UPHOLD ' || number, 'blank', 'your reason'),
            json_object('label', 'Have it played again', 'command', 'VOID ' || number, 'blank', 'your reason'))
    END FROM play JOIN game ON game.id = play.game WHERE play.id = outgoing.play
) WHERE kind IN ('ruling', 'dispute') AND play IN (SELECT id FROM play);
-- A receipt ended with the command that takes it back.
WITH plain AS (
    SELECT id, replace(CAST(raw AS TEXT), '=' || char(13, 10), '') AS text FROM outgoing WHERE kind = 'answer'
), found AS (
    SELECT id, label, substr(text, instr(text, lead || verb) + length(lead), 80) AS rest FROM plain
    JOIN (SELECT 'Withdraw' AS label, 'reply ' AS lead, 'CANCEL ' AS verb UNION SELECT 'Take it back', 'send ', 'UNDO ')
    WHERE instr(text, lead || verb)
)
UPDATE outgoing SET offers = (
    SELECT json_group_array(json_object('label', label, 'command', substr(rest, 1, instr(rest, '.' || char(13)) - 1)))
    FROM found WHERE found.id = outgoing.id AND instr(rest, '.' || char(13))
) WHERE kind = 'answer';

-- A button's token stands for one command. `parent` is the token of the mail that has the button, and `decision` is
-- shared by buttons that are rivals.
ALTER TABLE token ADD COLUMN parent TEXT;
ALTER TABLE token ADD COLUMN button TEXT NOT NULL DEFAULT '';
ALTER TABLE token ADD COLUMN decision TEXT NOT NULL DEFAULT '';

-- What came after the draft but before its marks, which move when one of its buttons changes something (as JSON).
ALTER TABLE draft ADD COLUMN left_out TEXT NOT NULL DEFAULT '{}';

-- A notice of kind 'words' has somebody's `words`, and is kept until it is `closed`. `about` is then his address; for
-- other notices it groups those that repeat each other.
ALTER TABLE notice ADD COLUMN kind TEXT NOT NULL DEFAULT 'other';
ALTER TABLE notice ADD COLUMN about TEXT NOT NULL DEFAULT '';
ALTER TABLE notice ADD COLUMN words TEXT NOT NULL DEFAULT '';
ALTER TABLE notice ADD COLUMN shown INTEGER NOT NULL DEFAULT 0;
ALTER TABLE notice ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
UPDATE notice SET kind = 'rule' WHERE text GLOB 'Rule broken by *';
UPDATE notice SET kind = 'words', about = substr(text, 1, instr(text, ' ') - 1)
WHERE NOT reported AND remedy GLOB '*To answer him: TELL *';

-- Remedies were lines such as "To drop it: REJECT {id} your reason". They become offers, as JSON.
CREATE TEMP TABLE old_remedy AS
WITH RECURSIVE split (remedy, line, rest) AS (
    SELECT remedy, '', remedy || char(10) FROM (SELECT remedy FROM item UNION SELECT remedy FROM notice)
    UNION ALL
    SELECT remedy, substr(rest, 1, instr(rest, char(10)) - 1), substr(rest, instr(rest, char(10)) + 1)
    FROM split WHERE rest != ''
), blanks (blank) AS (
    VALUES ('your reason'), ('the reason'), ('your words'), ('why'), ('the player'), ('that game''s number'),
        ('game visitor-home'), ('game visitor-home, then INJURE game player'), ('visitor-home'), ('team address'),
        ('team ADD address'), ('its name'), ('its opponent')
), parts AS (
    SELECT remedy, substr(line, 1, instr(line, ': ') - 1) AS label, substr(line, instr(line, ': ') + 2) AS command,
        coalesce((SELECT blank FROM blanks WHERE line GLOB '* ' || blank ORDER BY length(blank) DESC), '') AS blank
    FROM split WHERE line GLOB '[TI][of] *: [A-Z][A-Z]*'
)
SELECT remedy, json_group_array(json_object(
    'label', iif(label GLOB 'To *', upper(substr(label, 4, 1)) || substr(label, 5), 'Act i' || substr(label, 2)),
    'command', rtrim(substr(command, 1, length(command) - length(blank))),
    'blank', blank
)) AS offers FROM parts GROUP BY remedy;
UPDATE item SET remedy = coalesce((SELECT offers FROM old_remedy WHERE old_remedy.remedy = item.remedy), '[]');
UPDATE notice SET remedy = coalesce((SELECT offers FROM old_remedy WHERE old_remedy.remedy = notice.remedy), '[]');
DROP TABLE old_remedy;
ALTER TABLE item RENAME COLUMN remedy TO offers;
ALTER TABLE notice RENAME COLUMN remedy TO offers;
