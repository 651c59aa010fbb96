-- How often the mail came back after the provider had taken it, and when it last did.
ALTER TABLE delivery ADD COLUMN bounces INTEGER NOT NULL DEFAULT 0;
ALTER TABLE delivery ADD COLUMN bounced_at TEXT;
-- The notice that tells the commissioner of its failure. RESEND queues only what he has been told of.
ALTER TABLE delivery ADD COLUMN notice INTEGER;
UPDATE delivery SET notice = (
    SELECT max(notice.id) FROM notice, outgoing
    WHERE outgoing.id = delivery.outgoing AND instr(notice.remedy, 'RESEND') AND instr(notice.text, delivery.address)
    AND instr(notice.text, '"' || substr(subject, 1, instr(subject || ' [ref ', ' [ref ') - 1) || '"')
) WHERE status IN ('failed', 'unconfirmed');
