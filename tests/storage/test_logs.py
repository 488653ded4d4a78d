import json
from datetime import date

import pytest

from scoredle import Archive, Calendar, StorageError

WON, LOST = "slant chore sushi", "idols brose store swore spore score"
CALENDAR = Calendar({date(2024, 11, 5): "shore"})
EXPECTED = [("2024-11-04", WON, "sushi", "won"), ("2024-11-05", LOST, "shore", "lost")]
NYTG = [
    {"date": "2024-11-03", "puzzle_id": 7, "status": "not played", "guesses": None, "board": []},
    {"date": "2024-11-04", "puzzle_id": 9, "status": "win", "guesses": 3, "board": WON.split()},
    {
        "date": "2024-11-05",
        "puzzle_id": 4,
        "status": "fail",
        "guesses": None,
        "board": LOST.split(),
    },
]


def joined(words, separator):
    return separator.join([*words.split(), *[""] * 6][:6])


@pytest.fixture
def load(tmp_path):
    def read(text, **options):
        (tmp_path / "log").write_text(text, "utf-8")
        with Archive() as archive:
            archive.import_from(tmp_path / "log", **options)
            return archive.games()

    return read


def summary(games):
    return [(str(g.day), " ".join(g.guesses), g.answers[0], g.status) for g in games]


@pytest.mark.parametrize(
    "text",
    [
        f"date,guesses,answer\n2024-11-04,{WON},sushi\n2024-11-05,{LOST},shore\n",
        f'My games\n\nWordle #;Word;Guesses\n1.234;SUSHI;"{WON.replace(" ", ", ")}"\n'
        f"1.235;SHORE;{LOST}\n",
        f"Wordle games,November\nDate,Answer,Guesses\n2024-11-04,sushi,{WON}\n"
        f"2024-11-05,shore,{LOST}\n",
        f"2024-11-04,sushi,{WON}\n2024-11-05,shore,{LOST}\n",
        f"1234\tsushi\t{joined(WON, chr(9))}\n1235\tshore\t{joined(LOST, chr(9))}\n",
        f"2024-11-04 {WON}\n2024-11-05 {LOST} shore\n",
        "Date,Answer,Score,Guess 1,Guess 2,Guess 3,Guess 4,Guess 5,Guess 6,Notes\n"
        f"11/4/2024,sushi,3,slant,chore,,,,,lucky\n11/5/2024,shore,X,{joined(LOST, ',')},tough\n",
        f"Day,Opener,Words,Solution\n4 Nov 2024,slant,{WON},sushi\n5 Nov 2024,idols,{LOST},shore\n",
        f"| date | answer | guesses |\n|---|---|---|\n| 2024-11-04 | sushi | {WON} |\n"
        f"| 2024-11-05 | shore | {LOST} |\n",
        "Date,Player,First guess,Second,Third,4th,5th,6th,Answer,Best guess,Win %,Win streak\n"
        "2024-11-04,Sally,slant,chore,sushi,N/A,N/A,N/A,sushi,tarse,100%,9\n"
        f"2024-11-05,Sally,{joined(LOST, ',')},shore,tarse,98%,0\n",
        f"No,Date played,Puzzle,Guesses,Answer,Result,Notes\n1,2025-01-01,1234,{WON},,W,a variant\n"
        f"2,2025-01-01,1235,{LOST},shore,L,\n",
        f"Date,Wordle,Puzzle time,Player guesses,Final,Answer,Skill score,Failed guesses\n"
        f"2024-11-04,3,95,{WON},sushi,sushi,85,1\n2024-11-05,7,120,{LOST},score,shore,40,6\n",
        "Date,Puzzle,Answer,Guess 1,Guess 2,Guess 3,Guess 4,Guess 5,Guess 6,\n"
        f"2024-11-04,1234,sushi,{joined(WON, ',')},lucky\n"
        f"2024-11-05,-,shore,{joined(LOST, ',')},\n",
        "date,answer,turn,guess\n"
        + "".join(f"2024-11-05,shore,{n},{LOST.split()[n - 1]}\n" for n in range(6, 0, -1))
        + "2024-11-04,sushi,3,sushi\n,sushi,2,chore\n,sushi,1,slant\n",
        "date,answer,guess\n"
        + "".join(f"2024-11-04,sushi,{word}\n" for word in WON.split())
        + "".join(f"2024-11-05,shore,{word}\n" for word in LOST.split()),
        json.dumps({"2024-11-04": WON.split(), "2024-11-05": [*LOST.split(), "shore"]}),
        json.dumps(
            {
                "games": [
                    {"puzzle": 1234, "state": {"boardState": [*WON.split(), ""]}},
                    {"puzzle": 1235, "state": {"boardState": LOST.split(), "solution": "shore"}},
                ]
            }
        ),
    ],
)
def test_logs_as_people_keep_them(load, text):
    assert summary(load(text)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([game | {"hard_mode": game["status"] == "fail"} for game in NYTG], indent=2),
        "date,puzzle_id,status,guesses,hard_mode,board\r\n2024-11-03,7,not played,,,\r\n"
        f"2024-11-04,9,win,3,false,{WON.replace(' ', ';')}\r\n"
        f"2024-11-05,4,fail,,true,{LOST.replace(' ', ';')}\r\n",
    ],
)
def test_the_export_of_nytg(load, text, caplog):
    assert summary(load(text)) == EXPECTED[:1]
    assert "the game was lost, and neither the log nor the calendar has its answer" in caplog.text
    games = load(text, calendar=CALENDAR)
    assert summary(games) == EXPECTED
    assert [game.mode for game in games] == ["normal", "hard"]


@pytest.mark.parametrize(
    "text", ["2024-11-04,guess,chore,sushi", "date,status,board\n2024-11-04,win,guess;chore;sushi"]
)
def test_a_row_that_plays_the_word_guess_is_no_header(load, text):
    assert summary(load(text)) == [("2024-11-04", "guess chore sushi", "sushi", "won")]


def test_unusable_rows_are_named_and_the_others_imported(load, caplog):
    rows = ["2024-11-01,slant zzzzz", "someday,slant", f"2024-11-04,{WON}", "2024-11-04,crane"]
    rows += ["2099-01-01,crane", f"2024-11-06,{LOST}"]
    games = load("date,guesses\n" + "\n".join(rows), mode="hard")
    assert [(str(game.day), game.mode) for game in games] == [
        ("2024-11-04", "hard"),
    ]
    for cause in ("line 2: ZZZZZ", "line 3: 'someday'", "line 5: 2024-11-04", "line 6: Puzzle"):
        assert cause in caplog.text
    assert "line 7: it uses every guess" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane\nslate\n", "dates"),
        ("date,score\n2024-11-04,3\n", "guesses"),
        ("date,guesses\n2024-11-04,zzzzz", "no row is usable"),
        ("date,opener,word,tries\n2024-11-04,slant,sushi,3", "won in 3, but has 2 words"),
        ("date,word\n2024-11-04,sushi\n2024-11-05,shore", "one word for each day"),
        (f"game,guesses\n1,{WON}\n2,{WON}", "dates"),
        (f"date,guesses,lost\n2024-11-05,{LOST},yes", "the game was lost"),
    ],
)
def test_a_file_without_games_is_refused(load, text, cause):
    with pytest.raises(StorageError, match=cause):
        load(text)


def test_a_log_that_differs_from_the_calendar_is_named(load, caplog):
    load(f"date,guesses,score\n2024-11-05,{WON},3", calendar=CALENDAR)
    assert "1 game may have the wrong day. The calendar has SHORE" in caplog.text
