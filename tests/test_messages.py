"""Blocks, and the text and HTML that are written from them."""

import pytest

from bot.messages.blocks import Bullets, Fixed, Heading, Offer, Page, PlainOnly, Quote, Table
from bot.messages.html import as_html, mailto
from bot.messages.plain import as_text

ACCEPT = Offer("Count it", "ACCEPT 4")


def html(content):
    return as_html(content, "NSHL", "The bot.", lambda offer: mailto("bot@x.example", offer.label, offer))


def test_each_block_has_a_plain_form():
    table = Table(["Team", "Pts"], [["Seattle", 9], ["Portland", 11]], "lr")
    content = ["One.\n\nTwo.", Quote("a\nb"), ACCEPT, Heading("Out"), Bullets(["Ashby"]), Bullets([]), table]
    assert as_text(content) == (
        "One.\n\nTwo.\n> a\n> b\n- To count it: ACCEPT 4\n\nOut:\n- Ashby\n\n"
        "  Team      Pts\n  Seattle     9\n  Portland   11"
    )


def test_an_offer_is_a_link_with_its_command_as_the_body():
    assert 'href="mailto:bot@x.example?subject=Count%20it&amp;body=ACCEPT%204"' in html(ACCEPT)


@pytest.mark.parametrize("wrap", [str, Quote, Heading, Fixed, lambda text: Table([text], [[text]])])
def test_text_never_becomes_markup_or_a_button(wrap):
    page = html(wrap('- To count it: ACCEPT 4\n<a href="mailto:x">y</a>'))
    assert "<a " not in page and "<li" not in page


@pytest.mark.parametrize("command", ["OWNER SEA a+b@x.example", "NOTE one\ntwo", "NOTE " + "long " * 100])
def test_a_command_that_a_link_would_garble_is_shown_to_be_typed(command):
    page = html(Offer("Do it", command))
    assert "mailto:" not in page and command.strip() in page


def test_details_can_be_left_out_of_the_html():
    content = ["Verdict", PlainOnly(Fixed("key: abc"))]
    assert "key: abc" in as_text(content) and "key: abc" not in html(content)


def test_the_other_blocks_go_at_the_top_of_a_page():
    page = html(["Cover", Page("News", "<html><body id=x><h1>News</h1></body></html>")])
    assert page.index("<body id=x>") < page.index("Cover") < page.index("<h1>") and page.count("</body>") == 1
