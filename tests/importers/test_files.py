"""Logs, workbooks and our own CSV, as people have them."""

import csv
import io
import json
import struct
import tracemalloc
import zipfile
import zlib
from dataclasses import replace
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from scoredle import Archive, ScoredleError, league, review
from scoredle.files import check_writable, workbooks
from scoredle.files.text import read_text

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


SHEET, CELL = "xl/worksheets/sheet2.xml", b'<c r="A1"><v>1</v></c>'


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def with_rows(rows, copies=1, prologue=b"", text=b""):
    """A workbook whose sheet has these rows as XML, and is listed so many times."""
    parts = parts_of(workbook(Log=[["word"]]))
    space = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    sheet = (
        b'%s<worksheet %s><dimension ref="A1:ZZZ2000000000"/><sheetData>%s</sheetData></worksheet>'
    )
    parts[SHEET] = sheet % (prologue, space, rows)
    parts["xl/sharedStrings.xml"] = b"<sst %s><si><t>%s</t></si></sst>" % (space, text)
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    strings = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/></Types>' % kind
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", strings)
    more = b"".join(b'<sheet name="s%d" sheetId="9" r:id="rId2"/>' % n for n in range(1, copies))
    relations = (
        b'<sheets xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">'
    )
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<sheets>", relations + more)
    return zipped(parts)


def refused_in_little_memory(read, data, cause):
    tracemalloc.start()
    try:
        with pytest.raises(ScoredleError, match=cause):
            read(io.BytesIO(data))
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_workbook_may_have_gaps_and_state_a_vast_size():
    rows = b'<row r="1">%s</row><row r="4"><c r="B4" t="s"><v>0</v></c><c r="XFD4"/></row>' % CELL
    text = read_text(io.BytesIO(with_rows(rows + b'<row r="9999"/>', copies=2, text=b"crane")))
    assert text.rstrip() == "1\n\n\n\tcrane"


@pytest.mark.parametrize(
    "harm",
    [
        {"rows": b'<row r="2000000000">%s</row>' % CELL},
        {"rows": b'<row r="50000">%s</row>' % CELL, "copies": 3},
        {"rows": b'<row><c r="ZZZ1"/></row>' * 100},
        {"rows": b"<row><c><v>%s</v></c></row>" % (b"9" * 5000)},
        {"rows": b"<row>%s</row>" % (b'<c t="s"><v>0</v></c>' * 200), "text": b"a" * 500_000},
        {"rows": b" " * 500_000, "copies": 50},
        {"rows": b"<row>&a;</row>", "prologue": b'<!DOCTYPE a [<!ENTITY a "a">]>'},
    ],
    ids="row rows columns digits text sheets entities".split(),
)
def test_a_small_workbook_cannot_stand_for_a_vast_one(harm):
    refused_in_little_memory(
        lambda file: read_text(file, limit=1_000_000), with_rows(**harm), "or too large"
    )


def test_a_name_that_is_too_long_for_a_file_is_refused(tmp_path):
    with pytest.raises(ScoredleError, match="Cannot write"):
        check_writable(tmp_path / ("9" * 5000), ScoredleError)


def test_an_export_with_a_vast_number_is_refused_in_plain_words(cli, tmp_path):
    export = '{"format": "scoredle-games", "version": %s, "games": [], "drills": [1]}'
    assert "number in it is too long" in imported(cli, tmp_path, export % ("9" * 5000))[1]


def test_no_row_is_read_past_the_last_that_a_sheet_can_have(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_ROW", 100)
    assert read_text(io.BytesIO(with_rows(b'<row r="100">%s</row>' % CELL))).strip() == "1"
    with pytest.raises(ScoredleError, match="or too large"):
        read_text(io.BytesIO(with_rows(b'<row r="101">%s</row>' % CELL)))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.parametrize("is_workbook", [False, True])
def test_a_zip_cannot_hide_its_size(method, is_workbook):
    parts = parts_of(workbook(Log=[["a"]])) if is_workbook else {"a.csv": b"Date,Ann\n2024-11-04,2"}
    name, shown = parts.popitem()
    data = bytearray(zipped(parts | {name: shown + b" " * 12_000_000}, method))
    entry = data.rindex(b"PK\1\2")
    struct.pack_into("<I", data, entry + 16, zlib.crc32(shown))
    struct.pack_into("<I", data, entry + 24, len(shown))
    refused_in_little_memory(league, data, "damaged|Bad CRC|Deflate")


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_an_unusual_zip_is_refused_with_the_cause_even_if_it_is_damaged(method):
    data = zipped({"a.txt": f"Ann: {SHARE}"}, method)
    for given in (data, data[:40] + b"\xff" * 9 + data[49:]):
        with pytest.raises(ScoredleError, match="Deflate"):
            league(io.BytesIO(given))


def test_files_in_a_zip_can_neither_overlap_nor_be_packed_twice_over():
    data = bytearray(zipped({"a.txt": f"Ann: {SHARE}" * 9, "b.txt": ""}))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 20, 100)
    refused_in_little_memory(league, data, "overlap")
    refused_in_little_memory(league, zipped({"a.xlsx": with_rows(b" " * 20_000_000)}), "unpacks to")
    scores = workbook(Scores=[["Puzzle", "Ann"], [1234, 3]])
    assert league(io.BytesIO(zipped({"a.xlsx": scores}))).days[0].scores == {"Ann": 3}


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
