import signal
import sys

import pytest


def test_a_game_through_a_pipe(cli):
    status, out, err = cli(
        "play --answer sushi --hard --max-guesses 3",
        stdin="slant\ncat\nchore\n\nshore\n/words\n/nonsense\nsushi\n",
    )
    assert status == 0
    assert "[S] L  A  N  T   446 words left, 96 likely" in out
    assert "Likely: sushi 45%, swish 45%, smush 9%" in out
    assert "You won in 3 guesses." in out
    assert "3 letters" in err
    assert "1st letter must be S" in err
    assert "Unknown command" in err


def test_hidden_counts_and_a_loss(cli):
    out = cli("play --answer sushi --hide-counts --max-guesses 1", stdin="slant\n").out
    assert "left" not in out
    assert "The answer was SUSHI" in out


def test_a_hint_on_request_and_a_quiet_end_of_input(cli):
    status, out, err = cli("play --answer sushi", stdin="slant\nchore\n/hint\n")
    assert (status, err) == (0, "")
    assert "SMUSH" in out


def test_palettes(cli, monkeypatch):
    def first_row(options=""):
        out = cli(f"play --answer sushi {options}", stdin="slant\n").out
        return next(line for line in out.splitlines() if "446" in line)

    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert "48;5;71m S " in first_row()
    assert "48;5;208m S " in first_row("--high-contrast")
    monkeypatch.setenv("NO_COLOR", "1")
    assert first_row().startswith("[S]")


def test_an_ascii_terminal(spawn):
    process = spawn("play --answer sushi", PYTHONIOENCODING="ascii")
    out, _ = process.communicate("é🟩\nsushi\n")
    assert process.returncode == 0
    assert "You won in 1 guess." in out
    assert out.isascii()
    assert "???" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c(spawn):
    process = spawn("play")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert process.stderr.read().strip() == ""


@pytest.mark.parametrize("line", ["review crane --counts", "review crane --counts --json"])
def test_a_closed_pipe(spawn, line):
    process = spawn(line)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)
