import json
import signal
import sys

import pytest

from scoredle.sizes import read_size


def test_solve_then_verify(cli, tmp_path):
    tree = tmp_path / "tree.txt"
    solved = cli("solve stare=NNNNG --hard --guess hinge --json --tree", tree).json
    expected = {"best": "hinge", "likely": 106, "total": 311, "losses": 0, "proven": True}
    assert solved.items() >= expected.items()
    checked = cli("verify", tree, "stare=NNNNG", "--hard", "--json").json
    assert (checked["ok"], checked["total"], checked["problems"]) == (True, 311, [])
    status, out, _ = cli("verify", tree)
    assert status == 1
    assert "never reached" in out


def test_out_of_time(cli):
    status, out, _ = cli("solve --words original --time 0")
    assert status == 0
    assert "not proven" in out
    assert "Lower bound" in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_prints_the_best_so_far(spawn):
    eager = """if True:
        from scoredle import __main__
        from scoredle.cli import terminal
        terminal._SECONDS_BETWEEN_LINES = 0.1
        __main__.main()"""
    process = spawn("solve --json --threads 1", program=("-c", eager))
    while "best so far" not in (line := process.stderr.readline()):
        assert line
    process.send_signal(signal.SIGINT)
    out, _ = process.communicate()
    assert process.returncode == 130
    assert json.loads(out)["proven"] is False


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve --tree tree.pdf", ".json"),
        ("solve --tree nowhere/tree.txt", "folder does not exist"),
        ("solve --memory lots", "500MB"),
        ("solve --time -1", "0 seconds or more"),
        ("solve crane=GGGGG", "won"),
        ("verify missing.txt", "missing.txt"),
    ],
)
def test_bad_input(cli, line, cause):
    status, _, err = cli(line)
    assert status == 2
    assert cause in err


def test_sizes():
    sizes = [read_size(text) for text in ("2GB", "1.5g", "500 MiB", "64", "10b")]
    assert sizes == [2 << 30, 3 << 29, 500 << 20, 64 << 20, 10]


def test_a_weighted_mean_is_named_and_can_be_confirmed(cli, tmp_path):
    options, tree = "slant=GNNNN --prior history", tmp_path / "tree.txt"
    solved = cli(f"solve {options} --json --tree", tree).json
    assert cli(f"verify {tree} {options} --json").json["mean"] == solved["mean"]
    assert cli(f"verify {tree} slant=GNNNN --json").json["mean"] == solved["total"] / 96
    assert f"weighted mean {solved['mean']:.4f}" in cli(f"verify {tree} {options}").out
    ranking = cli(f"openers {options} --top 1").out
    assert "Weighted mean" in ranking
    assert "count each answer once" in ranking
