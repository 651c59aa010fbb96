import pytest

from bot.mail import html, message
from bot.text import decode


@pytest.mark.parametrize(
    "spelling", ["Smith, John <A>", "A <A>", "John [Leafs GM] <A>", '"<x@y.example>" <A>', "A (John)"]
)
def test_the_sender_is_found_in_a_carelessly_written_from(spelling):
    raw = f"From: {spelling.replace('A', 'sea@owners.example')}\n\nx".encode()
    assert message.read(raw, "bot@league.example", None).sender == "sea@owners.example"


@pytest.mark.parametrize(
    "body",
    [
        '<div class="gmail_quote"><blockquote>HELP</blockquote>DISPUTE as you wrote: no</div>',
        "<div>DISPUTE as you wrote: no</div>",
    ],
)
def test_words_typed_inside_gmails_quote_box_are_new(body):
    raw = f"Content-Type: text/html\n\n{body}".encode()
    assert message.read(raw, "bot@league.example", None).new_text.strip() == "DISPUTE as you wrote: no"


@pytest.mark.parametrize(
    "page",
    [
        f"<table><tr><td>{'x' * 9000}{'<br>' * 9000}</td><td>y</td></tr></table>",
        f"<div style='margin-left:9999999px'>{'x<br>' * 9000}</div>",
        "<ul><li>" * 100 + "x<br>" * 9000,
    ],
    ids=["table", "margin", "lists"],
)
def test_html_does_not_swell_on_its_way_to_text(page):
    assert len(html.to_text(page)) < len(page)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Šatan, 5€", "=-" * 300 + " Côté"])
def test_short_or_heavily_ruled_text_keeps_its_accents(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("markup", ["<b>{}</b>", "<a href='x'><span>{}</span></a>", "<font color=red>{}</font>"])
@pytest.mark.parametrize("frame", ["<pre>{}</pre>", "<div style='white-space: pre-wrap'>{}</div>"])
def test_markup_in_preformatted_text_keeps_its_columns(frame, markup):
    heading, row = "  Name      G  AC", "  Ashby     1  30"
    assert html.to_text(frame.format(f"{markup.format(heading)}\n{row}")) == f"{heading}\n{row}"


def test_control_characters_in_html_become_spaces():
    assert html.to_text("a&#1;b&nbsp;c\2d<blockquote>e&#x1F;f</blockquote>g&#65;").split() == [*"abcd>ef", "gA"]
