"""What a user of the library meets: equality, reprs and wrong arguments."""

import json
import pickle
from dataclasses import asdict, is_dataclass

import documented
import pytest

import scoredle
from scoredle import Boards, Dictionary, Engine, Position, ScoredleError, Tree, solve

SLANT = Position(clues=["slant=GNNNN"])


def test_equal_positions_are_equal():
    nyt = Dictionary.builtin()
    renamed = Dictionary(nyt.words, nyt.answers, name="mine")
    same = [Position(renamed).after("SLANT", "g----"), pickle.loads(pickle.dumps(SLANT))]
    assert {SLANT, *same} == {SLANT}
    others = [
        Position(),
        Position(clues=SLANT.clues, mode="hard"),
        Position(clues=SLANT.clues, max_guesses=7),
        Position(nyt.with_history(), SLANT.clues),
        Boards(2, max_guesses=6),
        Boards(3, max_guesses=6),
    ]
    assert len({SLANT, *others}) == 7
    assert Boards(2, clues=["slant=GNNNN,NNNNN"]) == Boards(2).after("slant", "GNNNN NNNNN")


def test_results_are_exported_and_print_briefly(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    scoredle.write_tree("tree.json", solve(SLANT, tree=True).tree, SLANT)
    with scoredle.Archive() as archive:
        archive.record(scoredle.review(["sushi"], puzzle=1))
        found = [archive, scoredle.simulate(), *documented.results().values()]
    for thing in found:
        inner = list(vars(thing).values()) if is_dataclass(thing) else []
        found += [part for part in inner if isinstance(part, Tree)]
        for part in filter(lambda part: isinstance(part, tuple | list), [thing, *inner]):
            found += [item for item in part[:1] if is_dataclass(item)]
        if type(thing).__module__.startswith("scoredle"):
            assert type(thing).__name__ in scoredle.__all__
            assert len(repr(thing)) < 200
            assert " at 0x" not in repr(thing)


def test_a_tree_is_a_sequence_of_games_and_can_be_walked():
    solution = solve(SLANT, tree=True)
    assert json.loads(json.dumps(asdict(solution)))["tree"][0]["answer"] == SLANT.likely[0]
    for game in solution.tree:
        tree, played = solution.tree, scoredle.Scoredle(game.answer)
        while (pattern := played.guess_and_check_word(tree.guess)) != "GGGGG":
            tree = tree.branches[pattern]
        assert (tuple(played.words_guessed), tree.wins) == (game.guesses, True)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: Position("crane=NNYNG"), "`dictionary` must be of type Dictionary"),
        (lambda: Position(["crane=NNYNG"]), "clues"),
        (lambda: Position(clues=[("crane",)]), "a guess and a pattern"),
        (lambda: Engine().game(["crane"], None), "`answer`"),
        (lambda: Dictionary.builtin().with_prior("history"), "`weights`"),
        (lambda: Position(clues=[("crane", 1.5)]), "`pattern`"),
        (lambda: Position(max_guesses="6"), "`max_guesses`"),
        (lambda: Boards("4"), "`count`"),
        (lambda: Dictionary("words.txt"), "a list of words"),
        (lambda: Dictionary([1, 2]), "as text"),
        (lambda: scoredle.Scoredle("sushi", "nyt"), "Dictionary.builtin"),
        (lambda: scoredle.Scoredle("sushi").test(None), "`guess`"),
        (lambda: scoredle.hint("crane=NNYNG"), r"Position\(clues="),
        (lambda: scoredle.solve(Boards(2)), "`position`"),
        (lambda: scoredle.review("slant chore sushi"), "a list of words"),
        (lambda: scoredle.grade(["slant", "sushi"]), r"review\(\)"),
        (lambda: scoredle.rank_openers(only="crane"), "a list of words"),
        (lambda: scoredle.share_text("sushi"), "`review`"),
        (lambda: scoredle.daily_answer("nyt"), "`dictionary`"),
        (lambda: scoredle.describe_words("nyt"), "`dictionary`"),
        (lambda: scoredle.write_tree("tree.txt", solve(SLANT).tree, SLANT), "tree=True"),
    ],
)
def test_a_wrong_argument_is_named(call, says):
    with pytest.raises(ScoredleError, match=says):
        call()


def test_each_front_end_words_the_way_out(cli):
    with pytest.raises(ScoredleError) as refusal:
        Position(clues=["slant=GNNNN", "chore=NYNNN"], max_guesses=1)
    assert pickle.loads(pickle.dumps(refusal.value)).setting == "max_guesses"
    printed = cli("hint slant=GNNNN chore=NYNNN --max-guesses 1").err
    assert printed == f"{refusal.value} (see --max-guesses)\n"
