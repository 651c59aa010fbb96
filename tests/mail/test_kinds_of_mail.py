"""Who sent a mail, how it came, and the wrappers that hide its content."""

import struct
from email.message import EmailMessage

import pytest
from asn1crypto import cms
from compressed_rtf import compress

from bot.errors import Unreadable
from bot.mail import headers, message, parts

BOT, LIST = "bot@league.example", "nshl@groups.example"


def read(head, body=b"x"):
    return message.read(f"{head}\nFrom: sea@owners.example\n\n".encode() + body, BOT, LIST)


def wrapped(data, kind, name):
    mail = EmailMessage()
    mail.set_content(data, maintype="application", subtype=kind, filename=name)
    return message.read(mail.as_bytes(), BOT, LIST)


def winmail(attribute, kind, data):
    body = struct.pack("<BHHI", 1, attribute, kind, len(data)) + data + struct.pack("<H", sum(data) % 65536)
    return parts.TNEF_SIGNATURE + b"\1\0" + body


def mapi(name, data):
    return winmail(0x9003, 6, struct.pack("<IHHII", 1, 0x102, name, 1, len(data)) + data + bytes(-len(data) % 4))


@pytest.mark.parametrize(
    "data",
    [
        winmail(0x800C, 2, b"SIGN Ren\xe9 Roy\r\n\0"),
        mapi(0x1013, "<p>SIGN René Roy</p>".encode()),
        mapi(0x1009, compress(rb"{\rtf1\ansi\ansicpg1252 SIGN Ren\'e9 Roy\par}")),
    ],
    ids=["plain", "html", "rich text"],
)
def test_words_that_are_only_in_winmail_dat_are_read(data):
    assert wrapped(data, "ms-tnef", "winmail.dat").words() == "SIGN René Roy"


def test_opaque_signed_mail_is_unwrapped():
    inner = EmailMessage()
    inner.set_content("STATUS")
    inner.add_attachment(b"PK", maintype="application", subtype="zip", filename="a.zip")
    content = {"content_type": "data", "content": inner.as_bytes()}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": content, "signer_infos": []}
    data = cms.ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    mail = wrapped(data, "pkcs7-mime", "smime.p7m")
    assert (mail.words(), [file.name for file in mail.files]) == ("STATUS", ["a.zip"])


def test_a_damaged_signed_mail_names_the_cause():
    with pytest.raises(Unreadable, match="smime.p7m is damaged"):
        wrapped(b"noise", "pkcs7-mime", "smime.p7m")


def test_a_forwarders_list_headers_make_no_list_mail():
    mail = read(f"To: {BOT}\nList-Id: <x.forwarder.example>\nPrecedence: bulk")
    assert (mail.via_list, mail.robot) == (False, None)


def test_another_lists_mail_is_list_mail():
    assert read("To: chat@elsewhere.example\nList-Id: <chat.elsewhere.example>").via_list


@pytest.mark.parametrize(
    ("verdicts", "to", "forged"),
    [
        (["mx; spf=fail; dmarc=fail (p=NONE) header.from=owners.example"], BOT, True),
        (["mx; dmarc=fail", "forger; dmarc=pass"], BOT, True),
        (["mx; dmarc=pass", "relay; dmarc=fail"], BOT, False),
        (["mx; arc=pass (i=1; dmarc=fail); spf=fail; dmarc=pass"], BOT, False),
        (["mx; dmarc=fail"], LIST, False),
        (["mx.a.example; spf=fail; dkim=none; dmarc=none"], BOT, True),
        (["mx.a.example; spf=fail", "mx.b.example; dkim=pass"], BOT, True),
        (["mx.a.example; spf=fail; dkim=fail; dkim=pass"], BOT, False),
        (["mx.a.example; spf=softfail; dkim=none"], BOT, False),
        (["bimi.a.example; bimi=skipped", "dmarc.a.example; dmarc=fail", "spf.a.example; spf=pass"], BOT, True),
        (["dmarc.a.example; dmarc=none", "dkim.a.example; dkim=pass", "spf.a.example; spf=fail"], BOT, False),
        (["mx1.a.example; x-csa=none", "mx1.a.example;\n dkim=none;\n DMARC=fail"], BOT, True),
        (["mx.a.example; dmarc=fail", "mx.a.example; dmarc=pass"], BOT, True),
        (["mx.a.example; arc=none", "mx.b.example; arc=none", "mx.a.example; dmarc=fail"], BOT, False),
        (["spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=x; dkim=none", "dkim=pass header.d=x"], BOT, True),
        (["spf=pass smtp.mailfrom=x; dkim=none", "dkim=none; dmarc=fail"], BOT, False),
    ],
)
def test_only_the_providers_own_verdict_on_direct_mail_shows_a_forgery(verdicts, to, forged):
    assert read("".join(f"Authentication-Results: {v}\n" for v in verdicts) + f"To: {to}").forged == forged


def test_only_gmail_ignores_dots_and_tags():
    assert headers.mailbox("Pat.Lee+nshl@googlemail.com") == "patlee@gmail.com"
    assert headers.mailbox("pat.lee@owners.example") == "pat.lee@owners.example"


@pytest.mark.parametrize("sender", ["MAILER-DAEMON", "Mail Delivery <MAILER-DAEMON>", "postmaster@owners.example"])
def test_a_bounce_is_known_by_its_sender(sender):
    assert message.read(f"From: {sender}\n\nx".encode(), BOT, LIST).robot == "bounce"


@pytest.mark.parametrize(
    ("charset", "data", "text"),
    [("koi8-r", b"\xc4\xc1", "да"), ("utf-8", b"C\xf4t\xe9", "Côté"), ("bogus", b"C\xc3\xb4t\xc3\xa9", "Côté")],
)
def test_a_declared_charset_counts_if_it_fits(charset, data, text):
    assert read(f"Content-Type: text/plain; charset={charset}", data).full_text == text


def test_a_stray_byte_loses_no_words():
    assert read("Content-Type: text/plain; charset=utf-8", b"STATUS \x9d").full_text.startswith("STATUS")


@pytest.mark.parametrize(
    "to", ["a@x.example; b@x.example", '"Roe; Pat" <a@x.example>; b@x.example;', "Owners: a@x.example, b@x.example;"]
)
def test_recipients_may_be_separated_as_outlook_does_it(to):
    assert read(f"To: {to}").recipients == {"a@x.example", "b@x.example"}


@pytest.mark.parametrize(("subject", "words"), [("[nshl] Claim", "SIGN Ashby"), ("[nshl] Fwd: Claim", "List footer")])
def test_a_post_that_mailman_wrapped_is_unwrapped_and_a_forward_is_not(subject, words):
    post, outer = EmailMessage(), EmailMessage()
    post["From"], post["To"], post["Subject"] = "sea@owners.example", LIST, "Claim"
    post.set_content("SIGN Ashby")
    outer["From"], outer["Reply-To"], outer["Subject"] = f"Sea via NSHL <{LIST}>", post["From"], subject
    outer.add_attachment(post, disposition="inline")
    outer.add_attachment("List footer", disposition="inline")
    mail = message.read(outer.as_bytes(), BOT, LIST)
    assert (mail.sender, mail.via_list, mail.words()) == ("sea@owners.example", True, words)
