import pytest

import scoredle


def test_version_and_help(cli):
    assert cli("--version").out == f"scoredle {scoredle.__version__}\n"
    assert "scoredle hint crane=NNYNG" in cli("hint --help").out


def test_review(cli):
    result = cli("review slant chore sushi --hard --counts --json").json
    assert (result["answer"], result["mode"], result["puzzle"]) == ("sushi", "hard", None)
    assert result["turns"][0].items() >= {"pattern": "GNNNN", "valid": 446, "likely": 96}.items()
    assert "smush sushi swish" in cli("review slant chore sushi --counts --prior flat").out


def test_hint(cli):
    result = cli("hint slant=GNNNN chore=nynnn --strategy entropy --top 2 --json").json
    assert (result["valid"], result["likely"], result["widened"]) == (8, 3, False)
    assert [suggestion["guess"] for suggestion in result["suggestions"]] == ["sushi", "swish"]


def test_simulate_on_own_lists(cli, tmp_path):
    (tmp_path / "words.txt").write_text("batch\ncatch\nhatch\nchamp\n")
    (tmp_path / "answers.txt").write_text("batch\ncatch\nmatch\n")
    lists = ("--dictionary", tmp_path / "words.txt", "--answer-list", tmp_path / "answers.txt")
    result = cli("simulate --opener hatch --max-guesses 2 --json", *lists).json
    assert (result["games"], result["total"], result["losses"]) == (3, 8, 2)
    assert result["distribution"] == {"2": 1}
    assert "3 games" in cli("simulate", *lists).out
    assert "[M][A][T][C][H]" in cli("simulate --answer match", *lists).out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("review cat", "3 letters"),
        ("review zzzzz", "ZZZZZ is not in the word list"),
        ("review", "Give the guesses"),
        ("review crane slate --answer crane", "row 1 won"),
        ("hint crane=GGGGY", "no other place"),
        ("hint speed=NNNYN", "first E"),
        ("hint crane=GQNNN", "not a colour"),
        ("hint crane=GNNNN cloud=NNNNN", "row 1 (crane=GNNNN) and row 2"),
        ("hint --dictionary missing.txt", "missing.txt"),
        ("hint --dictionary empty.txt", "empty"),
        ("hint --words klingon", "choose nyt"),
        ("hint --strategy psychic", "entropy"),
        ("hint --top 0", "at least 1"),
        ("hint --top many", "--top"),
        ("hint --threads 0", "at least 1"),
        ("hint --max-guesses 0", "at least 1"),
        ("hint --mode easy", "normal, hard or strict"),
        ("hint --hard --mode strict", "only one"),
        ("play --daily --seed 1", "only one"),
        ("hnt", "hint"),
    ],
)
def test_bad_input_gets_one_line(cli, monkeypatch, tmp_path, line, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    status, out, err = cli(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
