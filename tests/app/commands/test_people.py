import pytest

from bot.app.commands.verbs import COMMISSIONERS
from bot.app.newsletter import digest, publishing
from bot.errors import Refusal
from tests.support.league import COMMISSIONER, LIST, SCHEDULE, owner, result, roster, to, words

NEW, DEPUTY = "pat@owners.example", owner("POR")
FREE = roster("FA")[0]


def team(league, code):
    return next(row for row in league.show("teams") if row["team"] == code)


def game_of(*teams):
    return next(game for game in SCHEDULE if {game.visitor, game.home} == set(teams))


def dispute(league, game, by, text="DISPUTE he never dressed"):
    return league.answer(league.send(result(game, sender=owner(by)))[0], text, by)


@pytest.fixture
def appointed(league):
    """The commissioner owns SEA. Returns the deputy's letter of appointment."""
    league.do(f"OWNER SEA {COMMISSIONER}")
    league.do(f"DEPUTY {DEPUTY}")
    return to(DEPUTY, league.new_mail())[0]


@pytest.fixture
def away(league, appointed):
    league.do("AWAY 20 October")
    return to(DEPUTY, league.new_mail())[0]


def test_a_new_owner_is_briefed_and_the_old_ones_question_is_dead(league):
    (question,) = league.write("SEA", f"RELEASE {roster('SEA')[0]}")
    league.do(f"OWNER Seattle Pat Roe <{NEW.upper()}>")
    (welcome,) = league.new_mail()
    assert (welcome["To"], "1 Victoria, Tue 1 Oct" in words(welcome)) == (NEW, True)
    assert (team(league, "SEA")["email"], team(league, "SEA")["owner"]) == (NEW, "Pat Roe")
    league.do(f"OWNER SEA ADD {owner('SEA')}")
    league.answer(question, "YES", "SEA")
    assert league.show("claims") == []


@pytest.mark.parametrize("typed", [f"{NEW}<mailto:{NEW}>", f"Pat Roe {NEW}", f"<{NEW}>.", NEW.title()])
def test_an_address_is_read_as_people_type_it(league, typed):
    league.do(f"OWNER SEA {typed}")
    assert team(league, "SEA")["email"] == NEW


def test_an_added_address_frees_the_result_that_it_sent(league):
    league.send(result(sender=NEW))
    league.do(f"OWNER SEA ADD {NEW}")
    assert (league.scores(), owner("SEA") in team(league, "SEA")["email"]) == ({"1": (1, 4)}, True)


@pytest.mark.parametrize(
    "line",
    [
        "OWNER SEA pat",
        f"OWNER SEA REMOVE {NEW}",
        f"OWNER SEA Remove {NEW}",
        f"OWNER SEA {LIST}",
        "OWNER SEA ADD",
        f"OWNER {NEW}",
        f"DEPUTY {COMMISSIONER}",
        "AWAY +3",
    ],
)
def test_a_doubtful_change_of_people_is_refused(league, line):
    with pytest.raises(Refusal):
        league.do(line)


def test_a_deputy_who_loses_his_team_loses_the_office(league, appointed):
    assert "you now have none" in league.do(f"OWNER POR {NEW}")


def test_the_deputy_decides_the_commissioners_own_game_and_he_cannot(league, appointed):
    game = game_of("SEA", "VIC")
    sent = dispute(league, game, "VIC", f"DISPUTE he never dressed. My lock code is quack4471.\nSIGN {FREE}")
    (notice,) = to(DEPUTY, sent)
    assert "quack4471" not in notice.as_string() and FREE not in words(notice)
    with pytest.raises(Refusal, match="your deputy"):
        league.do(f"UPHOLD {game.game} I say so")
    decided = league.answer(notice, "OVERRULE 2: he left early", DEPUTY)
    assert league.ruling(game.game)["length"] == 2
    assert "The deputy's reason" in words(to(owner("VIC"), decided)[0])


def test_a_game_between_the_two_is_the_commissioners(league, away):
    game = game_of("SEA", "POR")
    dispute(league, game, "POR")
    assert "You played in game" in words(league.answer(away, f"OVERRULE {game.game} 0: mine", DEPUTY)[0])
    league.do(f"UPHOLD {game.game} he dressed")


