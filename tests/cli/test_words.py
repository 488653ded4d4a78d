import pytest

from scoredle import Dictionary


@pytest.fixture
def russian(tmp_path):
    (tmp_path / "ru.txt").write_text("кошка\nмошка\nмышка\nкнига\nкто-то\n", "utf-8")
    return "--dictionary", tmp_path / "ru.txt"


def test_words(cli, russian):
    result = cli("words --json", *russian).json
    assert (result["dictionary"], result["answers"], result["length"]) == (4, 4, 5)
    assert ("".join(result["alphabet"]), result["skipped"]) == ("агикмношы", {"not a word": 1})
    assert "Skipped 1: not a word, such as 'кто-то'" in cli("words", *russian).out


def test_every_command_takes_another_alphabet(cli, russian):
    _, out, err = cli("play --answer мышка", *russian, stdin="КОШКА\nмышка\n")
    assert "You won in 2 guesses" in out
    assert " Ы " in out
    assert "Q" not in out
    assert err.count("\n") == 1
    assert cli("hint книга=YNNNG --json", *russian).json["likely"] == 2
    assert cli("review кошка мышка --json", *russian).json["par"] == 7 / 4
    assert (
        cli("simulate --json", *russian).json["total"]
        == cli("solve --json", *russian).json["total"]
    )


@pytest.mark.parametrize("length", range(4, 12))
def test_english_at_every_length(length):
    english = Dictionary.builtin("english", length)
    assert english.length == length
    assert 300 < len(english.answers) < len(english) / 3


def test_a_position_too_large_to_search_gets_estimates(cli):
    status, out, err = cli("review slant chore shift --words english --memory 1MB")
    assert status == 0
    assert "~ marks estimates" in out
    assert err.count("too large") == 1
    (best,) = cli("hint raise=NNNNN --memory 1MB --top 1 --prior flat --json").json["suggestions"]
    assert not best["proven"]
    assert 703 / 240 <= best["expected"] < 3.1
    assert cli("review slant sushi --memory 1MB --exact").status == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("words --length 6", "english has 4 to 11, or you can bring your own (see --words)"),
        ("words --length 12", "2 to 11 letters"),
    ],
)
def test_bad_lengths(cli, line, cause):
    assert cause in cli(line).err


def test_output_names_the_prior_and_the_chances(cli):
    out = cli("hint slant=GNNNN chore=NYNNN --prior history").out
    assert "Prior history: the NYT's answers through 2025-09-29" in out
    assert "%, " in out
    solved = cli("solve slant=GNNNN --prior history --json").json
    assert (solved["prior"], solved["likely"], solved["proven"]) == ("history", 96, True)
    assert solved["mean"] < solved["total"] / 96
    dated = cli("review crane cigar --prior history --date 2021-06-19 --counts --json").json
    assert dated["puzzle"] == 0
