from bot.app.inbound import storing
from bot.app.newsletter import digest
from bot.demo.owners import letter
from tests.support.league import League, owner, to, words

DEPUTY = owner("POR")


def test_a_deputy_who_stands_in_during_the_entry_draft_sees_no_rivals_list(tmp_path):
    league = League(tmp_path).set_up()
    league.load("rosters", "team,player,position,gp\nFA,Cyrus Wendt,C,3\nFA,Dov Yarrow,C,3\nFA,Elio Zamora,C,3\n")
    for order in (f"DEPUTY {DEPUTY}", "AWAY +30", "PICKS OPEN 1"):
        league.do(order)
    league.new_mail()
    mails = league.write("SEA", "PICK Dov Yarrow OR Cyrus Wendt\n\nIs Yarrow as good as they say?")
    mails += league.write("SPO", "PICK Dov Yarrow OR Nobody Known")
    with league.working() as app:
        digest.send_if_due(app)
    mails += [
        *league.new_mail(),
        *league.write(DEPUTY, "DIGEST"),
        *league.write(DEPUTY, "DRAFT\nSHOW picks\nSTATUS SEA"),
    ]
    his = " ".join(map(words, to(DEPUTY, mails)))
    assert his.count("Yarrow") == his.count("Zamora") > 0  # the free-agent list has both, and nobody listed Zamora
    assert "Yarrow" in words(to(owner("SEA"), mails)[0])


def test_the_deputys_mail_counts_by_the_day_that_it_came(league):
    league.do(f"DEPUTY {DEPUTY}")
    league.do("AWAY +1")
    with league.app() as app:
        storing.store_files(app, [(letter(DEPUTY, "Hello", "DRAFT").as_bytes(), 0)], "send")
    league.wait(days=3)
    assert [mail["Subject"].split(" [ref")[0] for mail in league.send()] == ["[NSHL] Draft of newsletter 2"]
    assert "only while the commissioner is away" in words(league.write(DEPUTY, "DRAFT", "Again")[0])
