from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.app.reports import game_files
from bot.demo import made_up
from bot.demo.owners import BOT, COMMISSIONER, letter, text_of
from bot.errors import OverLimit, Unreadable
from bot.formats import archive
from bot.mail import limits, message
from tests.support.league import (
    LIST,
    PLAYERS,
    SCHEDULE,
    TEAMS,
    boxscore,
    owner,
    recipients,
    result,
    roster,
    to,
    words,
)

FIXTURES = Path(__file__).parents[3] / "fixtures"
SEEDED = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))


def mails(kind):
    return pytest.mark.parametrize("path", sorted((FIXTURES / "mail" / kind).glob("*.eml")), ids=lambda path: path.stem)


def test_the_fixture_league_is_the_tests_league():
    for name, table in made_up.tables(list(TEAMS.values()), PLAYERS, SCHEDULE).items():
        assert (FIXTURES / "league" / f"{name}.csv").read_text("utf-8") == table


@mails("results")
def test_the_game_counts_with_its_export_however_it_is_mailed(league, path):
    sent = league.send(path.read_bytes())
    assert league.scores() == {"1": (1, 4)} and league.outcomes() == {"processed": 1}
    assert [recipients(mail) for mail in sent] == [{owner("SEA"), owner("VIC")}]
    assert "missing" not in words(sent[0]) and "comma" not in words(sent[0])
    assert league.show("inbox")[0]["sender"] == owner("SEA")


def test_every_way_of_mailing_one_game_counts_it_once(league):
    paths = sorted((FIXTURES / "mail" / "results").glob("*.eml"))
    sent = league.send(*(path.read_bytes() for path in paths))
    assert league.outcomes() == {"processed": 1, "duplicate": len(paths) - 1}
    assert len(to(owner("VIC"), sent)) == 1 and league.player(roster("SEA")[0])["played"] == 1


@mails("disputes")
def test_only_the_new_text_of_a_reply_acts(league, path):
    league.send(result(), path.read_bytes())
    assert (league.ruling()["status"], league.ruling()["reason"]) == ("disputed", "he was ejected")
    assert league.show("claims") == [] and league.outcomes() == {"processed": 2}


@mails("ignored")
def test_robots_banter_and_strangers_get_no_answer_and_change_nothing(league, path):
    league.send(result())
    history = league.show("history")
    assert league.send(path.read_bytes()) == []
    assert league.show("history") == history and league.show("inbox")[-1]["outcome"] == "ignored"


def test_the_bots_own_mail_is_known_when_it_comes_back(league):
    ruling = league.send(result())[0]
    assert league.send(ruling.as_bytes()) == [] and league.show("inbox")[-1]["outcome"] == "ignored"


def test_a_bounced_ruling_is_in_the_digest(league):
    league.send(result(), (FIXTURES / "mail/ignored/bounce.eml").read_bytes())
    assert f'"[NSHL] Game 1: Victoria 1 at Seattle 4" did not reach {owner("VIC")}' in words(league.digest())


def test_a_quote_with_no_marks_and_no_heading_is_cut_off(league):
    ruling = league.send(result())[0]
    answer = letter(
        owner("VIC"), "Re: game", "Kiitos!\n\nGame 1 is in: Victoria 1 at Seattle 4.\nDISPUTE and your reason."
    )
    answer["In-Reply-To"] = ruling["Message-ID"]
    league.send(answer)
    assert league.ruling()["status"] == "standing"


def test_commands_in_a_forward_never_act(league):
    outer = letter(owner("SEA"), "Fwd: claim", "Look at this.")
    outer.add_attachment(letter(owner("SEA"), "claim", f"SIGN {roster('FA')[0]}"))
    inline = letter(owner("SEA"), "Fwd: claim", f"---------- Forwarded message ---------\nSIGN {roster('FA')[0]}")
    league.send(outer, inline)
    assert league.show("claims") == []


@pytest.mark.parametrize(
    "spelling",
    [b"filename=A,B.zip", b'filename="=?utf-8?Q?A=2CB.zip?="', b"filename*0*=utf-8''A%2C; filename*1*=B.zip"],
)
def test_a_comma_is_found_however_the_name_is_spelled(league, spelling):
    raw = result().as_bytes().replace(b'filename="export.zip"', spelling)
    assert '"A,B.zip" has a comma in its name. I kept it as "A-B.zip"' in words(league.send(raw)[0])


