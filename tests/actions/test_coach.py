import shlex
from datetime import date
from statistics import fmean

import pytest

from scoredle import Archive, Calendar, Dictionary, coach, grade, review
from scoredle.training import game_grades

from sweeps import slow

GAMES = {
    "2024-01-30": ("slant chore sighs sushi", "sushi", "normal"),
    "2024-01-31": ("tarse store shore", "shore", "normal"),
    "2024-02-01": ("tarse shore score snore spore swore", "store", "hard"),
    "2024-02-02": ("slant sulky", "sulky", "normal"),
}


@pytest.fixture(autouse=True, params=["store", slow("smore")])
def _games(cli, tmp_path, request, monkeypatch):
    """SMORE is not in the answer list, so no book serves the game that it ends."""
    lost, _, mode = GAMES["2024-02-01"]
    monkeypatch.setitem(GAMES, "2024-02-01", (lost, request.param, mode))
    rows = (f"{day},{','.join(game)}\n" for day, game in GAMES.items())
    (tmp_path / "log.csv").write_text("date,guesses,answer,mode\n" + "".join(rows))
    assert cli("stats --import", tmp_path / "log.csv").status == 0


def test_the_sums_agree_with_the_single_reviews(cli, monkeypatch):
    report = cli("coach --prior flat --json").json
    games = [grade(review(w.split(), answer, mode=mode)) for w, answer, mode in GAMES.values()]
    assert (report["games"], report["graded"], report["mean"]) == (4, 4, (4 + 3 + 7 + 2) / 4)
    for key in ("par", "loss", "luck", "skill"):
        assert report[key] == pytest.approx(fmean(getattr(game, key) for game in games))
    assert report["mean"] == pytest.approx(report["par"] + report["loss"] - report["luck"])
    assert [(one["month"], one["mean"]) for one in report["months"]] == [
        ("2024-01", 3.5),
        ("2024-02", 4.5),
    ]
    slant = {"guess": "slant", "games": 2, "mean": 3, "loss": games[0].turns[0].loss}
    assert report["openers"][0] == slant
    weak = [t for g in games for t in g.turns if t.verdict not in ("best", "excellent", "good")]
    assert sum(habit["rows"] for habit in report["habits"]) == len(weak) > 1
    assert sum(h["loss"] for h in report["habits"]) == pytest.approx(sum(t.loss for t in weak))
    worst = max(weak, key=lambda turn: turn.loss)
    assert (report["worst"][0]["guess"], report["worst"][0]["loss"]) == (worst.guess, worst.loss)
    assert "too few" in report["remarks"][0]
    assert cli("stats --json").json["mean_loss"] == pytest.approx(report["loss"])

    monkeypatch.setattr(game_grades, "grade_within", None)  # nothing is graded twice
    assert cli("coach --prior flat --json").json == report
    command = next(
        line for line in cli("coach --prior flat").out.splitlines() if "scoredle review" in line
    )
    opened = cli("", *shlex.split(command)[1:], "--json").json
    assert opened["turns"][report["worst"][0]["row"] - 1]["loss"] == worst.loss


def test_it_goes_on_where_it_was_stopped():
    since = date(2024, 1, 31)
    assert coach(since=since, stop=lambda: True, threads=1).graded == 1
    steps = []
    report = coach(since=since, most=1, progress=steps.append)
    assert (report.games, report.graded, [step.count for step in steps]) == (3, 2, [1])


def test_a_grade_holds_for_one_game_and_one_prior():
    since = date(2024, 2, 2)
    flat = coach(since=since)
    few = Dictionary.builtin().with_prior({"sulky": 3, "sushi": 1})
    assert coach(None, few, since=since).par == 1.25 != flat.par
    with Archive() as archive:
        archive.delete("2024-02-02")
        archive.record(review(["slant", "sushi"], puzzle=958))
        assert coach(archive, most=0).graded == 0


@pytest.mark.parametrize("change", ["guess list", "used word", "corrected calendar"])
def test_a_kept_grade_is_not_served_under_other_settings(change, monkeypatch):
    day, history = date(2024, 2, 2), Dictionary.builtin().with_history()
    before = history.with_history(calendar=Calendar({date(2024, 1, 5): "sushi"}))
    after = {
        "guess list": before.with_guess_list([]),
        "used word": before.with_history(["smush"]),
        "corrected calendar": history.with_history(calendar=Calendar({date(2024, 1, 5): "smush"})),
    }[change]
    longer = Calendar({date(2024, 1, 5): "sushi", day: "sulky", date(2024, 3, 1): "smush"})
    monkeypatch.setattr(game_grades, "budget_for", lambda position: 1)
    assert coach(None, before, since=day).graded == 1
    assert coach(None, history.with_history(calendar=longer), since=day, most=0).graded == 1
    assert coach(None, after, since=day, most=0).graded == 0


def test_saving_under_other_rules_drops_the_old_grade(cli):
    def loss_after(options):
        assert cli(f"review slant sulky --save --puzzle 958 {options}").status == 0
        return cli("stats --json").json["mean_loss"]

    assert loss_after("") == loss_after("--counts") > 0
    assert loss_after("--hard --counts") is None


def test_a_game_is_deleted_by_its_day_or_id(cli):
    assert "slant sulky" in cli("stats --delete 2024-02-02").err
    assert cli("stats --delete 2024-02-02").status == 2
    with Archive() as archive:
        first = archive.games()[0].id
    figures = cli(f"stats --json --delete {first}").json
    assert (figures["played"], figures["mean"]) == (2, 3)


def test_games_on_other_lists_are_kept_apart(cli):
    cli("play --words english --length 4 --answer word", stdin="work\nword\n")
    _, out, err = cli("coach --json --since 2024-02-02")
    assert ('"work"' in out, "Left out 1 game on other word lists" in err) == (False, True)
    assert cli("coach --json --since 2024-02-03").json["openers"][0]["guess"] == "work"
