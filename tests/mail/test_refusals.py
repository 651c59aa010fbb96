"""The answers are made up, in the manner of the providers'."""

import pytest

from bot.mail.refusals import Step, Trouble, classify, trouble_in

SENDER, RECIPIENT, CONTENT, BOUNCE = Step
ANSWERS = {
    Trouble.ACCOUNT: [
        (CONTENT, "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; Failed to process message"),
        (CONTENT, "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
        (CONTENT, "550 5.4.5 Daily user sending limit exceeded"),
        (CONTENT, "550 Request failed; Mailbox unavailable"),
        (CONTENT, "550 Mailbox unavailable"),
        (CONTENT, "451 4.7.1 Ratelimit exceeded"),
        (CONTENT, "550 5.4.6 Unusual activity detected. Please try after sometime"),
        (CONTENT, "421 4.7.0 Try again later, closing connection"),
        (RECIPIENT, "450 4.7.1 <a@league.example>: Recipient address rejected: Policy rejection, quota exceeded"),
        (RECIPIENT, "553 5.7.1 <bot@league.example>: Sender address rejected: not owned by user bot"),
        (RECIPIENT, "550 5.1.8 Access denied, bad outbound sender"),
        (RECIPIENT, "550 Domain league.example has exceeded the max emails per hour (100/100)"),
        (RECIPIENT, "530 5.7.0 Must issue a STARTTLS command first"),
        (RECIPIENT, "550 5.7.1 Your domain is not allowed to send mail"),
        (RECIPIENT, "550 5.7.1 HELO domain does not exist"),
        (RECIPIENT, "550 5.7.1 User has exceeded its 24-hour limit"),
        (CONTENT, "554 5.7.1 Invalid address in From header"),
        (CONTENT, "550 5.7.1 Daily attachment limit exceeded"),
        (CONTENT, "550 5.7.1 Your account has been suspended for sending malware"),
        (SENDER, "553 Mailbox name not allowed"),
        (SENDER, "552 Quota exceeded"),
    ],
    Trouble.RECIPIENT: [
        (RECIPIENT, "550 5.1.1 The email account that you tried to reach does not exist"),
        (RECIPIENT, "550 5.1.1 <sender@limit.example>: Recipient address rejected: User unknown in relay table"),
        (RECIPIENT, "450 4.2.1 The user you are trying to contact is receiving mail at a rate that is too high"),
        (RECIPIENT, "452 4.2.2 The email account that you tried to reach is over quota"),
        (RECIPIENT, "450 <a@league.example>: Recipient address rejected: Domain not found"),
        (RECIPIENT, "550 5.1.1 User unknown. Check the address before sending again"),
        (CONTENT, "550 5.1.1 Unknown user"),
    ],
    Trouble.MAILBOX: [
        (RECIPIENT, "550 This account has been disabled or discontinued"),
        (RECIPIENT, "553 Sorry, that domain isn't in my list of allowed rcpthosts"),
        (RECIPIENT, "552 Mailbox size limit exceeded"),
        (RECIPIENT, "550 Requested action not taken: mailbox unavailable"),
    ],
    Trouble.CROWD: [(RECIPIENT, "452 4.5.3 Error"), (RECIPIENT, "552 Too many recipients")],
    Trouble.MAIL: [
        (CONTENT, "552 5.7.0 This message was blocked because its content presents a potential security issue"),
        (CONTENT, "552 5.3.4 Your message exceeded our message size limits"),
        (CONTENT, "554 5.2.0 STOREDRV.Submission.Exception:MaxSendSizeExceededException"),
        (CONTENT, "554 5.7.1 Virus found"),
        (CONTENT, "550 Attachments of this kind are banned for your account"),
        (CONTENT, "552 No"),
        (SENDER, "552 Message size exceeds fixed limit"),
    ],
    Trouble.UNCLEAR: [
        (CONTENT, "554 5.7.1 Message rejected under suspicion of SPAM; https://help.example/sending-limit"),
        (CONTENT, "554 Transaction failed"),
        (CONTENT, "451 4.3.0 The virus scanner is down"),
        (RECIPIENT, "554 5.7.1 <a@league.example>: Relay access denied"),
        (RECIPIENT, "550 5.7.1 <a@league.example>: Recipient address rejected: Access denied"),
    ],
}


@pytest.mark.parametrize(("trouble", "step", "said"), [(t, *case) for t, cases in ANSWERS.items() for case in cases])
def test_a_refusal_is_known_by_its_step_code_and_words(trouble, step, said):
    assert classify(step, int(said[:3]), said[4:]).trouble is trouble


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        (Trouble.ACCOUNT, "5.0.0 You have reached a limit for sending mail. Your message was not sent"),
        (Trouble.ACCOUNT, "550 5.1.8 Access denied, bad outbound sender"),
        (Trouble.ACCOUNT, "550 5.7.26 Unauthenticated email from league.example is not accepted"),
        (Trouble.RECIPIENT, "550 5.7.1 <a@owners.example>: Recipient address rejected: User unknown"),
        (Trouble.RECIPIENT, "550 5.4.1 Recipient address rejected: Access denied"),
        (Trouble.RECIPIENT, "DNS Error: the domain owners.example couldn't be found"),
        (Trouble.MAILBOX, "552 5.2.2 Mailbox size limit exceeded"),
        (Trouble.MAILBOX, "550 5.2.1 The account that you tried to reach is disabled"),
        (Trouble.MAIL, "552 5.7.0 This message was blocked because of a potential security issue"),
        (Trouble.UNCLEAR, "4.4.7 Message expired"),
    ],
)
def test_a_bounce_is_known_by_its_words(trouble, said):
    assert trouble_in(BOUNCE, said) is trouble
