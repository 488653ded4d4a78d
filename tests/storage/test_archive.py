import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from datetime import date, timedelta

import pytest

from scoredle import (
    Archive,
    Dictionary,
    Scoredle,
    StorageError,
    coach,
    daily_answer,
    load_dictionary,
    review,
)
from scoredle.storage import database
from scoredle.storage.autosave import Autosave
from scoredle.words.puzzle_numbers import puzzle_number

SPRING = date(2026, 3, 6)  # the clocks change two days later, in North America


@pytest.fixture
def archive():
    with Archive() as archive:
        yield archive


def record(archive, day, won=True, **options):
    game = review(["crane"], "crane" if won else "slate", max_guesses=1, puzzle=puzzle_number(day))
    return archive.record(game, **options)


@pytest.mark.parametrize(
    ("days", "today", "streaks"),
    [
        ("WWWW", 3, (4, 4)),
        ("WWWW", 4, (4, 4)),
        ("WWWW", 5, (0, 4)),
        ("WWW-W", 4, (1, 3)),
        ("WWLW", 3, (1, 2)),
        ("WWL", 2, (0, 2)),
    ],
)
def test_streaks(archive, days, today, streaks):
    for offset, result in reversed(list(enumerate(days))):
        if result != "-":
            record(archive, SPRING + timedelta(offset), result == "W")
    found = archive.statistics(today=SPRING + timedelta(today))
    assert (found.streak, found.best_streak) == streaks
    assert (found.played, found.won) == (len(days.replace("-", "")), days.count("W"))


def test_a_puzzle_counts_once(archive):
    assert [record(archive, SPRING), record(archive, SPRING), record(archive, SPRING, False)] == [
        True,
        True,
        False,
    ]
    assert (archive.statistics().played, archive.statistics().won) == (1, 1)
    assert record(archive, SPRING, False, overwrite=True)
    assert (archive.statistics().played, archive.statistics().won) == (1, 0)


def test_the_daily_game_resumes_and_counts_once(cli):
    answer = daily_answer(Dictionary.builtin())
    cli("play --daily", stdin="tarse\n")
    assert "You won in 2 guesses" in cli("play --daily", stdin=f"{answer}\n").out
    assert "You won in 2 guesses" in cli("play --daily").out
    found = cli("stats --json").json
    assert (found["played"], found["streak"], found["distribution"]) == (1, 1, {"2": 1})


def test_a_saved_review_counts_as_used_and_keeps_its_grade(cli):
    weights = Dictionary.builtin().with_history().prior.weights
    word = max(weights, key=weights.get)
    saved = cli(f"review tarse {word} --save --date 2026-01-02 --json").json
    figures = {key: saved[key] for key in ("loss", "luck", "skill", "luck_score")}
    assert cli("stats --json").json["months"] == [{"month": "2026-01", "games": 1} | figures]
    with Archive() as archive:
        assert coach(archive, load_dictionary(prior="common"), most=0).graded == 1
    assert "2026-01" in cli("stats").out
    assert "and 1 more" in cli("words --prior history").out
    assert cli("review crane --save --counts --json").json["puzzle"] == puzzle_number(date.today())


def test_a_kill_loses_no_move(spawn, cli):
    process = spawn("play --answer sushi", PYTHONUNBUFFERED=1)
    print("slant", file=process.stdin, flush=True)
    while "446" not in (line := process.stdout.readline()):
        assert line
    process.kill()
    assert "You won in 2 guesses" in cli("play --resume", stdin="sushi\n").out


def test_two_processes_at_once_lose_no_move(spawn):
    words = [word for word in ("aahed", "aalii") for _ in range(15)]
    players = [spawn("play --daily --max-guesses 40") for _ in range(2)]
    for player, word in zip(players, ("aahed", "aalii"), strict=True):
        print(f"{word}\n" * 15, file=player.stdin, flush=True)
    assert [player.communicate()[1] for player in players] == ["", ""]
    with Archive() as archive:
        (game,) = archive.games()
    assert sorted(game.guesses) == words


@pytest.mark.parametrize("fault", ["garbage", "truncated", "newer", "foreign"])
def test_a_bad_file_is_named_and_left_alone(cli, fault):
    cli("play --answer crane", stdin="crane\n")
    path = database.default_path()
    if fault in ("garbage", "truncated"):
        path.write_bytes(b"no database " * 99 if fault == "garbage" else path.read_bytes()[:5000])
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(
                f"PRAGMA {'user_version' if fault == 'newer' else 'application_id'} = 99"
            )
    before = path.read_bytes()
    status, _, err = cli("stats")
    assert status == 2
    assert str(path) in err
    status, out, err = cli("play --answer crane", stdin="slate\ncrane\n")
    assert (status, err.count("\n"), path.read_bytes()) == (0, 1, before)
    assert "You won" in out


