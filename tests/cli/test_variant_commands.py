import pytest

QUORDLE = "--answer drink,sushi,fuzzy,apple"


def test_several_boards_are_played_saved_and_counted_apart(cli, tmp_path):
    first = cli(f"play {QUORDLE}", stdin="slant\ndrink\n/words\n/nudge\n/quit\n")
    assert "Find 4 5-letter words in 9 guesses" in first.out
    assert "[S] L  A  N  T  446/96" in first.out
    assert "You won in 5 guesses" in cli("play --resume", stdin="sushi\nfuzzy\napple\n").out
    lost = cli("play --answer drink,sushi --max-guesses 1", stdin="drink\n")
    assert "Not found: SUSHI." in lost.out
    assert "--boards 4" in cli("stats").out

    def played():
        options = ("", "--boards 4", "--boards 2", "--adversary")
        results = [cli(f"stats --json {option}").json for option in options]
        return [(result["played"], result["distribution"]) for result in results]

    line = cli("solve --adversary --words original --json").json["line"]
    typed = "\n".join([line[0]] * 9 + line[1:])
    assert "You won in 12 guesses" in cli("play --adversary --words original", stdin=typed).out
    cli("play --adversary", stdin="crane\n")
    before = played()
    assert before == [(0, {}), (1, {"5": 1}), (1, {}), (1, {"12": 1})]
    cli("stats --export", tmp_path / "games.csv")
    (tmp_path / "home" / "games.db").unlink()
    assert "Imported 4 games" in cli("stats --import", tmp_path / "games.csv").err
    assert played() == before


@pytest.mark.parametrize(("width", "bands"), [(120, 1), (80, 2), (30, 4)])
def test_boards_wrap_to_the_width(cli, monkeypatch, width, bands):
    monkeypatch.setenv("COLUMNS", str(width))
    drawing = cli(f"review slant drink --counts {QUORDLE}").out.split("\n\n", 1)[1]
    assert drawing.count("\n\n") + 1 == bands
    assert drawing.count("Board") == 4
    assert max(map(len, drawing.splitlines())) <= width


def test_a_review_has_each_boards_counts(cli):
    result = cli("review slant drink sushi --counts --boards 2 --answer drink,sushi --json").json
    alone = cli("review slant drink sushi --counts --json").json
    assert result["boards"][1]["turns"] == alone["turns"]
    assert [turn["pattern"] for turn in result["turns"]] == ["NNNGN,GNNNN", "GGGGG,NNYNN", ",GGGGG"]
    assert result["turns"][1]["valid"] == alone["turns"][1]["valid"]
    assert result["won"]


def test_hints_and_simulations_say_that_they_estimate(cli):
    shown = cli("hint slant=GNNNN,NNNGN drink=NNYNN,GGGGG --boards 2").out
    assert "Board 1:" in shown
    assert "Board 2:" not in shown
    assert "~ marks estimates" in shown
    assert "standard error" in cli("simulate --boards 2 --games 5 --seed 1").out
    assert "2 boards: won in" in cli("simulate --answer drink,sushi").out


def test_one_board_is_the_classic_game(cli):
    assert cli("hint slant=GNNNN --boards 1 --json").json == cli("hint slant=GNNNN --json").json


def test_assist_takes_and_corrects_several_patterns(cli):
    typed = "crane NNNNN, GNNNN\nchomp NNNNN,NNNNN\n/fix 1\n/undo\ncivic NYNNN GGGGG\nsushi GGGGG\n"
    result = cli("assist --boards 2", stdin=typed)
    assert result.err.startswith("Board 2: No word fits")
    assert "of board 2 was" in result.out
    assert "Solved in 3 guesses" in result.out


def test_hints_against_the_adversary_lead_to_a_win(cli):
    shown = cli("play --adversary --words original", stdin="terns\naphid\n/hint\n/nudge\n").out
    assert "starts a win in 3 more guesses" in shown
    assert "38 likely." in shown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --boards 33", "1 to 32"),
        ("stats --boards 0", "1 to 32"),
        ("play --boards 2 --hard", "normal mode only"),
        ("hint --boards 2 --mode strict", "normal mode only"),
        ("review crane --answer crane,sushi --hard", "normal mode only"),
        ("play --boards 3 --answer crane,sushi", "2 answers for 3 boards"),
        ("play --boards 2 --adversary", "one board"),
        ("play --adversary --answer crane", "fixes no answer"),
        ("play --adversary --max-guesses 6", "no guess limit"),
        ("hint crane=NNYNG,GNNNN", "--boards"),
        ("review crane --boards 2 --counts", "--answer"),
        ("review crane --answer crane,sushi --exact", "only counted"),
        ("review crane --answer crane, sushi", "no spaces"),
        ("simulate --boards 2 --games 0", "1 to 10,000,000 games"),
        ("solve --adversary --tree tree.txt", "one line"),
    ],
)
def test_bad_input_names_its_cause(cli, line, cause):
    result = cli(line)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
