"""Gmail cuts a mail off at about 102 KB."""

from bot.mail.fitting import LEFT_OUT, LONGEST_HTML
from tests.support.league import COMMISSIONER, to
from tests.support.season import Season


def html(mail):
    return mail.get_body(("html",)).get_content()


def test_a_draft_for_30_teams_fits_and_leaves_out_its_last_lists_only_if_it_must(tmp_path):
    league = Season(tmp_path).begin(teams=30, games_each=16)
    league.play(list)
    league.mails_seen = 31  # the briefings need no second look
    whole = html(league.mailed_draft())
    assert len(whole.encode()) < LONGEST_HTML and LEFT_OUT not in whole
    league.do("NOTE " + "A long essay on the state of the league. " * 600)
    mail, last_player = league.mailed_draft(), league.show("rosters")[-1]["player"]
    assert len(html(mail).encode()) < LONGEST_HTML and f"<h2>Rosters</h2>\n{LEFT_OUT}" in html(mail).replace("\r", "")
    assert html(mail).count(LEFT_OUT) == 1 and last_player in mail.get_body(("plain",)).get_content()


def test_it_fits_even_when_hundreds_are_hurt_and_hundreds_of_games_are_overdue(tmp_path):
    league = Season(tmp_path).begin(teams=30, games_each=24)
    hurt = (f"{row['team']},{row['player']},{row['position']},{row['gp']},40\n" for row in league.show("rosters")[::6])
    league.load("rosters", "team,player,position,gp,out\n" + "".join(hurt))
    league.publish(2, 3)
    page = html(to(COMMISSIONER, league.new_mail())[-1])
    assert len(page.encode()) < LONGEST_HTML and page.count(LEFT_OUT) > 1 and page.count('class="grid"') == 30
