from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.mail.compose import Letter, compose
from bot.mail.parts import Attachment

ANY_TEXT = st.text(st.characters(exclude_categories=["Cs"]))


def composed(to=("a@league.example",), subject="Hello", text="Hello\n", name="NSHL bot", **more):
    letter = Letter(to, subject, text, "<p>Hello</p>", **more)
    raw = compose(letter, name, "bot@league.example", "<1@league.example>", datetime(2030, 10, 1, tzinfo=UTC))
    assert raw.isascii()
    assert all(len(line) <= 998 and b"\n" not in line and b"\r" not in line for line in raw.split(b"\r\n"))
    return message_from_bytes(raw, policy=policy.default)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(ANY_TEXT)
@example("x" * 3000)
@example("From here\n.\nQuébec \n=41\n")
def test_any_text_arrives_as_it_was_written(text):
    arrived = composed(text=text).get_body(["plain"]).get_content()
    assert arrived.replace("\r", "") == text.replace("\r", "")


@pytest.mark.parametrize(
    "subject",
    ["Hi\r\nBcc: x@elsewhere.example", "=?utf-8?q?PUBLISH?=", "x" * 2000, "word " * 300, "é" * 200, "a\0b", ""],
)
def test_a_subject_stays_one_literal_line(subject):
    mail = composed(subject=subject)
    assert mail["Subject"].strip() == " ".join(subject.split())
    assert "Bcc" not in mail


def test_many_recipients_and_a_name_with_accents_fit_the_headers():
    everybody = [f"owner-number-{number}@league.example" for number in range(60)]
    mail = composed(to=everybody, name="Ligue du Québec, bot")
    assert [address.addr_spec for address in mail["To"].addresses] == everybody
    assert mail["From"].addresses[0].display_name == "Ligue du Québec, bot"


@pytest.mark.parametrize("name", ["SEA-VIC.zip", 'Québec; "A".zip'])
def test_a_file_keeps_its_name_and_bytes(name):
    content = b"PK" + bytes(range(256))
    (file,) = composed(files=[Attachment(name, content)]).iter_attachments()
    assert (file.get_filename(), file.get_content(), file.get_content_type()) == (name, content, "application/zip")


@pytest.mark.parametrize("width", [76, 900])
def test_several_files_keep_their_order_at_either_line_length(width):
    contents = [b"", b"a", b"x" * 57, bytes(range(256)) * 9]
    mail = composed(files=[Attachment("a.bin", content) for content in contents], base64_width=width)
    assert [file.get_content() for file in mail.iter_attachments()] == contents
    assert max(len(line) for file in mail.iter_attachments() for line in file.get_payload().splitlines()) == width


@pytest.mark.parametrize("length", [10, 200])
def test_a_reply_names_the_mail_that_it_answers(length):
    answered = f"<{'x' * length}@owner.example>"
    assert composed(answers=answered)["In-Reply-To"] == answered


def test_a_message_id_that_is_no_header_is_left_out():
    assert "In-Reply-To" not in composed(answers="<a@b>\r\nBcc: x@elsewhere.example")


def test_only_a_post_to_the_list_is_not_marked_as_automatic():
    assert composed()["Auto-Submitted"] == "auto-generated"
    assert "Auto-Submitted" not in composed(is_list_post=True)
