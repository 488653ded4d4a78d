import json
from itertools import permutations

import pytest

from scoredle import Dictionary, Position, ScoredleError, StorageError, rank_openers, solve
from scoredle.game.position import fixable_guesses
from scoredle.solver import workers

import naive
from samples import few_familiar_position, random_dictionary, tricky_position

pytestmark = [pytest.mark.slow, pytest.mark.ci]  # their kernel takes 20 s to compile

SMALL = Position(random_dictionary(5, words=60, answers=40))


def naive_pairs(position):
    """Each pair in its better order, the best first, with its weighted losses and total."""
    weights, words = position.dictionary.prior.weights or {}, fixable_guesses(position)
    playable = tuple(sorted({*words, *position.candidates}))
    twin, found = naive.BruteForce("normal", weights, set(playable) - set(words)), {}
    for pair in permutations(words, 2):
        losses, total, cells = 0, 0, {}
        for answer in position.candidates:
            total += weights.get(answer, 1) * (1 if answer == pair[0] else 2)
            if answer not in pair:
                cells.setdefault(tuple(naive.score(w, answer) for w in pair), []).append(answer)
        for cell in cells.values():
            lost, more = twin.best(tuple(cell), playable, position.guesses_left - 2)
            losses, total = losses + lost, total + more
        entry = losses, total, pair
        found[frozenset(pair)] = min(entry, found.get(frozenset(pair), entry))
    return sorted(found.values())


def ranked(position=SMALL, top=8, **options):
    return rank_openers(position, pairs=True, top=top, **options)


@pytest.mark.parametrize("sample", [tricky_position, few_familiar_position])
def test_the_best_pairs_are_those_of_brute_force(sample):
    for seed in range(40):
        other = sample(seed)
        position = Position(other.dictionary, other.clues, max_guesses=other.max_guesses + seed % 2)
        weight = sum(position.dictionary.weights(position.candidates))
        expected = [
            (",".join(pair), 1 - lost / weight, total / weight)
            for lost, total, pair in naive_pairs(position)
        ]
        for top in (1, 7, 10_000) if weight == len(position.candidates) else (1, 7):
            found = ranked(position, top, threads=1 + seed % 2)
            assert [(one.guess, one.win_chance, one.mean) for one in found.openers] == expected[
                :top
            ]
            assert found.proven


def test_large_cells_get_the_values_of_fixed_openings():
    nyt = Dictionary.builtin()
    position = Position(Dictionary(nyt.answers[::6]).with_guess_list(nyt.answers[::6][:3]))
    for one in ranked(position, 5).openers:
        assert one.total == solve(position, opening=one.guess.split(",")).total


def test_a_checkpoint_resumes_and_serves_other_lengths(tmp_path, monkeypatch):
    path, expected = tmp_path / "pairs.jsonl", ranked(top=30)
    assert ranked(checkpoint=path).openers == expected.openers[:8]
    lines = path.read_text().splitlines(keepends=True)
    assert json.loads(lines[0])["format"] == "scoredle-pairs"
    path.write_text("".join(lines[:9]) + lines[9][:20])
    assert not ranked(checkpoint=path, stop=lambda: True).proven
    assert ranked(top=30, checkpoint=path) == expected
    with pytest.raises(StorageError, match="a checkpoint of pairs"):
        rank_openers(SMALL, top=1, checkpoint=path)
    monkeypatch.delattr(workers, "best_partners")
    assert ranked(top=3, checkpoint=path).openers == expected.openers[:3]


@pytest.mark.parametrize(
    ("position", "options"),
    [
        (Position(SMALL.dictionary, mode="hard"), {}),
        (Position(SMALL.dictionary, max_guesses=1), {}),
        (SMALL, {"only": SMALL.legal[:2]}),
        (SMALL, {"top": None}),
    ],
)
def test_what_pairs_cannot_do_is_refused(position, options):
    with pytest.raises(ScoredleError, match=r"[Pp]air"):
        ranked(position, **options)


def test_the_command(cli, tmp_path):
    (words := tmp_path / "words.txt").write_text("\n".join(SMALL.dictionary.words))
    found = cli("openers --pairs --top 3 --json --dictionary", words).json
    expected = naive_pairs(Position(Dictionary(SMALL.dictionary.words)))[:3]
    assert [(one["total"], one["guess"]) for one in found["openers"]] == [
        (total, ",".join(pair)) for _, total, pair in expected
    ]