def test_other_disputes_are_his_only_while_the_commissioner_is_away(league, appointed):
    game = game_of("SPO", "VIC")
    assert not to(DEPUTY, dispute(league, game, "VIC"))
    assert "unless he is away" in words(league.answer(appointed, f"UPHOLD {game.game} fine", DEPUTY)[0])
    league.do("AWAY +3")
    league.answer(to(DEPUTY, league.new_mail())[-1], f"UPHOLD {game.game} fine", DEPUTY)
    assert league.ruling(game.game)["status"] == "upheld"


def test_he_cannot_touch_a_ruling_that_nobody_disputes(league, away):
    game = game_of("SPO", "VIC")
    league.send(result(game))
    league.answer(away, f"OVERRULE {game.game} 9: rival\nVOID {game.game} rival", DEPUTY)
    assert league.ruling(game.game)["status"] == "standing"


def test_he_settles_other_teams_held_games_and_sees_no_passed_on_mail(league, away):
    league.send(*(result(game_of("VIC", other), sender="who@else.example") for other in ("SPO", "POR")))
    league.write("SPO", "Between us, is Portland's owner cheating?")
    others, own = (item["id"] for item in league.held())
    with league.working() as app:
        digest.send_if_due(app)
    (his,) = to(DEPUTY, league.new_mail())
    assert "cheating" not in words(his) and f"ACCEPT {others}" in words(his)
    league.answer(his, f"ACCEPT {others}\nREJECT {own} no", DEPUTY)
    assert [item["id"] for item in league.held()] == [own]


def test_he_publishes_claims_that_he_has_not_seen(league, away):
    league.write("SPO", f"SIGN {FREE}")
    league.wait(days=15)
    with league.working() as app:
        publishing.mail_draft_if_due(app)
    (draft,) = to(DEPUTY, league.new_mail())
    (asked,) = league.write(DEPUTY, "PUBLISH")
    for mail in (draft, asked):
        assert "Schedule and Injuries" in words(mail) and "signs" not in words(mail)
    league.answer(draft, "PUBLISH", DEPUTY)
    assert league.player(FREE)["team"] == "SPO"


def test_his_commands_need_a_token_and_end_when_the_commissioner_is_back(league, away):
    (question,) = league.write(DEPUTY, "DEADLINE +20")
    assert "is now" in words(to(DEPUTY, league.answer(question, "YES", DEPUTY))[-1])
    league.wait(days=10)
    (draft,) = league.write(DEPUTY, "DRAFT")
    league.wait(days=10)
    (refusal,) = league.answer(draft, "PUBLISH", DEPUTY)
    assert "only while the commissioner is away" in words(refusal)


def test_he_may_do_nothing_else(league, away):
    his = {verb.name for verb in COMMISSIONERS if verb.deputy != "never"}
    assert his == {"DRAFT", "PUBLISH", "DIGEST", "DEADLINE", "UPHOLD", "OVERRULE", "VOID", "ACCEPT", "REJECT", "UNDO"}
    orders = ["SHOW claims", "EXPORTS NEW", "DOCK SEA 2 rival", "AWAY +90", f"FOR SPO SIGN {FREE}", "NOTE Hello"]
    (answer,) = league.answer(away, "\n".join(orders), DEPUTY)
    assert words(answer).count("Only the commissioner") == len(orders)


@pytest.mark.parametrize(
    "private", ["Open my file with Quack-44, it shows.", "My code is zebra9.", f"I had to sign {FREE[:-1]} over it."]
)
def test_a_dispute_gives_no_secret_away_to_the_deputy(league, appointed, private):
    league.write("VIC", "LOCK Quack-44")
    (notice,) = to(DEPUTY, dispute(league, game_of("SEA", "VIC"), "VIC", f"DISPUTE he never dressed. {private}"))
    assert "he never dressed" in words(notice)
    assert not any(secret in words(notice) for secret in ("Quack", "zebra9", FREE[:-1]))


def test_a_deputy_with_no_team_can_ask_how_things_stand(league):
    league.do(f"DEPUTY {NEW}")
    (answer,) = league.write(NEW, "STATUS")
    assert "The deadline is" in words(answer)
