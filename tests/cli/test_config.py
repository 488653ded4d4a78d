import re

import pytest

from scoredle import Position, review
from scoredle.cli.config import config_path

COUNTS = "review slant sushi --counts --json"


def configure(text, encoding="utf-8"):
    config_path().parent.mkdir(exist_ok=True)
    config_path().write_bytes(text.encode(encoding))


def rules(cli, flags=""):
    found = cli(f"{COUNTS} {flags}").json
    return found["mode"], found["prior"], found["max_guesses"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_defaults_hold_and_flags_win(cli, encoding):
    configure('# mine\r\nhard = true\r\nprior = "history"\r\nMax_Guesses = 7', encoding)
    assert rules(cli) == ("hard", "history", 7)
    assert rules(cli, "--mode strict --prior flat --max-guesses 6") == ("strict", "flat", 6)
    assert rules(cli, "--words nyt")[1] == "history"
    assert (review(["slant", "sushi"]).mode, Position().max_guesses) == ("normal", 6)
    configure('mode = "strict"\nmemory = "1KB"\nhard = false')
    assert rules(cli, "--hard")[0] == "hard"
    assert "1 KB" in cli("solve slant=GNNNN").err
    assert cli("solve slant=GNNNN chore=NYNNN --memory 2GB").status == 0


def test_a_default_that_cannot_apply_is_skipped(cli, tmp_path):
    configure('hard = true\nprior = "history"\nused = "used.txt"\nmax-guesses = 7')
    (config_path().parent / "used.txt").write_text("swish\n")
    (own := tmp_path / "own.txt").write_text("slant\nsushi\n")
    for flags in ("--words original", f"--dictionary {own}", "--answer-list all", "--prior flat"):
        assert rules(cli, flags) == ("hard", "flat", 7)
    for line in ("play --boards 2", "play --adversary", "play --words english --length 6"):
        assert cli(line)[::2] == (0, "")
    assert cli("review slant sushi drink --answer sushi,drink --json").json["max_guesses"] == 7
    configure(f"words = 'english'\nlength = 6\nanswer-list = '{own}'")
    assert cli("words --words nyt --json").json["answers"] == 3158


def test_a_saved_game_a_share_and_a_tree_keep_their_own_settings(cli, tmp_path):
    cli("play --answer sushi", stdin="slant\n")
    cli("solve slant=GNNNN --tree", flat := tmp_path / "flat.json")
    configure('hard = true\nwords = "original"\nmax-guesses = 3')
    _, out, err = cli("play --resume", stdin="chore\ncrane\nsushi\n")
    assert ("You won in 4" in out, err) == (True, "")
    assert cli("verify --json", flat).json["total"] == 247
    share = "Wordle 1 1/6\n\n🟩🟩🟩🟩🟩"
    assert cli("review sushi --paste - --counts --json", stdin=share).json["mode"] == "normal"
    configure('prior = "history"')
    cli("solve slant=GNNNN chore=NYNNN --tree", weighted := tmp_path / "weighted.json")
    assert cli("verify --json", flat).json["prior"] == "flat"
    assert cli("verify --json", weighted).json["ok"]


@pytest.mark.parametrize(
    "line",
    [
        "prior = history",
        "prior = “history”",
        'prior = "histroy"',
        'hard = "yes"',
        "colour = 1",
        'mode = "easy"',
        'words = "nyc"',
        "length = 1",
        "threads = true",
        'memory = "lots"',
        "[defaults]\nhard = true",
        "words = [1]",
        pytest.param("threads = " + "9" * 5000, id="digits"),
        pytest.param("memory = 0x" + "f" * 5000, id="hexadecimal"),
        pytest.param("length = [0x" + "f" * 5000 + "]", id="nested"),
    ],
)
def test_a_faulty_file_names_its_line(cli, line):
    configure(f"# {line.splitlines()[0]}\nhigh-contrast = true\n{line}")
    status, _, err = cli("hint")
    assert (status, "config.toml" in err, "line 3" in err) == (2, True, True)


@pytest.mark.parametrize(
    ("line", "prior"),
    [
        ("review slant sushi --counts", "common"),
        ("review slant sushi --counts --prior flat", "flat"),
        ("review slant sushi --counts --words original", "flat"),
        ("review slant sushi --counts --answer-list all", "flat"),
        ("hint slant=GNNNN chore=NYNNN", "common"),
        ("coach", "common"),
        ("solve slant=GNNNN chore=NYNNN", "flat"),
        ("simulate --strategy entropy --answer sushi", "flat"),
    ],
)
def test_only_the_players_commands_weigh_the_nyts_answers_by_default(cli, line, prior):
    assert cli(line, "--json").json["prior"] == prior


def test_the_default_prior_changes_no_puzzle_and_yields_to_the_users(cli):
    for game in ("--seed 7", "--daily"):
        ends = [
            cli(f"play {game} --max-guesses 1 {flag}", stdin="fuzzy\n").out
            for flag in ("", "--prior flat")
        ]
        assert len({re.search(r"answer was (\w+)", out)[1] for out in ends}) == 1
    configure('prior = "flat"')
    assert cli("review slant sushi --counts --json").json["prior"] == "flat"


def test_an_own_list_is_no_default_where_only_a_built_in_one_will_do(cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("abcde\nfghij\n")
    configure(f"dictionary = '{words}'")
    assert cli("drill --list --count 1 --theme family").status == 0
    assert cli("simulate --strategy crowd --answer sushi --games 2").status == 0


@pytest.mark.parametrize("name", ["~nobody-here/words.txt", "x" * 300])
def test_a_name_that_no_file_can_have_is_refused(cli, name):
    configure(f"dictionary = '{name}'")
    assert "line 1: there is no" in cli("words").err