def test_play_goes_on_without_a_folder(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SCOREDLE_HOME", str(tmp_path / "file" / "home"))
    _, out, err = cli("play --answer crane", stdin="slate\ncrane\n")
    assert "You won" in out
    assert err.count("not being saved") == 1


def test_a_migration_is_all_or_nothing(archive, monkeypatch):
    record(archive, SPRING)
    first = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", (*first, ("DELETE FROM games", "NONSENSE")))
    with pytest.raises(StorageError):
        Archive()
    monkeypatch.setattr(database, "MIGRATIONS", (*first, ("ALTER TABLE games ADD COLUMN more",)))
    with Archive() as migrated:
        assert migrated.statistics().played == 1


@pytest.mark.parametrize("ending", ["csv", "json"])
def test_exports_read_back(archive, tmp_path, ending):
    own = Dictionary(["größe", "käfig"], name='=SUM(1,"2")')
    archive.record(review(["größe", "käfig"], None, own, puzzle=5))
    record(archive, SPRING, won=False)
    path = tmp_path / f"games.{ending}"
    assert archive.export_to(path) == 2
    assert ending == "json" or "'=SUM" in path.read_text("utf-8")
    with Archive(tmp_path / "other.db") as other:
        assert [other.import_from(path), other.import_from(path)] == [(2, 0), (0, 2)]
        assert other.games() == archive.games()


VERSION_1 = """\
version;id;day;kind;variant;words;length;mode;max_guesses;prior;answers;guesses;status;loss;luck
1;a;2026-01-02;nyt;classic;nyt;5;hard;6;flat;sushi;slant sushi;won;0,25;-1,5
1;b;2026-01-03;daily;classic;nyt;5;normal;6;flat;crane;slant;playing;;
"""


def test_version_1_of_the_export_opens(archive, tmp_path):
    (tmp_path / "games.csv").write_text(VERSION_1)
    assert archive.import_from(tmp_path / "games.csv") == (2, 0)
    assert archive.statistics().mean_luck == -1.5


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: f"sep=;\nMy games;;\n{text};;;\nTotal;;;;;;;;;;;;;0,25;-1,5\n",
        lambda text: text.replace("1;", "1.0;").replace(";5;", ";5,00;").replace("max_g", "Max G"),
        lambda text: text.replace("nyt;classic", "NYT;Classic").replace("sushi", "SUSHI"),
        lambda text: text.replace("2026-01-02", "46024").replace("2026-01-03", "3-Jan-26"),
        lambda text: "\n".join('"' + line.replace(";", '"\t"') + '"' for line in text.splitlines()),
    ],
)
def test_an_export_that_a_spreadsheet_saved_again(archive, tmp_path, resave):
    (tmp_path / "clean.csv").write_text(VERSION_1)
    (tmp_path / "again.csv").write_text(resave(VERSION_1), "utf-16")
    archive.import_from(tmp_path / "again.csv")
    with Archive(tmp_path / "other.db") as other:
        other.import_from(tmp_path / "clean.csv")
        assert archive.games() == other.games()


def test_a_lone_surrogate_is_refused(archive, tmp_path):
    record(archive, SPRING)
    archive.export_to(path := tmp_path / "games.json")
    path.write_text(path.read_text().replace('"flat"', '"\\ud800"'))
    with pytest.raises(StorageError, match="prior"):
        archive.import_from(path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2026-01-03", "soon", "line 3: day"),
        (";playing", ";won", "line 3: these guesses"),
        ("1;b", "2;b", "upgrade"),
        ("0,25", "1e308", "line 2: loss"),
        ("version", "edition", "not an export"),
    ],
)
def test_a_faulty_import_changes_nothing(archive, tmp_path, old, new, cause):
    (tmp_path / "games.csv").write_text(VERSION_1.replace(old, new))
    with pytest.raises(StorageError, match=cause):
        archive.import_from(tmp_path / "games.csv")
    assert archive.games() == []


def test_saving_catches_up_after_a_passing_failure(monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0)
    nyt = Dictionary.builtin()
    with Autosave() as autosave:
        first, other = (autosave.start(Scoredle("sushi", nyt), False) for _ in range(2))
        first = autosave.play(first, "slant", nyt)
        with closing(sqlite3.connect(database.default_path(), isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            autosave.play(first, "chore", nyt)
            assert autosave.load(first.id).guesses == ("slant", "chore")
            assert autosave.load(other.id) == other
        autosave.play(other, "crane", nyt)
    with Archive() as archive:
        assert {game.guesses for game in archive.games()} == {("slant", "chore"), ("crane",)}


def test_a_daily_game_takes_the_mode_of_its_first_guess():
    nyt = Dictionary.builtin()
    with Autosave() as autosave:
        hard = autosave.start(Scoredle("sushi", nyt, mode="hard"), True)
        autosave.start(Scoredle("sushi", nyt), True)
        assert autosave.play(hard, "slant", nyt).mode == "hard"


def test_another_list_of_the_same_name_does_not_give_the_answer_away(cli, tmp_path):
    for words in ("crane\nslate", "sushi\ndrink"):
        (tmp_path / "words.txt").write_text(words)
        result = cli("play --daily --dictionary", tmp_path / "words.txt", stdin="crane\n")
    assert (result.status, result.err) == (
        2,
        "This game was begun with another word list named words.txt\n",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("review planet --words english --length 6 --counts --save", "5 letters"),
        (f"review crane --counts --save --max-guesses {10**18}", "at most 1,000,000"),
        ("play --resume --seed 1", "--resume"),
    ],
)
def test_what_cannot_be_saved_is_refused(cli, line, cause):
    assert cause in cli(line).err
    assert cli("stats --json").json["played"] == 0


def test_closing_waits_for_the_transaction_of_another_thread(tmp_path):
    with closing(database.Database(tmp_path / "games.db")) as file, ThreadPoolExecutor() as pool:
        with file.transaction(write=True) as connection:
            wait([closed := pool.submit(file.close)], timeout=0.1)
            connection.execute("INSERT INTO links VALUES ('ann', 'code', 0)")
        closed.result()
        with file.transaction(write=False) as connection:
            assert connection.execute("SELECT player FROM links").fetchone()[0] == "ann"
