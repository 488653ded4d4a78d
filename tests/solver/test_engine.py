"""The engine against brute force, whatever it was asked before, and transcripts as they come."""

import gc
import multiprocessing
import random
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from scoredle import (
    ContradictionError,
    Dictionary,
    Engine,
    GameOverError,
    LetterStatus,
    PatternError,
    Position,
    ScoredleError,
    grade,
    hint,
    pattern,
    pattern_table,
    review,
)
from scoredle.solver import nodes
from scoredle.solver.evaluator import Evaluator
from scoredle.solver.limits import Limits
from scoredle.solver.table_cache import TableCache
from scoredle.words.familiar import familiar_words

from audit import assert_enclosed, true_costs
from samples import (
    MODES,
    family_position,
    few_familiar_position,
    random_words,
    tricky_position,
    unfamiliar_probes_position,
)

SAMPLES = [tricky_position, few_familiar_position, family_position, unfamiliar_probes_position]
ATCH = Dictionary(["catch", "hatch", "latch", "match", "patch", "watch", "fuzzy", "clamp"])


def random_rows(start, rng, games):
    rows = []
    for _ in range(games):
        position, answer = start, rng.choice(start.candidates)
        while not position.over:
            rows.append((position, guess := rng.choice(sorted(true_costs(position)))))
            position = position.after(guess, pattern(guess, answer))
    return rows


def assert_true(move, position):
    truth, weight = true_costs(position), sum(position.dictionary.weights(position.candidates))
    (losses, total), least = truth[move.guess], min(truth.values())
    loss = (total - least[1]) / weight
    assert move.proven
    assert truth[move.best] == least
    assert (move.expected, move.win_chance, move.loss, move.regret) == pytest.approx(
        (total / weight, 1 - losses / weight, loss, max(0, loss) + 3 * (losses - least[0]) / weight)
    )


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_one_engine_has_the_values_of_brute_force_in_any_order(sample, seed, monkeypatch):
    if seed % 4:  # as large positions do, these go to the root search
        monkeypatch.setattr(nodes, "suits", lambda query: False)
    rng, engine = random.Random(seed), Engine(threads=1, memory=1 << 22)
    first = sample(seed)
    starts = [first, sample(seed + 1)] + [
        Position(first.dictionary, first.clues, mode=mode, max_guesses=first.max_guesses - less)
        for mode, less in zip(rng.sample(MODES, 2), (0, 1), strict=True)
    ]
    rows = [row for start in starts for row in random_rows(start, rng, 3)]
    for position, guess in rng.sample(rows, len(rows)):
        assert_true(engine.move(position, guess), position)
        assert engine.best(position).regret == 0


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("seed", range(6))
def test_moves_has_every_legal_guess_with_the_best_first(sample, seed):
    engine = Engine(threads=1)
    for position, _ in random_rows(sample(seed), random.Random(seed), 1):
        moves, truth = engine.moves(position), true_costs(position)
        assert sorted(move.guess for move in moves) == sorted(position.legal)
        assert moves[0].regret == 0
        assert moves[-1] == engine.move(position, moves[-1].guess)
        known = [move for move in moves if move.guess in truth]
        assert known[0] == engine.best(position)
        assert [truth[move.guess] for move in known] == sorted(truth.values())
        for move in known:
            assert_true(move, position)


@pytest.mark.parametrize("seed", range(24))
def test_searches_that_are_stopped_leave_nothing_false_behind(seed, monkeypatch):
    monkeypatch.setattr(nodes, "_UNASKED_WORK", 0)
    rng, tables = random.Random(seed), TableCache(expects_many=True)
    rows = random_rows(SAMPLES[seed % 4](seed), rng, 4)
    for position, guess in rows:
        short = rng.choice([{"work": int(10 ** rng.uniform(1, 5))}, {"stop": lambda: True}])
        hasty = Evaluator(Limits(threads=1, **short), tables)
        assert_enclosed(hasty.played(position, guess).bounds, true_costs(position)[guess])
        assert_enclosed(hasty.best(position)[0].as_best, min(true_costs(position).values()))
    patient = Evaluator(Limits(threads=1), tables)
    for position, guess in rows:
        assert patient.played(position, guess).cost[:2] == true_costs(position)[guess]
        assert patient.best(position)[0].cost[:2] == min(true_costs(position).values())


@pytest.mark.parametrize("mode", MODES)
def test_a_node_of_a_large_table_names_the_words_that_a_root_search_does(mode, monkeypatch):
    """These tables are large enough for the kernel to pack a node's rows."""
    rng, start = random.Random(mode), Position(mode=mode)
    familiar, answers = familiar_words(start.dictionary), start.dictionary.answers
    positions = [
        start.after(guess, pattern(guess, rng.choice(answers)))
        for guess in rng.choices(["slate", "crane", "trace"], k=30)
    ]
    positions = [one for one in positions if 1 < one.likely_count < 70]

    def advice(evaluator):
        return [
            [
                (one.guess, one.cost)
                for one in (*evaluator.best(p, 3), *evaluator.best_among(p, familiar))
            ]
            for p in positions
        ]

    at_nodes = advice(Evaluator(Limits(threads=1), TableCache(expects_many=True)))
    monkeypatch.setattr(nodes, "suits", lambda query: False)
    monkeypatch.setattr("scoredle.solver.store.recall", lambda *_: None)
    assert at_nodes == advice(Evaluator(Limits(threads=1)))


