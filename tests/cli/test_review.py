import pytest

GRID = "Wordle 1,234 3/6*\n\n🟨🟩⬛⬛⬛\n🟨⬛⬛🟩🟨\n🟩🟩🟩🟩🟩"


def test_graded_json(cli):
    result = cli("review tarse chore sushi --hard --prior flat --json").json
    assert (result["par"], result["turns"][0]["loss"]) == (11627 / 3158, 0)
    assert result["turns"][1]["verdict"] == "illegal"
    assert "par" not in cli("review tarse sushi --counts --json").json


def test_the_table_fits_80_columns(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    out = cli("review tarse chore sushi").out
    rows = [line for line in out.splitlines() if "Verdict" in line or line.startswith("[S]")]
    assert len(rows) == 2
    assert max(map(len, rows)) <= 80
    assert "Par 3.46 guesses" not in out
    assert "Par 3.46 guesses" in cli("review tarse chore sushi --details").out


@pytest.mark.parametrize(("width", "first"), [(66, "Words"), (58, "Likely"), (50, "Skill")])
def test_a_narrow_table_gives_up_its_counts_and_keeps_its_rows(cli, monkeypatch, width, first):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = cli("review slant chore sushi --prior flat").out.splitlines()
    (heading,) = (line.split() for line in lines if "Verdict" in line)
    assert (heading[0], heading[-1]) == (first, "Better")
    assert any(line.startswith(" C (H)") and line.endswith("HIRED") for line in lines)


def test_pasting(cli, tmp_path):
    result = cli("review irate round drink --paste - --counts --json", stdin=GRID).json
    assert (result["puzzle"], result["mode"], result["turns"][0]["valid"]) == (1234, "hard", 86)
    (tmp_path / "share.txt").write_text(GRID, "utf-16")
    assert "irate" in cli("review --answer drink --paste", tmp_path / "share.txt").out
    status, _, err = cli("review --paste -", stdin="x" * 1_000_001)
    assert status == 2
    assert "1 MB" in err


def test_sharing(cli):
    assert cli("review tarse drink --share plain").out.endswith("🟩🟩🟩🟩🟩\n")
    assert "Par 3.46" in cli("review tarse drink --share plain --with-grade").out


def test_the_end_of_a_game_offers_shares_and_a_review(cli):
    out = cli("play --answer drink", stdin="tarse\ndrink\nreddit\nreview\n").out
    assert ">!DRINK!<" in out
    assert "Verdict" in out


def test_a_puzzle_number_is_read_as_shares_print_it(cli):
    result = cli("review sushi --counts --json --prior history --puzzle 1,234").json
    assert result["puzzle"] == 1234
    assert "no dates" in result["remarks"][0]
    assert "not a puzzle number" in cli("review sushi --puzzle 12,34").err