def stored_files(league):
    with league.app() as app:
        return dict(game_files.collect(app, None))


def test_several_games_in_one_mail_each_get_their_own_export(league):
    first, second = (game.game for game in SCHEDULE[:8] if game.home == "SEA")
    assert len(league.send((FIXTURES / "mail" / "two-games.eml").read_bytes())) == 2
    exports = [name for name in stored_files(league) if name.endswith(".zip")]
    assert [(name.split("-")[2], name[-5:]) for name in exports] == [(str(first), "a.zip"), (str(second), "b.zip")]


def test_two_games_pasted_into_one_mail_both_count(league):
    first, second = (game.game for game in SCHEDULE[:8] if game.home == "SEA")
    league.write("SEA", f"Both games:\n\n{boxscore(first)}\nAnd the other:\n\n{boxscore(second)}")
    assert set(league.scores()) == {str(first), str(second)}


@pytest.mark.parametrize("name", ["../../x.txt", "C:\\Users\\me\\x.txt", "/etc/x.txt", "CON.txt", "..", "x" * 400])
def test_a_senders_file_name_is_never_a_path(league, name):
    league.send(result(files={name: boxscore()}))
    path = next(path for path in stored_files(league) if not path.endswith("notes.txt"))
    assert len(parts := path.split("/")) == 3 and parts[2] not in ("..", "CON.txt") and len(parts[2]) < 150
    assert "\\" not in path and ":" not in path


@pytest.mark.parametrize("mail", [{"text": "https://drive.google.com/file/d/x"}, {"files": {"box.pdf": b"%PDF-1.4"}}])
def test_a_link_or_a_pdf_is_held_and_the_sender_told(league, mail):
    sent = league.write("SEA", **{"text": "", **mail}, subject="Orcas at Rainiers", to=LIST)
    assert "Attach the boxscore as a plain text file" in words(sent[0]) and len(league.held()) == 1


def test_an_export_too_big_to_look_into_is_kept_as_it_is(league):
    bomb = archive.pack({"big.bin": bytes(60_000_000)})
    crowd = archive.pack({f"{number},.txt": b"x" for number in range(archive.MEMBERS + 1)})
    league.send(result(files={"box.txt": boxscore(), "bomb.zip": bomb, "crowd.zip": crowd}))
    assert {bomb, crowd} <= set(stored_files(league).values())
    assert archive.look_inside(bomb).small_files == {} and archive.look_inside(crowd).names == []


def nested(depth):
    mail = letter(owner("SEA"), "game", "x")
    for _ in range(depth):
        outer = letter(owner("SEA"), "game", "x")
        outer.add_attachment(mail)
        mail = outer
    return mail.as_bytes()


