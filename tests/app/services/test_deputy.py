from bot.app.newsletter import digest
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
