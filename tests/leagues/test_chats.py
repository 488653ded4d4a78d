import io
import json
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from scoredle import ChatError, TooLargeError, league

CASES = json.loads((Path(__file__).parent.parent / "data/chats.json").read_text())["cases"]
SHARE = "Wordle 1,234 2/6\n\n🟨⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"


def counts(result):
    return {
        one.name: {"games": one.games, "won": one.won, "guesses": round((one.mean or 0) * one.won)}
        for one in result.players
    }


def read(text, **options):
    return league(io.BytesIO(text.encode()), **options)


def zipped(files):
    """Undated, as the bytes may become a test's name, on which all workers must agree."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"][:40])
def test_reference_chats_zipped_or_not_and_marked_or_not(case, tmp_path):
    for encoding in ("utf-8", "utf-8-sig"):
        (tmp_path / case["file"]).write_bytes(case["text"].encode(encoding))
        assert counts(league(tmp_path / case["file"])) == case["players"]
    extras = {"photo.jpg": b"\xff\xd8", "notes.txt": "milk", "__MACOSX/._chat.txt": b"\0\5"}
    assert counts(league(zipped({case["file"]: case["text"], **extras}))) == case["players"]


@pytest.mark.parametrize(
    "stamp",
    [
        "[2024-11-04 07:12:05] ",
        "[04-11-2024, 07.12.05] ",
        "[7:12, 4/11/2024] ",
        "[2024/11/4 上午7:12:05] ",
        "2024. 11. 4. 오전 7:12 - ",
        "4.11.2024 klo 7.12 - ",
        "2024-11-04, 7:12 a.m. - ",
        "04/11/2024 à 07:12 - ",
        "2024-11-04 07 h 12 - ",
        "[2024-11-04 09\xa0h\xa000\xa0min\xa005\xa0s] ",
        "4/11/67, 07:12 - ",
        "\u200f٤\u200f/١١\u200f/٢٠٢٤، ٧:١٢ ص - ",
        "4/11/24, 7:12 in the morning - ",
        "11/4/24, 7:12:05 AM: ",
    ],
)
def test_whatsapp_in_any_locale(stamp):
    chat = f"{stamp}\u200e~\u202fAnn: {SHARE}\n{stamp}Bob left\n"
    chat += f"{stamp}\u202a+44 20 7946\u202c: {SHARE}"
    assert sorted(counts(read(chat))) == ["+44 20 7946", "Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "player,day,score\nAnn,2024-11-04,3\nBob,2024-11-04,X\n",
        "Our league\n\nDatum;Spieler;Score\n04.11.2024;Ann;3/6\n04.11.2024;Bob;X/6*\n",
        "Ann\t1234\t3\nBob\t1234\t7\n",
        "Date,Ann,Bob\n2024-11-04,3.00E+00,X\n",
        "Date,Ann,Bob,Cy\n2024-11-04,3,X,\n",
        "Date,Ann,Bob,Average,Best score,Who won\n2024-11-04,3,X,5,3,Ann\n",
        "Date,Name,Number of guesses,Points\n2024-11-04,Ann,3,4\n,Bob,DNF,1\n,ann.,5,2\n",
        "Timestamp,Name,Puzzle,Wordle score\n2024-11-05T02:00Z,Ann,1234,3\n2024-11-04,Bob,1234,X",
        "Date,Player,Score,Wordle streak\n2024-11-04,Ann,3,95\n,Bob,X,12\n,Average,5,\n",
        "Date,Wordle,Player,Score\n2024-11-03,1233,Cy,-\n2024-11-04,,Ann,3\n2024-11-04,,Bob,X\n",
        "Average,3.5,4.5\nDate,Ann,Bob\n2024-11-04,3,X\n",
        "Wordle league,1 Nov 2024,30 Nov 2024\nDate,Ann,Bob\n2024-11-03,-,-\n2024-11-04,3,X\n",
        "Wordle,from,2024-11-01\nPlayer,Date,Score\nAnn,2024-11-04,3\nBob,2024-11-04,X\n",
        ",Ann,,Bob,\nDate,Score,Points,Score,Points\n2024-11-04,3,4,X,0\n",
        "Date,Player,Connections,Wordle\n2024-11-04,Ann,1,3\n2024-11-04,Bob,2,X\n",
        "Day,Mon,Tue\nPlayer,2024-11-04,2024-11-05\nAnn,3,\nBob,X,\n",
        "Date,Ann,Bob\n2024-11-02,-,n/a\n2024-11-03,-,—\n2024-11-04,\uff13,X\n",
        "Team,Player,1234,1235\nRed,Ann,3,\nRed,Bob,X,\n",
        "Player,2024-11-04,2024-11-05\nAnn,3,\nBob,X,\n",
        'Timestamp,Name,Result\n2024-11-05,Ann,"Wordle 1,234 3/6"\n2024-11-05,Bob,Wordle 1234 X/6',
        '[{"name": "Ann", "puzzle": 1234, "score": 3},'
        ' {"name": "Bob", "puzzle": 1234, "score": "X"}]',
        "Fecha,Quién,Intentos,Racha\n2024-11-04,Ann,3,1\n2024-11-04,Bob,X,2\n",
        "Date,Answer,Week,Ann,Bob\n2024-11-04,vinyl,1,3,X\n",
        '{"days": {"1234": {"season": 2, "results": {"Ann": {"tries": 3}, "Bob": {"tries": 7}}}}}',
        '[{"user": {"id": 1, "name": "Ann"}, "scores": {"2024-11-04": 3}},'
        ' {"user": {"id": 2, "name": "Bob"}, "scores": {"2024-11-04": "X"}}]',
        '{"Ann": {"1234": 3}, "Bob": {"1234": 7}}',
        'AuthorID,Author,Date,Content\n1,Ann,2024-11-04T07:00:00+00:00,"Wordle 1,234 3/6"\n'
        '9,Wordle,2024-11-05T07:00:00+00:00,"Here are yesterday\'s results:\nX/6: @Bob"\n',
        f"{'=' * 30}\nGuild: Us\n\n[11/4/2024 7:00 AM] Ann\nWordle 1,234 3/6\n\n"
        "[11/4/2024 7:05 AM] Bob\nWordle 1,234 X/6\n",
        '<html><div class="page_wrap"><div class="body"><div class="from_name">\nAnn\n</div>'
        '<div class="text">Wordle 1,234 3/6</div></div><div class="body"><div class="from_name">Bob'
        '</div><div class="text">hi</div></div><div class="body"><div class="text">so<br>'
        "Wordle 1,234 X/6</div></div></div>",
    ],
)
def test_tables_and_the_apps_other_forms(text):
    result = read(text)
    assert {name: one["guesses"] for name, one in counts(result).items()} == {"Ann": 3, "Bob": 0}
    assert str(result.first) == str(result.last) == "2024-11-04"


@pytest.mark.parametrize(
    ("table", "setting", "column", "named"),
    [
        (
            "Datum,Spieler,Serie,Zeilen\n04.11.2024,Ann,1,3\n",
            "score_column",
            "zeilen",
            "'Serie' or",
        ),
        ("Date,Player,Points\n2024-11-04,Ann,3\n", "score_column", "3", "'Points'"),
        ("Date,Kto,Score\n2024-11-04,Ann,3\n", "player_column", "Kto", "'Kto'"),
        (
            "Sent,Played,Name,Score\n2024-11-09,2024-11-04,Ann,3\n",
            "day_column",
            "Played",
            "'Sent' or",
        ),
    ],
)
def test_a_column_in_doubt_is_asked_for(table, setting, column, named):
    with pytest.raises(ChatError, match=named) as refusal:
        read(table)
    assert refusal.value.setting == setting
    (day,) = read(table, **{setting: column}).days
    assert (day.puzzle, day.scores) == (1234, {"Ann": 3})
    with pytest.raises(ChatError, match=named):
        read(table, **{setting: "no such column"})


def test_values_that_are_no_score_are_named(caplog):
    result = read("Name,Puzzle,Score\nAnn,1234,8\nBob,1234,No logrado\nCy,1234,3\n")
    assert (result.games, "'8' and 'No logrado'" in caplog.text) == (1, True)


@pytest.mark.parametrize("ending", ["json", "csv"])
def test_a_backup_points_to_import(cli, tmp_path, ending):
    cli("review slant chore sushi --counts --save --date 2024-01-01")
    cli("stats --export", path := tmp_path / f"games.{ending}")
    assert "give it to Import" in cli("league", path).err


def test_a_share_command_without_its_text_is_counted():
    message = {"author": {"id": "9", "isBot": True}, "timestamp": "2025-01-01", "content": ""}
    message["interaction"] = {"name": "share", "user": user("1", "Ann")}
    assert sum(read(json.dumps({"messages": [message]})).skipped.values()) == 1


def test_a_share_beats_a_typed_score_and_both_are_named():
    texts = "Wordle 1,234 1/6 😂", SHARE
    result = read("".join(f"4/11/24, 07:12 - Ann: {text}\n" for text in texts))
    assert [vars(one) for one in result.conflicts] == [
        {"name": "Ann", "puzzle": 1234, "scores": (1, 2), "counted": 2}
    ]


@pytest.mark.parametrize(
    "form",
    [
        "{0:%d/%m/%y}, 07:12 - Ann: {1}\n",
        "[{0:%m/%d/%Y}, 7:12:05 AM] Ann: {1}\n",
        "[07:12, {0:%d.%m.}] Ann: {1}\n",
        "[{0:%Y-%m-%d}, 09 h 00 min 05 s] Ann: {1}\n",
        "Ann, [{0:%d.%m.%Y} 07:12]\n{1}\n",
        "{0:%b %d, %Y}  7:12:05 AM\nAnn\n{1}\n",
    ],
)
@pytest.mark.parametrize(
    ("days_later", "games", "points"), [(-2, 1, 0), (-1, 2, 6), (6, 2, 6), (7, 2, 0), (38, 2, 0)]
)
def test_a_messages_time_counts(form, days_later, games, points):
    monday = date(2024, 11, 4)
    text = form.format(monday - timedelta(1), SHARE.replace("1,234", "1,233"))
    result = read(text + form.format(monday + timedelta(days_later), SHARE))
    assert (result.games, result.players[0].points - 6) == (games, points)


def test_what_is_skipped_is_counted():
    messages = [
        f"{SHARE}\n{SHARE.replace('1,234', '1,235')}",
        SHARE,
        "Wordle 99,999 1/6\n🟩🟩🟩🟩🟩",
        "Wordle (ES) #495 1/6\n🟩🟩🟩🟩🟩",
        "> Wordle 1,236 1/6\n> 🟩🟩🟩🟩🟩\nwow",
        "I needed 5/6 for Wordle 1,237 5/6 is poor",
    ]
    result = read("".join(f"4/11/24, 07:12 - Ann: {text}\n" for text in messages))
    assert result.games == 2
    reasons = ["posted again", "no such puzzle yet", "another game", "someone else's", "no grid"]
    assert result.skipped == dict.fromkeys(reasons, 1)


def test_talk_and_look_alikes_do_not_displace_a_share():
    messages = ["Wordle 1,234 1/6?? No way, Bob", SHARE, f"Bible {SHARE.replace('1,234', '12')}"]
    result = read("".join(f"4/11/24, 07:12 - Ann: {text}\n" for text in messages))
    assert counts(result) == {"Ann": {"games": 1, "won": 1, "guesses": 2}}


def test_an_older_chat_after_a_newer_one_is_no_other_game():
    texts = SHARE, f"Phew {SHARE.replace('1,234', '998')}"
    assert league([io.BytesIO(f"4/11/24, 07:12 - Ann: {one}".encode()) for one in texts]).games == 2


def test_a_summary_in_a_text_export_is_counted_as_skipped():
    summary = "[11/5/2024 7:00 AM] Wordle#2092\nHere are yesterday's results:\n3/6: @Ann\n"
    assert read(f"{'=' * 30}\nGuild: Us\n\n{summary}").skipped == {"a summary in a text export": 1}


def test_a_newcomer_ahead_and_a_stray_number_change_no_lead_or_streak():
    rows = [f"Ann,{day},3\nBob,{day},{4 + day % 2}" for day in range(1200, 1230)]
    result = read("\n".join(["player,puzzle,score", *rows, "Cy,1229,1", "Cy,1300,4"]))
    assert result.verdict.startswith(
        "Ann is clearly ahead of the other regulars, but Cy has too few"
    )
    assert [(one.streak, one.too_close) for one in result.players[:2]] == [(30, False)] * 2


def test_ids_outlast_names_and_aliases_join_apps(caplog):
    def post(user, puzzle):
        return {"user": user, "ts": f"{1_740_000_000 + puzzle}", "text": f"Wordle {puzzle} 3/6"}

    users = [{"id": key, "profile": {"real_name": "Alex"}} for key in "AB"]
    posts = json.dumps([post("A", 1), post("A", 2), post("B", 1)])
    slack = zipped(
        {
            "wordle/2024-11-04.json": posts,
            "users.json": json.dumps(users),
            "channels.json": '[{"id": "C"}]',
        }
    )
    chat = io.BytesIO(f"4/11/24, 07:12 - Al: {SHARE}".encode())
    result = league([slack, chat], aliases={"al": "Alex", "Nobody": "Alex"})
    assert {one.name: one.games for one in result.players} == {"Alex": 3, "Alex (2)": 1}
    assert "'Nobody'" in caplog.text


def test_a_summary_near_midnight_is_dated_by_its_streak():
    stamps = ["2025-09-10T07:00", "2025-09-11T07:00", "2025-09-11T23:30", "2025-09-13T07:00"]
    summaries = [
        {
            "author": {"id": "9", "isBot": True},
            "timestamp": stamp,
            "content": f"on a {streak} day streak! Here are yesterday's results:\n3/6: @Ann",
        }
        for streak, stamp in enumerate(stamps, 4)
    ]
    assert read(json.dumps({"messages": summaries})).players[0].best_streak == 4


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no chat export"),
        (b"date,score\n2024-11-04,3\n", "table of player"),
        (b"milk\neggs\n", "no chat export"),
        (b'{"messages": [{"text": "a secret', "damaged or cut off"),
        (b"<html><body>", "export the chat as JSON"),
        (zipped({"photo.jpg": "x"}).getvalue(), "holds no chat"),
        (zipped({"chat.txt": "x" * 999}).getvalue()[:60], "damaged or cut off"),
    ],
)
def test_what_is_no_chat_is_refused(content, cause):
    with pytest.raises(ChatError, match=cause) as refusal:
        league(io.BytesIO(content))
    assert "secret" not in str(refusal.value)


def test_a_zip_is_measured_before_it_is_read():
    with pytest.raises(TooLargeError, match="over 1 MB"):
        league(zipped({"chat.txt": bytes(2_000_000)}), max_bytes=1_000_000)


def scores(result):
    return [one.scores for one in result.days]


def user(key, name, nickname=None):
    return {"id": key, "name": name, "nickname": nickname or name}


def discord(*contents, mentions=()):
    app = {"id": "9", "name": "Wordle", "isBot": True}
    messages = [
        {
            "author": app,
            "timestamp": f"2025-09-{day:02}T08:00",
            "content": text,
            "mentions": mentions,
        }
        for day, text in enumerate(contents, 2)
    ]
    return read(json.dumps({"messages": messages}))


def test_a_nickname_may_have_an_at_sign():
    users = [user("1", "a", "Ann @work"), user("2", "b", "Ann"), user("3", "c", "Cy @ home")]
    results = "Here are yesterday's results:\n3/6: @Ann @work @Cy @ home\n4/6: @Ann @Di @ sea"
    assert scores(
        discord(results, "Nobody got yesterday's Wordle... @Ann <@3> 🌞", mentions=users)
    ) == [
        {"Ann @work": 3, "Cy @ home": 3, "Ann": 4, "Di @ sea": 4},
        {"Ann": 7, "Cy @ home": 7},
    ]


@pytest.mark.parametrize("users", [[], [user("1", "a", "Al"), user("2", "b", "Al")]])
def test_two_players_of_one_name_are_not_merged(users, caplog):
    result = discord("Here are yesterday's results:\n3/6: @Al @Cy\n4/6: @Al", mentions=users)
    assert (scores(result), result.skipped) == ([{"Cy": 3}], {"a name that two players share": 2})
    assert "Two players go by Al" in caplog.text


def test_a_name_with_two_results_a_day_is_pointed_out(caplog):
    shares = (
        SHARE.replace("1,234", day).replace("🟨", tile) for day in ("1", "2") for tile in "🟨⬛"
    )
    read("".join(f"4/11/24, 07:12 - Al: {share}\n" for share in shares))
    assert "Al posted two different results on 2 days" in caplog.text


def test_discords_csv_says_that_it_cannot_join_handles_and_nicknames(caplog):
    rows = [f'{n},{name},2024-11-04T07:00,"{SHARE}"' for n, name in enumerate(("ann", "bob.y"))]
    rows.append('9,Wordle#2092,2024-11-05T07:00,"Here are yesterday\'s results:\n2/6: @Ann @Bob"')
    assert scores(read("\n".join(["AuthorID,Author,Date,Content", *rows]))) == [
        {"ann": 2, "bob.y": 2, "Bob": 2}
    ]
    assert "nicknames in its summaries: Bob." in caplog.text


def telegram(*messages):
    usual = {"type": "message", "date": "2024-11-04", "from": "Ann", "from_id": "u1"}
    return json.dumps({"messages": [usual | one for one in messages]})


def page(*messages):
    parts = (
        f'<div class="from_name">{name}</div><div class="text">{text}</div>'
        for name, text in messages
    )
    return f'<html><div class="page_wrap">{"".join(parts)}</div>'


OTHER = "Wordle 1,234 1/6\n🟩🟩🟩🟩🟩"
IMESSAGE = "Nov 04, 2024  7:12:05 AM"


@pytest.mark.parametrize(
    "text",
    [
        telegram(
            {"text": ["wow ", {"type": "blockquote", "text": f"look\n{OTHER}"}]}, {"text": SHARE}
        ),
        telegram({"text": OTHER, "from": None, "from_id": None}, {"text": SHARE}),
        page(
            ("Ann", f"wow <blockquote>{OTHER}</blockquote>"),
            ("Deleted Account", OTHER),
            ("Ann", SHARE),
        ),
        f"{IMESSAGE}\nAnn\nLoved “{OTHER}”\n\n"
        f"    {IMESSAGE} (Read by them)\n    Ann\n    {SHARE}\n",
        f"{'=' * 30}\nGuild: Us\n\n[11/4/2024 7:00 AM] Wordle#2092\n{OTHER}\n"
        f"[11/4/2024 7:00 AM] Ann\n{SHARE}",
    ],
)
def test_a_share_that_is_not_the_senders_is_counted_as_skipped(text):
    result = read(text)
    assert (scores(result), bool(result.skipped), "posted again" in result.skipped) == (
        [{"Ann": 2}],
        True,
        False,
    )


@pytest.mark.parametrize(
    "text",
    [
        f"[04/11, 07:12] Ann: {SHARE}",
        f"[11/4, 7:12 AM] Ann: {SHARE}",
        f"[07:12, 4.11.] Ann: {SHARE}",
        f"Ann, [04.11.2024 07:12]\n{SHARE}",
        f"Ann — Yesterday at 7:12 AM\n{SHARE}\nWordle\nAPP\n — 8:00 AM\n{OTHER}",
        json.dumps({"messages": [{"senderName": "Ann", "text": SHARE, "timestamp": 1.7307e12}]}),
        '{"v": 1, "data": {"rows": [{"user": "Ann", "puzzle": 1234, "score": 2}]}}',
    ],
)
def test_copied_messages_and_other_exports(text):
    assert scores(read(text)) == [{"Ann": 2}]


def test_one_bad_byte_spoils_no_name():
    chat = f"4/11/24, 07:12 - Zoë: {SHARE}\n4/11/24, 07:13 - Bob: ".encode() + b"\xff\n"
    assert scores(league(io.BytesIO(chat))) == [{"Zoë": 2}]


def test_a_chat_in_another_encoding_is_refused_with_that_cause():
    with pytest.raises(ChatError, match="UTF-8"):
        league(io.BytesIO(f"4/11/24, 07:12 - Zoë: {SHARE}\n".encode("utf-16")))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_table_of_scores_may_be_in_any_encoding(encoding):
    table = "player,puzzle,score\nJürgen,1234,2\n".encode(encoding)
    for source in (io.BytesIO(table), zipped({"scores.csv": table})):
        assert scores(league(source)) == [{"Jürgen": 2}]


def test_attachments_are_passed_over(caplog):
    attached = {
        "a.json": '{"x": ',
        "users.json": "{}",
        "b.txt": b"\0\1\xff",
        "c.json": '[{"a": 1}]',
        "d.txt": "[1]",
    }
    assert league(zipped({**attached, "_chat.txt": f"4/11/24, 07:12 - Ann: {SHARE}"})).games == 1
    assert "Passed over a.json" in caplog.text