HEAD = f"From: {owner('SEA')}\nSubject: game\n".encode()
PAST_A_LIMIT = {
    "size": lambda: HEAD + b"\n" + b"x" * limits.MAIL_BYTES,
    "parts": lambda: HEAD + b'Content-Type: multipart/mixed; boundary="b"\n\n' + b"--b\n\nx\n" * 50_000,
    "nesting": lambda: nested(8),
    "containers": lambda: HEAD + b"Content-Type: message/rfc822\n\n" * 5000,
    "headers": lambda: HEAD + b"X-Long: yes\n" * 20_000 + b"\nx",
    "lines": lambda: HEAD + b"\n" * (limits.LINES + 1),
    "text": lambda: HEAD + b"\n" + b"word " * 300_000,
    "commands": lambda: HEAD + b"\n" + b"STATUS\n" * 201,
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_mail_past_a_limit_is_refused_and_the_next_is_read(league, limit):
    sent = league.send(PAST_A_LIMIT[limit](), result())
    assert "limit" in words(sent[0]) and recipients(sent[0]) == {owner("SEA")}
    assert [item["outcome"] for item in league.show("inbox")] == ["refused", "processed"]


def test_error_and_help_replies_are_capped_but_rulings_and_receipts_are_not(league):
    assert len(league.send(*(letter(owner("SEA"), "HELP") for _ in range(15)))) == 11
    assert len(league.send(result(), letter(owner("SEA"), "x", f"SIGN {roster('FA')[0]}"))) == 2
    assert owner("SEA") in words(league.digest())
    league.wait(days=1)
    assert len(league.write("SEA", "HELP")) == 1


def test_an_owners_words_stay_text_in_html_and_headers(league):
    subject = "=?utf-8?Q?x=0D=0ABcc:_spy@elsewhere.example?="
    raw = f"From: {owner('SEA')}\nSubject: {subject}\n\nDISPUTE 1 <script>alert(1)</script> {{{{ 7*7 }}}}".encode()
    league.send(result())
    notice, receipt = league.send(raw)
    assert recipients(notice) == {COMMISSIONER} and "{{ 7*7 }}" in words(notice)
    assert "&lt;script&gt;" in notice.get_body(("html",)).get_content() and receipt["Bcc"] is None


SAMPLES = [path.read_bytes() for path in sorted((FIXTURES / "mail").rglob("*.eml"))]
NOISE = st.binary(max_size=12) | st.sampled_from(
    [b"\n", b"\n\n", b"=?", b"?=", b'"', b"(", b"\xff", b"\0", b"*0*=", b";", b"charset=", b"--part\n", b"<", b"\r"]
)


@st.composite
def damaged_mail(draw):
    raw = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, min(len(raw), draw(st.sampled_from([500, 10_000])))))
        raw = raw[:at] + draw(NOISE) + raw[at + draw(st.integers(0, 30)) :]
    return raw


@settings(SEEDED, max_examples=400)
@given(damaged_mail() | st.binary())
def test_no_bytes_make_the_mail_reader_raise_anything_but_its_own_errors(raw):
    assert message.read_headers(raw, BOT, LIST).subject.isprintable()
    try:
        mail = message.read(raw, BOT, LIST)
    except (OverLimit, Unreadable) as error:
        assert str(error)
    else:
        text = mail.subject + mail.sender + mail.full_text + "".join(file.name for file in mail.files)
        assert text.encode().decode() == text, "it holds nothing that the database cannot store"


def test_damaged_mail_never_stops_the_rest_or_counts_a_wrong_score(league):
    collected = []

    @settings(SEEDED, max_examples=150)
    @given(damaged_mail())
    def collect(raw):
        collected.append(raw)

    collect()
    league.send(result(), *collected, result(2))
    assert league.scores() | {"5": (1, 4)} == dict.fromkeys("125", (1, 4)), "one sample has a sound game 5"


def test_neither_a_forwarded_ruling_nor_a_quoted_boxscore_is_a_result(league):
    ruling = league.send(result())[0]
    quoting = letter(
        owner("POR"), "nice game", "Was this the practice game?\n\n> " + boxscore(2).replace("\n", "\n> "), to=LIST
    )
    quoting["In-Reply-To"] = "<earlier@owners.example>"
    assert (
        league.send(quoting, letter(owner("VIC"), "Fwd: Game 1", f"Just my luck!\n\n{text_of(ruling)}", to=LIST)) == []
    )
    assert league.outcomes() == {"processed": 1, "ignored": 2}


def test_an_owners_capitals_or_a_reply_subject_hide_no_result(league):
    league.send(result(text="IMPORT THIS ONE FIRST"))
    league.write("SPO", f"Here it is.\n\n---------- Forwarded message ---------\n{boxscore(2)}", "Re: missing game")
    assert list(league.scores()) == ["1", "2"]


@pytest.mark.parametrize("as_table", [False, True])
def test_a_paste_is_read_from_the_html_where_the_plain_text_is_wrapped(league, as_table):
    box = boxscore().replace("Totals   ", "Totals  -")
    mail = letter(owner("SEA"), "game", "\n".join(line[at : at + 60] for line in box.splitlines() for at in (0, 60)))
    rows = (
        "".join(f"<td><p>{cell.strip()}</p></td>" for cell in line.split("  ") if cell) for line in box.splitlines()
    )
    mail.add_alternative(
        "<table><tr>" + "<tr>".join(rows) + "</table>" if as_table else f"<pre>{box}</pre>", subtype="html"
    )
    league.send(mail)
    assert league.scores() == {"1": (1, 4)}
