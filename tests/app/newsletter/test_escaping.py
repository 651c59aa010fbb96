import re

from bot.demo.owners import COMMISSIONER
from tests.support.league import result

MARKUP = "[click](https://elsewhere.example) <img src=x> *now*"


def test_a_persons_words_stay_text_in_the_newsletters_markdown_and_html(league):
    league.send(result())
    league.publish(2)
    league.answer(league.mailed_draft(), f"OVERRULE 1 1: {MARKUP}", COMMISSIONER)
    assert r"\[click\](https://elsewhere.example) \<img src=x\> \*now\*" in league.draft("markdown")
    assert "&lt;img src=x&gt;" in league.draft("html")
    assert re.search(r"\w \[\d+\+0\]", league.draft("markdown"))
