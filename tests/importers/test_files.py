"""Logs, workbooks and our own CSV, as people have them."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from scoredle import Archive, league, review

from samples import write_games

GRID = "🟨🟨⬛⬛⬛ >!CRANE!<\n⬛⬛🟩🟩🟩 >!FLOUR!<\n🟩🟩🟩🟩🟩 >!SCOUR!<"
BOARD = ["crane", "flour", "scour", "", "", ""]
OLDEST = {
    "boardState": BOARD,
    "solution": "scour",
    "gameStatus": "WIN",
    "lastPlayedTs": int(datetime(2022, 5, 18, 12).timestamp() * 1000),  # noon where the test runs
}


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def imported(cli, tmp_path, content, *flags):
    (path := tmp_path / "log").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    outcome = cli("stats --import", path, *flags)
    with Archive() as archive:
        return [(str(one.day), *one.guesses) for one in archive.games()], outcome.err


@pytest.mark.parametrize(
    "content",
    [
        "date,g1,r1,g2,r2,g3,r3\n2022-05-18,crane,ppaaa,flour,aaccc,scour,ccccc\n",
        "date,guesses\n2022-05-18,crane=YYNNN flour=NNGGG scour=GGGGG\n",
        json.dumps(OLDEST),
        json.dumps({"nyt-wordle-state": json.dumps(OLDEST)}),
        json.dumps(
            {
                "states": [
                    {"printDate": "2022-05-18", "data": {"boardState": BOARD, "status": "WIN"}}
                ]
            }
        ),
        json.dumps({"data": {"games": [{"date": "2022-05-18", "guesses": BOARD[:3]}]}}),
        json.dumps({"games": {"-Na": {"date": "2022-05-18", "guesses": BOARD[:3]}}, "v": 1}),
        json.dumps({"games": {"2022-05-18": BOARD[:3]}}),
        "Name,Date,Guesses\nWordle 333,2022-05-18,crane flour scour\n",
        "date,g1,c1,g2,c2,g3,c3\n2022-05-18,crane,11000,flour,00222,scour,22222\n",
        f"Wordle 333 3/6\n{GRID}\nnice\n\nWordle 334 1/6\n🟩🟩🟩🟩🟩\n",
        f"18/5/22, 07:12 - Ann: Wordle 333 3/6\n{GRID}\n",
        workbook(
            Log=[["My log"], ["Date", "Guesses"], [datetime(2022, 5, 18), "crane flour scour"]]
        ),
        workbook(Notes=[["hi"]], Log=[["Puzzle", "1", "2", "3"], [333.0, *BOARD[:3]]]),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else content[:20],
)
def test_a_log_in_any_form(cli, tmp_path, content):
    assert imported(cli, tmp_path, content)[0] == [("2022-05-18", *BOARD[:3])]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Name,Guesses\n2022-05-18,Ann,crane flour scour\n2022-05-19,Bob,slate glass\n",
        "Date,E-mail,Guesses\n2022-05-18,Ann,crane flour scour\n2022-05-19,Bob,slate glass\n",
        "Date,Ann,Bob\n2022-05-18,crane flour scour,audio scour\n2022-05-19,,slate glass\n",
        "Played by,Date,Guess\nAnn,2022-05-18,crane\n,,flour\n,,scour\nBob,2022-05-18,scour\n",
        json.dumps(
            {
                n: [{"date": "2022-05-18", "guesses": BOARD[at:3]}]
                for at, n in enumerate(("Ann", "Bob"))
            }
        ),
        "".join(f"18/5/22, 07:12 - {name}: Wordle 333 3/6\n{GRID}\n" for name in ("Ann", "Bob")),
    ],
)
def test_the_games_of_two_players_are_never_mixed(cli, tmp_path, content):
    for flags in ((), ("--player", "Cy")):
        games, err = imported(cli, tmp_path, content, *flags)
        assert (games, "Ann and Bob" in err, "--player" in err) == ([], True, True)
    assert imported(cli, tmp_path, content, "--player", "ann")[0] == [("2022-05-18", *BOARD[:3])]


MAY, JUNE = ({"date": day, "guesses": BOARD[:3]} for day in ("2022-05-18", "2022-06-18"))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"may": [MAY], "june": [JUNE]}),
        json.dumps({"normal": [MAY], "hard": [JUNE]}),
        json.dumps({"games": {"a": MAY, "b": JUNE}}),
        json.dumps({"friends": [{"name": name} for name in "abc"], "log": {"all": [MAY, JUNE]}}),
        "date,guesses,note\n2022-05-18,crane flour scour,ok\n2022-06-18,crane flour scour,so lucky",
        workbook(
            May=[["Date", "Guesses"], [MAY["date"], "crane flour scour"]],
            June=[["Date", "Guesses"], [JUNE["date"], "crane flour scour"]],
            Totals=[list("abcdef")] * 9,
        ),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else content[:20],
)
def test_no_part_of_a_log_is_lost(cli, tmp_path, content):
    assert [game[0] for game in imported(cli, tmp_path, content)[0]] == [MAY["date"], JUNE["date"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("date,w1,c1,w2,c2\n2022-05-18,crane,yybbb,flour,bbggg\n", "not finished"),
        ("date,guesses\n2022-05-18,crane 🟨🟨⬛⬛⬛ flour ⬛⬛🟩🟩🟩\n", "not finished"),
        ("date,guesses\n2022-03-11," + " ".join(f"{x}atch=NGGGG" for x in "bchlmp"), "was lost"),
        ("Wordle 333 2/6\n\n🟨🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\n", "does not show its words"),
    ],
)
def test_a_game_that_is_not_whole_is_left_out_with_the_cause(cli, tmp_path, content, cause):
    games, err = imported(cli, tmp_path, content)
    assert (games, cause in err) == ([], True)


SHARE = "Wordle 1,234 3/6\n"
ANN = {"id": "1", "name": "Ann"}


@pytest.mark.parametrize(
    "content",
    [
        f"Ann: {SHARE}",
        f"Ann, [04.11.2024 08:00]\n{SHARE}\nBob, [04.11.2024 08:05]\n[Forwarded from Cy]\n{SHARE}",
        f"Ann — Today at 8:15 AM\nDinner — see you at 7:30\n{SHARE}",
        json.dumps(
            {
                "messages": [
                    {
                        "timestamp": "2024-11-04T08:00:00",
                        "author": {"id": "9", "name": "Wordle", "isBot": True},
                        "interaction": {"name": "share", "user": ANN},
                        "components": [{"components": [{"content": SHARE}]}],
                    }
                ]
            }
        ),
        json.dumps({"scores": {"-Na": {"player": "Ann", "puzzle": 1234, "score": 3}}}),
        "Player,Date,Score\nAnn,2024-11-04,3-Jun\n",
        workbook(Scores=[["Puzzle", "Ann"], [1234, datetime(2024, 3, 6)]]),
    ],
    ids=lambda content: "workbook" if isinstance(content, bytes) else content[:20],
)
def test_a_score_in_any_form(content):
    (day,) = league(io.BytesIO(content.encode() if isinstance(content, str) else content)).days
    assert (day.puzzle, day.scores) == (1234, {"Ann": 3})


@pytest.mark.parametrize(
    ("name", "players"), [("rota.csv", ["Ann"]), ("wordle.csv", ["Ann", "Cy"])]
)
def test_a_table_beside_a_chat_counts_only_if_it_is_about_the_game(caplog, name, players):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_chat.txt", f"4/11/24, 07:12 - Ann: {SHARE}")
        archive.writestr(name, "Date,Cy\n2024-11-04,2\n")
    assert list(league(file).days[0].scores) == players
    assert ("Passed over rota.csv" in caplog.text) == (players == ["Ann"])


def test_a_seventh_word_is_the_answer_of_a_lost_game(cli, tmp_path):
    words = "slate catch batch hatch patch match"
    log = f"date,answer,guesses,score\n2022-03-11,WATCH,{words} watch,X\n"
    assert imported(cli, tmp_path, log)[0] == [("2022-03-11", *words.split())]


def test_a_workbook_of_scores(caplog):
    rows = [["Date", "Ann", "Bob"], [date(2024, 11, 4), 3, "X"]]
    result = league(io.BytesIO(workbook(Scores=rows, Rules=[["none"]])))
    assert (result.days[0].day, result.days[0].scores) == (date(2024, 11, 4), {"Ann": 3, "Bob": 7})
    assert "read the sheet 'Scores', not 'Rules'" in caplog.text


@pytest.mark.parametrize(("size", "cause"), [(10, "is damaged"), (60_000_000, "unpacks to over")])
def test_a_bad_workbook_is_refused(cli, tmp_path, size, cause):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/workbook.xml", bytes(size))
    assert cause in imported(cli, tmp_path, file.getvalue())[1]


@pytest.mark.parametrize(("number", "day"), [(1696, "2026-02-09"), (1901, "2026-09-02")])
def test_a_puzzles_number_settles_the_order_of_day_and_month(cli, tmp_path, number, day):
    (path := tmp_path / "used.csv").write_text(f"Word,No.,Date\nswish,#{number},2/9/26\n")
    found = cli("update --json --from", path)
    assert (found.json["latest"], found.err) == (day, "")


@pytest.mark.parametrize(
    "name", ["a;b;c;d;e;f;g;h;i;j;k;l;m;n;o;p", "a\n# b,c", "x;=1+1", "'=;'x", "a\tb"]
)
def test_a_name_survives_our_own_csv_as_text(tmp_path, name):
    with Archive() as archive, Archive(tmp_path / "other.db") as other:
        archive.record(review(["scour"], puzzle=333))
        write_games(
            path := tmp_path / "games.csv", [game := replace(archive.games()[0], prior=name)]
        )
        other.import_from(path)
        assert other.games() == [game]
    for separator in ",;":
        rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=separator)
        assert not any(cell.startswith("=") for row in rows for cell in row)
