"""Fixed openings and restricted guesses, against brute force."""

import random

import pytest

from scoredle import (
    Dictionary,
    Position,
    ScoredleError,
    audit,
    grade,
    hint,
    load_dictionary,
    rank_openers,
    review,
    simulate,
    solve,
)
from scoredle.trees.tree import cost_of

import naive
from samples import MODES, random_position, weighted


def sample(seed, mode):
    """Every other position restricts the bot, and every third is weighted."""
    position = random_position(seed, mode, left=2 + seed % 4)
    position = weighted(position, seed) if seed % 3 == 0 else position
    rng, dictionary = random.Random(seed), position.dictionary
    listed = set(rng.sample(dictionary.words, 3) if seed % 2 else dictionary.words)
    rules = {"mode": mode, "max_guesses": position.max_guesses}
    position = Position(dictionary.with_guess_list(listed), position.clues, **rules)
    return position, listed | set(dictionary.answers), rng


def by_brute_force(position, own, opening):
    twin = naive.BruteForce(position.mode, position.dictionary.prior.weights)

    def cost(answers, legal, left, words):
        weight = sum(position.dictionary.weights(answers))
        if not left:
            return weight, weight
        if not words or words[0] not in legal:
            return twin.best(answers, tuple(word for word in legal if word in own), left)
        losses, total = 0, weight
        for shown, group in naive.groups(words[0], answers).items():
            if group != [words[0]]:
                still = [w for w in legal if naive.is_legal(w, words[0], shown, position.mode)]
                after = cost(tuple(group), still, left - 1, words[1:])
                losses, total = losses + after[0], total + after[1]
        return losses, total

    return cost(position.candidates, position.legal, position.guesses_left, opening)


@pytest.mark.parametrize("mode", MODES)
def test_openings_equal_brute_force(mode):
    for seed in range(16):
        position, own, rng = sample(seed, mode)
        opening = [rng.choice(position.legal), *rng.choices(position.dictionary.words, k=2)]
        opening = opening[: seed % 4]
        found = solve(position, opening=opening, tree=True, threads=2)
        expected = by_brute_force(position, own, opening)
        assert found.proven
        assert cost_of(found.tree, position.dictionary)[:2] == expected
        assert (
            cost_of(simulate(position, opening=opening).played, position.dictionary)[:2] == expected
        )
        for strategy in ("entropy", "minimax"):
            games = simulate(position, strategy, opening=opening).played
            assert {guess for game in games for guess in game.guesses} <= {*own, *opening}


@pytest.mark.parametrize("mode", MODES)
def test_the_best_second_words_equal_brute_force(mode):
    for seed in range(8):
        position, own, rng = sample(seed, mode)
        first, weight = (
            rng.choice(position.legal),
            sum(position.dictionary.weights(position.candidates)),
        )
        seconds = own & set(position.legal)
        costs = sorted((by_brute_force(position, own, [first, word]), word) for word in seconds)[:3]
        ranking = rank_openers(position, top=3, opening=[first])
        assert ranking.proven
        assert [(one.guess, one.mean) for one in ranking.openers] == [
            (f"{first},{word}", total / weight) for (_, total), word in costs
        ]


@pytest.mark.parametrize("mode", MODES)
def test_mistakes_add_up_and_each_is_right(mode):
    for seed in range(10):
        position, own, _ = sample(seed, mode)

        def careless(now, own=own):
            return random.Random(str(now.clues)).choice(
                [*sorted(own & {*now.legal})[:4], *now.candidates]
            )

        found = audit(careless, position)
        played = cost_of(simulate(position, careless).played, position.dictionary)
        best = by_brute_force(position, own, [])
        assert (found.gap_losses, found.gap) == (played[0] - best[0], played[1] - best[1])
        assert sum(one.cost_losses for one in found.mistakes) == found.gap_losses
        assert sum(one.cost for one in found.mistakes) == found.gap
        for one in found.mistakes:
            there = position.with_clues(one.clues)
            least, own_cost = (by_brute_force(there, own, [word]) for word in (one.best, one.guess))
            assert least == by_brute_force(there, own, [])
            assert (one.cost_losses, one.cost) == (own_cost[0] - least[0], own_cost[1] - least[1])


def test_the_player_is_not_restricted():
    family = ["batch", "catch", "hatch", "latch", "match", "patch"]
    dictionary = Dictionary(["blimp", "chomp"], family).with_guess_list([])
    assert {one.guess for one in hint(Position(dictionary)).suggestions} <= set(family)
    assert Position(dictionary).valid_count == 8
    turn = grade(review(["blimp", "batch"], None, dictionary)).turns[0]
    assert (turn.verdict, turn.loss, turn.proven) == ("best", 0, True)
    assert rank_openers(Position(dictionary), only=["blimp"]).openers[0].total == 13


def test_a_named_word_is_not_played_again_later():
    family = [f"{letter}ight" for letter in "eflmnrst"]
    dictionary = Dictionary(["films"], family).with_guess_list([])
    alone, beside = (
        {
            one.guess: (one.losses, one.total)
            for one in rank_openers(Position(dictionary), only=words).openers
        }
        for words in (["eight"], ["eight", "films"])
    )
    assert (
        alone["eight"]
        == beside["eight"]
        == by_brute_force(Position(dictionary), set(family), ["eight"])
    )
    with pytest.raises(ScoredleError, match="plays FILMS"):
        audit(solve(Position(dictionary), "films", tree=True).tree, Position(dictionary))


def test_the_commands(cli, tmp_path):
    twice = cli("solve slant=GNNNN --guess chore --guess hiper --json")
    assert (twice.json["best"], "--opening" in twice.err) == ("hiper", True)
    line = "slant=GNNNN --guess-list answers --json"
    compared = cli(f"openers hiper,swore chore,spiky {line}").json["openers"]
    assert {one["guess"]: one["total"] for one in compared} == {
        words: cli(f"solve --opening {words} {line}").json["total"]
        for words in ("hiper,swore", "chore,spiky")
    }
    (words := tmp_path / "words.txt").write_text("batch\ncatch\nhatch\nlatch\nblimp\n")
    tree, options = tmp_path / "tree.txt", ("--dictionary", words)
    total = cli("simulate --opener batch --json --tree", tree, *options).json["total"]
    graded = cli("verify --grade --json", tree, *options).json
    assert graded["gap"] == total - cli("solve --json", *options).json["total"] > 0
    assert graded["mistakes"][0]["guess"] == "batch"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "guess_list", "total"),
    [
        ("crane spilt", None, 11803),
        ("slate corny", None, 11978),
        ("adieu story", None, 12512),
        ("raise clout nymph", None, 13602),
        ("crane", "answers", 11376),
        ("stare", "answers", 11397),
        ("", "answers", 11348),
    ],
)
def test_known_values(words, guess_list, total):
    found = solve(Position(load_dictionary(guess_list=guess_list)), opening=words.split())
    assert (found.total, found.losses, found.proven) == (total, 0, True)
