"""What exactly a yes carries out, where the bot has worded the command itself."""

import pytest

from bot.demo.owners import letter
from tests.support.league import owner, words
from tests.support.scenes import named

UNSAID = "The commissioner's decision"
MOVES = [
    ("fresh", "My first choice is Haldinen. If he's gone I'll take Brambury.", "SIGN <FREE> OR Hugo Brambury"),
    ("fresh", "sign torquet, or haldinen if somebody beats me to him", "SIGN Kip Torquet OR <FREE>"),
    ("fresh", "I want Haldinen, otherwise Lundgren", "SIGN <FREE> OR <OTHER>"),
    ("fresh", "put stenvik on waivers", "RELEASE <SECOND>"),
    ("fresh", "swap Stenvik for Haldinen", "RELEASE <SECOND>|SIGN <FREE>"),
    ("fresh", "Change my claim from Pellette to Haldinen", "CANCEL <CLAIMED>|SIGN <FREE>"),
    ("receipt", "Sorry, I meant Haldinen, not Pellette.", "CANCEL <CLAIMED>|SIGN <FREE>"),
    ("receipt", "If I don't get him, give me Haldinen", "SIGN <CLAIMED> OR <FREE>"),
]
DECISIONS = [
    ("draft", "spokane forfeits game 3, they never showed up", "FORFEIT 3 SPO they never showed up"),
    ("draft", "Give Seattle the win in game 3 by forfeit", f"FORFEIT 3 SPO {UNSAID}"),
    ("draft", "Forfeit game 3 to Seattle", f"FORFEIT 3 SPO {UNSAID}"),
    ("draft", "Spokane forfeits game 3 and Seattle gets the two points", f"FORFEIT 3 SPO {UNSAID}"),
    ("draft", "Spokane forfeits games 3 and 6: no show", "FORFEIT 3 SPO no show|FORFEIT 6 SPO no show"),
    ("draft", "Stenvik gets a 3 game suspension for the brawl", "SUSPEND <SECOND> 3 for the brawl"),
    ("draft", "Ban Norette and Stenvik one game each", f"SUSPEND <STAR> 1 {UNSAID}|SUSPEND <SECOND> 1 {UNSAID}"),
    ("draft", "take 2 points off Seattle for the illegal lineup", "DOCK SEA 2 for the illegal lineup"),
    ("draft", "Throw out game 1, wrong rosters", "VOID game 1 wrong rosters"),
    ("draft", "Strike Seattle's claim for Pellette", "UNDO 1"),
    ("draft", "Push the deadline back 3 days", "DEADLINE +3"),
    ("draft", "Let's give everybody another week", "DEADLINE +7"),
    ("draft", "New deadline is Sunday", "DEADLINE 2030-10-20"),
    ("digest", "extend the deadline to October 20", "DEADLINE October 20"),
    ("digest", "Let Portland know that he has until the 20th.", "TELL POR he has until the 20th."),
    ("dispute", "Dispute denied, the dice are the dice", "UPHOLD game 2 Dispute denied, the dice are the dice"),
    ("dispute", "Three games is harsh, make it one", "OVERRULE game 2 1: Three games is harsh, make it one"),
    ("dispute", "Change it from 3 games to 1", "OVERRULE game 2 1: Change it from 3 games to 1"),
    ("dispute", "No injury.", "OVERRULE game 2 0: No injury."),
    ("commissioner", "Portland beat Victoria 5-2 in game 4", "RESULT 4 2-5"),
    ("commissioner", "Game 4 was Portland 2 Victoria 3", "RESULT 4 3-2"),
    ("commissioner", "Victoria lost game 4 to Portland 3-2 in overtime", "RESULT 4 2-3 OT"),
    ("commissioner", "Spokane has a new owner, his address is pat@owners.example", "OWNER SPO pat@owners.example"),
]


@pytest.mark.parametrize(("scene", "text", "lines"), MOVES + DECISIONS)
def test_nothing_is_done_until_he_says_yes(scenes, app, scene, text, lines):
    assert scenes.play(app, scenes.mail(scene, text)).done == []
    assert scenes.play(app, scenes.mail(scene, text), "yes").done == named(lines).split("|")


@pytest.mark.parametrize("text", [text for scene, text, _ in DECISIONS if scene != "dispute"])
def test_an_owner_makes_no_decision(scenes, app, text):
    outcome = scenes.play(app, scenes.mail("fresh", text))
    assert outcome.summary == "told" and outcome.notices


def test_the_first_half_of_a_sentence_that_publishes_is_accounted_for(scenes, app):
    (answer,) = scenes.play(app, scenes.mail("draft", "Wish everyone happy holidays from me, then publish")).answers
    assert "I did not act on this: > Wish everyone happy holidays from me" in words(answer)


@pytest.mark.parametrize(("sender", "summary"), [("Robert Roe", "SIGN"), ("Pat Roe", "?SIGN")])
def test_only_the_senders_own_name_starts_a_signature(scenes, app, sender, summary):
    mail = letter(f"{sender} <{owner('SEA')}>", "Hello", named("SIGN <FREE>\n\nRob\nRoe Plumbing Ltd\n555-0134"))
    assert scenes.play(app, mail).summary == summary


def test_a_players_card_tells_of_a_claim_and_a_fresh_injury_only_to_those_who_know(scenes, app):
    def card(team, name):
        return words(scenes.play(app, letter(owner(team), "Hello", named(f"PLAYER {name}"))).answers[0])

    hurt = scenes.league.ruling(1)["player"]
    assert "hurt in game 1, and misses 3 games" in card("SEA", hurt) and "hurt" not in card("POR", hurt)
    assert "Your claim" in card("SEA", "<CLAIMED>") and "Your claim" not in card("POR", "<CLAIMED>")
