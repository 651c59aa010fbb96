from bot.app.commands.verbs import VERBS
from bot.demo.owners import COMMISSIONER, text_of
from tests.support.league import result, roster, words


def attached(mail):
    return {part.get_filename(): part.get_content() for part in mail.iter_attachments() if part.get_filename()}


def test_the_commissioner_can_have_the_exports_mailed(league):
    league.send(result())
    assert list(attached(league.answer(league.mailed_draft(), "EXPORTS")[0])) == ["biweek-1.zip"]


def test_status_gives_games_who_may_dress_limits_and_claims(league):
    hurt, spent = roster("SEA")[:2]
    league.set_player(spent, gp=1)
    league.send(result())
    league.do(f"OVERRULE 1 8 {hurt}: test")
    league.publish(2)
    league.write("SEA", f"SIGN {roster('FA')[0]}")
    text = words(league.write("SEA", "", "status")[0])
    assert text.startswith("The Seattle Rainiers have 15 unplayed games.")
    assert text.count(f"Out: {hurt} (injured), {spent} (limit).") == 8 and f"claim for {roster('FA')[0]}" in text


def test_help_fits_on_a_screen_and_names_every_command_of_its_reader(league):
    for sender in ("SEA", COMMISSIONER):
        text = text_of(league.write(sender, "Help")[0]).partition("You wrote")[0]
        assert len(text.splitlines()) <= 25
        own = [verb for verb in VERBS.values() if verb.help and (verb.who == "owner" or sender == COMMISSIONER)]
        assert [verb.name for verb in own if verb.name not in text] == []


def test_help_for_one_command_is_its_row(league):
    assert league.do("HELP void") == "The command VOID game reason: has a game played again."
