"""A terminal asks what the page asks, and a script is told of the flag that answers it."""

from datetime import date, timedelta

import pytest

from scoredle import Archive
from scoredle.cli import questions, review, stats

TODAY = date.today()
SIX = "crane batch hatch latch match patch"


@pytest.fixture
def person(monkeypatch):
    for module in (questions, review, stats):
        monkeypatch.setattr(module, "has_person", lambda: True)


def saved():
    with Archive() as archive:
        return [((TODAY - one.day).days, one.status, one.mode) for one in archive.games()]


def test_a_script_gets_one_line_with_the_flag(cli):
    result = cli(f"review {SIX} --save --counts")
    assert (result.status, result.err) == (2, "You used every guess (see --answer)\n")
    assert saved() == []
    assert "PATCH is taken as the answer" in cli(f"review {SIX} --counts").out
    assert cli(f"review {SIX} --save --counts --answer watch").status == 0
    assert saved() == [(0, "lost", "normal")]


@pytest.mark.parametrize(
    ("typed", "games"), [("1\n", 1), ("what\n1\n", 1), ("2\n", 0), ("\n", 0), ("", 0)]
)
def test_a_person_is_asked_whether_the_last_guess_won(cli, person, typed, games):
    result = cli(f"review {SIX} --save --counts", stdin=typed)
    assert "Was PATCH the answer?\n  1  Yes, I won\n  2  No, I lost" in result.err
    assert (result.status, saved()) == (0 if games else 2, [(0, "won", "normal")] * games)
    assert "taken as the answer" not in result.out


def test_a_game_moves_to_its_day_and_replaces_another_on_request(cli, person, keep_calendar):
    cli("review crane drink --date yesterday --save --counts")
    keep_calendar({TODAY - timedelta(1): "sushi"})
    result = cli("review slant sushi --save --counts", stdin="1\n1\n")
    assert "This was yesterday's answer. Move it?" in result.err
    assert "Replace it with this one?" in result.err
    with Archive() as archive:
        assert [(one.day, one.answers) for one in archive.games()] == [
            (TODAY - timedelta(1), ("sushi",))
        ]


@pytest.mark.parametrize("words", ["crane cheer", "crane=GYNNY cheer=GGGGG"])
@pytest.mark.parametrize(("age", "day"), [(3, 3), (7, 7), (8, 0)])
def test_a_recent_answer_is_offered_its_day_before_todays_is_known(
    cli, person, keep_calendar, words, age, day
):
    keep_calendar({TODAY - timedelta(age): "cheer"})
    assert cli(f"review {words} --save --counts", stdin="1\n").status == 0
    assert saved() == [(day, "won", "normal")]


def test_a_person_confirms_a_loss_that_only_the_calendar_knows(cli, person, keep_calendar):
    keep_calendar({TODAY - timedelta(9): "watch"})
    line = f"review {SIX} --date {TODAY - timedelta(9)} --save --counts"
    assert (cli(line, stdin="2\n").status, saved()) == (2, [])
    assert (cli(line, stdin="1\n").status, saved()) == (0, [(9, "lost", "normal")])


def test_an_unfinished_game_is_not_saved(cli):
    result = cli("review slant chore --answer sushi --save --counts")
    assert (result.status, saved()) == (2, [])
    assert "Only a finished game is saved" in result.err


def test_a_person_is_asked_for_the_player_and_the_mode_of_a_log(cli, person, tmp_path):
    text = "date,guesses,player\n2024-01-01,slant swish,Ann\n2024-01-01,crane swish,Bob\n"
    (log := tmp_path / "log.csv").write_text(text)
    assert cli("stats --import", log, stdin="1\n1\n").status == 0
    with Archive() as archive:
        assert [(one.guesses[0], one.mode) for one in archive.games()] == [("slant", "hard")]


def test_strangers_join_a_group_only_on_request(cli):
    def chat(name):
        return f"1/1/24, 9:00 AM - {name}: Wordle 926 4/6\n"

    cli("league - --group us", stdin=chat("Ann"))
    refused = cli("league - --group us", stdin=chat("Bob"))
    assert (refused.status, refused.err) == (
        2,
        "Most players in these messages are not in us yet: Bob (see --yes)\n",
    )
    assert cli("league - --group us --yes --json", stdin=chat("Bob")).json["games"] == 2
