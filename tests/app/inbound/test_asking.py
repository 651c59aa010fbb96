import pytest

from bot.demo.owners import COMMISSIONER, text_of
from tests.support.league import LIST, fixtures, result, roster, words

HURT, FREE = roster("SEA")[0], roster("FA")[0]
SURNAME = HURT.split()[-1]
GAME = next(game.game for game in fixtures(2, "SEA") if "POR" in (game.visitor, game.home))


def ask(league, text, subject="Question"):
    return text_of(league.write("SEA", text, subject)[0]).partition("\nYou wrote")[0]


def test_a_question_gets_the_same_answer_as_its_look_up(league):
    league.configure(replies_per_day=100).send(result())
    league.do(f"OVERRULE 1 8 {HURT}: slashed")
    league.publish(2)
    questions = {
        f"Can {SURNAME} play against Portland?": f"PLAYER {HURT} vs POR",
        f"is {HURT.lower()} hurt": f"PLAYER {HURT}",
        f"Is {FREE} still a free agent?": f"PLAYER {FREE}",
        f"Who is out of game {GAME}?": f"GAME {GAME}",
        "Who is out for Portland?": "STATUS POR",
        "Which of my players can't dress for the Portland game?": "GAME vs POR",
        "Can I see Portland's roster?": "ROSTER POR",
        "Who's hurt?": "STATUS",
        "When's the deadline?": "SCHEDULE",
        "Which goalies can I sign?": "AGENTS G",
        "Send me the free agent list please": "AGENTS",
        "Any decent goalies on the wire?": "AGENTS G",
        "When do I need to have my games in by?": "SCHEDULE",
        "Where do we stand?": "STANDINGS",
        "Who's on the Orcas?": "ROSTER VIC",
        "Could you make my lines for the next game?": "LINES",
    }
    assert {question: ask(league, question) for question in questions} == {
        question: ask(league, line) for question, line in questions.items()
    }
    assert ask(league, "Is he hurt?", subject=HURT) == ask(league, "", subject=f"Is {HURT} hurt?")
    assert league.show("claims") == []


@pytest.mark.parametrize(
    "text",
    [
        f"Why was {HURT} rated so low?",
        "Can we move the deadline to Sunday?",
        "Manager coming tonight.",
        "When is the party?",
        "Am I allowed to dress 7 D?",
        "Can you help me out?",
        "Do you like my lines?",
        f"Gimme {FREE}!",
    ],
)
def test_a_question_for_a_person_reaches_the_commissioner_as_well(league, text):
    league.write("SEA", text)
    assert text in words(league.digest())


def test_banter_beside_a_boxscore_or_on_the_list_gets_no_look_up(league):
    (ruling,) = league.send(result(text=f"Can you believe {HURT} missed that?"))[:1]
    assert "Game 1" in ruling["Subject"]
    assert league.write("SEA", f"Is {HURT} hurt?", to=LIST) == []
    assert not [item for item in league.show("inbox") if item["kind"] == "command"]


def test_the_commissioner_asks_for_his_checklist_and_the_draft(league):
    asked, typed = (league.write(COMMISSIONER, text)[0] for text in ("Who hasn't sent his games?", "STATUS"))
    assert words(asked).partition("You wrote")[0] == words(typed).partition("You wrote")[0]
    (draft,) = league.write(COMMISSIONER, "Can I see the newsletter draft?")
    assert "newsletter 2" in draft["Subject"].lower()