def test_what_was_proven_under_other_rules_does_not_leak(monkeypatch):
    monkeypatch.setattr(nodes, "suits", lambda query: False)
    engine, start = Engine(threads=1), family_position(3)
    words, guess = start.dictionary, "zzzz"
    for other in (
        Position(words, max_guesses=2),
        Position(words.with_answers(words.words[:-1]), max_guesses=start.max_guesses),
    ):
        engine.best(other.after(guess, "NNNN"))
    assert_true(engine.move(start, guess), start)


@pytest.mark.parametrize("seed", range(12))
def test_a_widened_positions_values_do_not_depend_on_earlier_questions(seed):
    rng, engine = random.Random(seed), Engine(threads=1, memory=1 << 22)
    words = random_words(rng, 70, 3, "abcdefgh")
    start = Position(Dictionary(words, words[:1]).with_guess_list(words[1:3]))
    for answer in rng.sample(words, 5):
        position = start
        while not position.over:
            guess = rng.choice(position.legal)
            assert engine.move(position, guess) == Engine(threads=1, memory=1 << 22).move(
                position, guess
            )
            position = position.after(guess, pattern(guess, answer))


def test_a_list_is_not_kept_alive_by_what_was_asked_about_it():
    engine, position = Engine(threads=1), Position(Dictionary(ATCH.words[:5]))
    engine.best(position)
    gone = weakref.ref(position.dictionary)
    del position
    for seed in range(300):  # which also empties the small caches
        engine.best(Position(Dictionary([*ATCH.words[:2], *random_words(random.Random(seed), 2)])))
    gc.collect()
    assert gone() is None


def test_a_hint_of_any_length_ends_with_the_guesses():
    assert len(hint(Position(ATCH), top=10**9).suggestions) <= len(ATCH.words)


def test_regret_counts_the_games_that_a_guess_gives_up():
    *_, patch, fuzzy = Engine().game("catch hatch latch match patch fuzzy".split(), "watch")
    assert (patch.loss, patch.win_chance, patch.regret) == pytest.approx((0, 2 / 3, 1))
    assert fuzzy.regret > 0


def test_a_game_has_the_losses_of_its_review():
    guesses = ["slant", "chore", "smush", "sushi"]
    turns = grade(review(guesses)).turns
    moves = Engine().game(guesses, "sushi")
    assert [move.loss for move in moves] == pytest.approx([turn.loss for turn in turns])


def test_a_transcript_goes_on_after_a_move_that_cannot_be_played():
    engine, start = Engine(), Position(ATCH, mode="hard")
    typed = [" Catch\n", "qqqqq", "at", "fuzzy", "", None, "w4tch", "WATCH", "match"]
    moves = engine.game(typed, "watch", start)
    assert [move.problem is None for move in moves] == [1, 0, 0, 0, 0, 0, 0, 1, 0]
    assert (moves[0], moves[7]) == engine.game(["catch", "watch"], "watch", start)
    for index, cause in [(1, "not in"), (2, "2 letters"), (3, "must be"), (8, "over")]:
        assert cause in moves[index].problem
        assert moves[index].regret is moves[index].proven is None


def test_a_move_shows_no_control_code():
    assert repr(Engine().move(Position(ATCH), "\x1b[31m")).isprintable()


def test_an_answer_need_not_be_likely_but_must_fit():
    assert Engine().game(["slant", "swiss"], "swiss")[-1].problem is None
    with pytest.raises(ContradictionError):
        Engine().game([], "fuzzy", Position(ATCH, ["catch=NGGGG"]))
    with pytest.raises(ScoredleError, match="list of guesses"):
        Engine().game("catch", "watch")
    with pytest.raises(GameOverError):
        Engine().best(Position(ATCH, ["catch=GGGGG"]))


def test_after_takes_codes_and_colours():
    start = Position(ATCH)
    table = pattern_table(ATCH.words, ATCH.words)
    for guess, codes in zip(ATCH.words, table, strict=True):
        for answer, code in zip(ATCH.words, codes, strict=True):
            assert start.after(guess, code) == start.after(guess, pattern(guess, answer))
    wrong, near = LetterStatus.WRONG, LetterStatus.MISPLACED
    for colours in [
        [1, 0, 1, 0, 0],
        list("YNYNN"),
        ["present", "absent", "present", "absent", "absent"],
        ["yellow", "gray", "yellow", "grey", "grey"],
        (near, wrong, near, wrong, wrong),
    ]:
        assert start.after("clamp", colours) == start.after("clamp", "YNYNN")
    for odd in [243, -1, [1, 0, 1], [1, 0, 3, 0, 0]]:
        with pytest.raises(PatternError):
            start.after("clamp", odd)


def test_threads_share_an_engine():
    engine = Engine(threads=1)
    rows = [
        row
        for seed in range(6)
        for row in random_rows(tricky_position(seed), random.Random(seed), 5)
    ]
    with ThreadPoolExecutor(4) as pool:
        for (position, _), move in zip(
            rows, pool.map(engine.move, *zip(*rows, strict=True)), strict=True
        ):
            assert_true(move, position)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_used_engine_works_in_another_process(method):
    engine, game = Engine(threads=2), (["catch", "clamp", "watch"], "watch", Position(ATCH))
    moves = engine.game(*game)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(engine.game, game).get(60) == moves


def test_many_lists_leave_few_tables():
    tables = TableCache(expects_many=True)
    for seed in range(12):
        Evaluator(Limits(threads=1), tables).best(tricky_position(seed))
    assert 0 < len(tables._kept) <= 4
