import csv
import json
import random
from datetime import date, timedelta

import pytest

from scoredle import Dictionary, Position, StorageError, rank_openers, solve
from scoredle.solver import workers
from scoredle.workbench import checkpoints

import naive
from samples import MODES, random_position

SLANT = Position(clues=["slant=GNNNN"], mode="hard")


def values(ranking):
    return [(opener.losses, opener.total, opener.guess) for opener in ranking.openers]


@pytest.mark.parametrize("mode", MODES)
def test_rankings_equal_brute_force(mode):
    for seed in range(15):
        position = random_position(seed, mode, left=1 + seed % 4)
        twin, facts = (
            naive.BruteForce(mode),
            (position.likely, position.legal, position.guesses_left),
        )
        expected = sorted((*twin.forced(guess, *facts), guess) for guess in position.legal)
        for top in (None, 1, 4):
            ranking = rank_openers(position, top=top, threads=2)
            assert ranking.proven
            assert values(ranking) == expected[:top]


def test_under_a_prior_totals_are_plain_and_means_weighted():
    position = Position(Dictionary.builtin().with_history(), ["slant=GNNNN"])
    for opener in rank_openers(position, only=["chore", "SPIRE"], threads=1).openers:
        solution = solve(position, opener.guess, threads=1)
        assert opener.mean == solution.mean < opener.total / 96 < 3


def test_a_slow_opener_gets_bounds(tmp_path):
    options = {"only": ["fuzzy"], "checkpoint": tmp_path / "run"}
    ranking = rank_openers(seconds_each=0.001, **options)
    (opener,) = ranking.openers
    assert not ranking.proven
    assert not opener.proven
    assert opener.bound_mean < opener.mean
    assert rank_openers(seconds_each=0.001, **options) == ranking
    assert len((tmp_path / "run").read_text().splitlines()) == 2


def test_a_checkpoint_resumes_from_any_cut(tmp_path, monkeypatch):
    path = tmp_path / "run"
    expected = rank_openers(SLANT, top=5, checkpoint=path)
    whole = path.read_bytes()
    for cut in random.Random(0).sample(range(whole.index(b"\n") + 1, len(whole)), 3):
        path.write_bytes(whole[:cut])
        assert rank_openers(SLANT, top=5, checkpoint=path) == expected
    monkeypatch.setattr(workers, "perform", None)
    assert values(rank_openers(SLANT, top=3, checkpoint=path)) == values(expected)[:3]


def test_a_checkpoint_for_something_else_is_refused(tmp_path):
    path = tmp_path / "run"
    rank_openers(SLANT, only=["shore"], checkpoint=path)
    before, nyt = path.read_bytes(), SLANT.dictionary
    others = {
        r"mode \(hard, not normal\)": Position(nyt, SLANT.clues),
        "prior": Position(nyt.with_history(), SLANT.clues, mode="hard"),
        "answer list": Position(Dictionary.builtin("nyt-2309"), SLANT.clues, mode="hard"),
    }
    for difference, position in others.items():
        with pytest.raises(StorageError, match=difference):
            rank_openers(position, only=["shore"], checkpoint=path)
    assert path.read_bytes() == before
    path.write_text("my notes")
    with pytest.raises(StorageError, match="not a checkpoint"):
        rank_openers(SLANT, checkpoint=path)
    assert path.read_text() == "my notes"


def test_a_checkpoint_keeps_the_day_of_its_prior(cli, keep_calendar, tmp_path):
    begun = date.today() - timedelta(400)
    keep_calendar({begun - timedelta(1): "shore", begun: "spice"})
    line = f"openers slant=GNNNN shire --prior history --json --checkpoint {tmp_path / 'run'}"
    assert cli(line, "--date", begun).json == cli(line).json
    assert "see --date" in cli(line, "--date", "today").err
    keep_calendar({begun - timedelta(2): "shire", begun - timedelta(1): "shore"})
    assert f"answers before {begun} have changed" in cli(line).err


def test_a_checkpoint_under_history_outlasts_todays_game(cli, tmp_path):
    line = f"openers slant=GNNNN shire --prior history --json --checkpoint {tmp_path / 'run'}"
    before = cli(line).json
    assert cli("review slant abbot --date today --save --counts").status == 0
    assert cli(line).json == before


def test_version_1_of_the_checkpoint_opens(tmp_path):
    position = Position(Dictionary(["ab", "cd"]))
    lists = "2 words #b09c5477abec5b32"
    rules = {"prior": "flat", "mode": "normal", "max-guesses": 6, "clues": "none"}
    lines = [
        {
            "format": "scoredle-openers",
            "version": 1,
            "for": {"dictionary": lists, "answer list": lists, **rules},
        },
        {"guess": "ab", "lower": [0, 3], "upper": [0, 3], "losses": 0, "total": 3},
        {"guess": "cd", "lower": [0, 3]},
    ]
    text = "".join(json.dumps(line) + "\n" for line in lines)
    (tmp_path / "run").write_text(text)
    assert values(rank_openers(position, top=1, checkpoint=tmp_path / "run")) == [(0, 3, "ab")]
    assert (tmp_path / "run").read_text() == text


def test_a_checkpoint_of_another_revision(tmp_path, monkeypatch, caplog):
    path = tmp_path / "run"
    expected = rank_openers(SLANT, only=["shore"], checkpoint=path)
    path.write_text(path.read_text().replace('"total":', '"total":1'))
    with monkeypatch.context() as later:
        later.setattr(checkpoints, "REVISION", checkpoints.REVISION + 1)
        assert rank_openers(SLANT, only=["shore"], checkpoint=path) == expected
    assert "got 1 value in" in caplog.text
    with pytest.raises(StorageError, match="a newer Scoredle"):
        rank_openers(SLANT, only=["shore"], checkpoint=path)


def test_the_command(cli, tmp_path):
    result = cli("openers stare=NNNNG hinge --hard --json --csv", tmp_path / "out.csv").json
    assert result["openers"][0].items() >= {"guess": "hinge", "total": 311, "proven": True}.items()
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["guess"], row["total"]) == ("hinge", "311")
    assert " 300 " in cli("openers stare=NNNNG --hard --top 2").out


@pytest.mark.slow
def test_the_published_top_five():
    ranking = rank_openers(Position(Dictionary.builtin("original")), top=5)
    assert [(opener.guess, opener.total) for opener in ranking.openers] == [
        ("salet", 7920),
        ("reast", 7923),
        ("crate", 7926),
        ("trace", 7926),
        ("slate", 7928),
    ]


def test_a_ranking_never_overwrites_its_checkpoint(cli, tmp_path):
    file = tmp_path / "run"
    assert "overwrite" in cli("openers crane --checkpoint", file, "--csv", file).err
    assert not file.exists()
