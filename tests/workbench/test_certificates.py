"""Every true certificate passes, and no forged one does."""

import ast
import gzip
import hashlib
import json
import random
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from scoredle import Dictionary, Position, ScoredleError, solve, verify
from scoredle.engine.search.costs import LOSS
from scoredle.game.position import bot_guesses
from scoredle.trees import checker
from scoredle.trees.certificates import header_for
from scoredle.workbench import certificates

import naive
from samples import MODES, family_position, few_familiar_position, random_position, tricky_position
from sweeps import batches


def small_family(seed):
    """The claims on a family grow with the number of its subsets that a game can reach."""
    position = family_position(seed)
    return Position(
        position.dictionary, mode=position.mode, max_guesses=min(position.max_guesses, 4)
    )


SAMPLES = {
    "tricky": tricky_position,
    "family": small_family,
    "few familiar": few_familiar_position,
    "short": lambda seed: random_position(seed, MODES[seed % 3], 1 + seed // 3 % 3),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof.cert"


def parts(path):
    header, *claims, _ = gzip.decompress(path.read_bytes()).decode().splitlines()
    return json.loads(header), claims


def sealed(path, header, claims):
    """As a forger would write it, with the right checksum."""
    first = header if isinstance(header, str) else json.dumps(header)
    text = "".join(f"{line}\n" for line in (first, *claims)).encode()
    path.write_bytes(text + f"end {hashlib.sha256(text).hexdigest()}\n".encode())
    return path


def refusal(path, *arguments, **options):
    found = verify(path, *arguments, **options)
    assert (found.ok, found.optimal, found.shown) == (False, False, None)
    return found.problems[0]


def lossy_family(path):
    solve(position := small_family(1), certificate=path)
    header, claims = parts(path)
    assert len(claims) > 3
    return position, header, claims


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("seeds", batches(range(150), 31))
def test_each_solve_has_a_certificate_that_passes(path, sample, seeds):
    for seed in seeds:
        position = SAMPLES[sample](seed)
        for guess in (None, random.Random(seed).choice(position.legal)):
            best = solve(position, guess, certificate=path, threads=1 + seed % 2)
            found = verify(path, position.dictionary, position.clues, mode=position.mode)
            assert (best.certified, found.optimal, found.problems) == (True, True, ()), seed
            assert (found.total, found.losses, found.mean) == (best.total, best.losses, best.mean)


@pytest.mark.parametrize("seeds", batches(range(200), 10))
def test_the_checkers_rules_agree_with_their_twins(seeds):
    for seed in seeds:
        position, rng = tricky_position(seed), random.Random(seed)
        game = checker.Rules(header_for(position, None))
        node, legal = game.start, position.legal
        weights = position.dictionary.prior.weights or {}
        twin = naive.BruteForce(position.mode, weights)
        while node.left:
            answers, guesses = tuple(game.words[one] for one in node.answers), game.legal(node)
            assert {game.words[one] for one in guesses} == set(legal)
            floors = game.floors(node, guesses)
            for guess, floor in zip(guesses.tolist(), floors.tolist(), strict=True):
                later = sum(map(game.floor, game.split(node, guess)))
                assert floor == game.weights[node.answers].sum() + later
            guess = rng.choice(guesses.tolist())
            losses, total = twin.forced(word := game.words[guess], answers, legal, node.left)
            assert game.floors(node, np.array([guess]))[0] <= LOSS * losses + total
            if not (groups := game.split(node, guess)):
                break
            node = rng.choice(groups)
            shown = game.colours(guess, node.answers[0])
            assert [game.words[one] for one in node.answers] == naive.groups(word, answers)[shown]
            legal = tuple(w for w in legal if naive.is_legal(w, word, shown, position.mode))


@pytest.mark.parametrize("sample", ["tricky", "family", "few familiar"])
@pytest.mark.parametrize("seeds", batches(range(75), 19))
def test_no_total_that_can_be_beaten_gets_a_certificate(path, sample, seeds):
    """The forger has all the true claims, and then raises those that the checker misses."""
    forged = 0
    for seed in seeds:
        position, rng = SAMPLES[sample](seed), random.Random(seed)
        best = solve(position, certificate=path)
        _, claims = parts(path)
        other = solve(position, rng.choice(bot_guesses(position)), certificate=path)
        if (other.win_chance, other.mean) == (best.win_chance, best.mean):
            continue
        header, _ = parts(path)
        game, forged = checker.Rules(header := header | {"guess": None}), forged + 1
        assert "is not proven" in refusal(sealed(path, header, claims))
        for rise in (1, 3, LOSS):
            raised = {}
            for guess in game.legal(game.start).tolist():
                for node in game.split(game.start, guess) if game.start.left > 1 else ():
                    clue = f"{game.words[guess]}={game.colours(guess, node.answers[0])}"
                    bound = divmod(game.floor(node) + rise, LOSS)
                    raised[checker.key_of(node)] = f"{clue} {bound[0]} {bound[1]}"
            assert "is not proven" in refusal(sealed(path, header, raised.values()))
    assert forged


def test_a_claim_that_is_too_high_or_missing_is_found(path):
    _, header, claims = lossy_family(path)
    for at, claim in enumerate(claims):
        *clues, lost, total = claim.split()
        raised = " ".join([*clues, str(int(lost) + 20), total])
        changed = sealed(path, header, [*claims[:at], raised, *claims[at + 1 :]])
        assert "is not proven" in refusal(changed)
    assert "the total at the start is not proven" in refusal(sealed(path, header, []))
    assert verify(sealed(path, header, claims[::-1])).optimal


def test_a_claim_cannot_rest_on_itself(path):
    """A guess that tells nothing leads to the same answers, but with a guess fewer."""
    _, header, claims = lossy_family(path)
    chain = [" ".join(["zzzz=NNNN"] * n) + " 99 0" for n in range(1, header["max_guesses"] + 1)]
    assert "no game goes on after" in refusal(sealed(path, header, chain))
    assert "is not proven" in refusal(sealed(path, header, chain[:-1]))
    assert "repeats a position" in refusal(sealed(path, header, claims + claims[:1]))


def test_a_damaged_file_is_refused(path):
    _, header, claims = lossy_family(path)
    whole, plain = path.read_bytes(), sealed(path, header, claims).read_bytes()
    for content in (whole, plain):
        for at in range(40, len(content) - 1, len(content) // 25):
            flipped = content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]
            for damaged in (content[:at], flipped):
                path.write_bytes(damaged)
                assert refusal(path)
    path.write_bytes(gzip.compress(b"x" * (checker.MAX_LINE + 1), 1))
    assert "too long" in refusal(path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "another version"),
        ({"mode": "easy"}, "mode is unknown"),
        ({"max_guesses": 10**15}, "too large"),
        ({"max_guesses": 0}, "number is bad"),
        ({"answers": {"dabc": 1.5}}, "number is bad"),
        ({"answers": {"dabc": 1, "d.a.b.c": 1}}, "repeats a word"),
        ({"answers": [["dabc", 1], ["dabc", 1]]}, "wrong type"),
        ({"answers": {"dabc": True}}, "number is bad"),
        ({"format": "scoredle-certificates"}, "not a certificate"),
        ({"max_guesses": True}, "wrong type"),
        ({"max_guesses": 4.0}, "wrong type"),
        ({"guesses": "zzzz"}, "wrong type"),
        ({"clues": {"zzzz=NNNN": 1}}, "wrong type"),
        ({"guess": ""}, "not a word"),
        ({"guess": False}, "damaged"),
        ({"list": ""}, "not those of the list"),
        ({"guesses": ["toolong"]}, "length is wrong"),
        ({"guess": "zzzz"}, "not allowed"),
        ({"strategy": ["zzzz", {}]}, "incomplete"),
        ({"guess": "DABC"}, "not a word"),
        ({"clues": ["yy.y.y.y=NNNN"]}, "malformed letters"),
        ({"clues": ["zzzz=N_NN"]}, "damaged"),
        ({"strategy": None}, "damaged"),
        ({"list": "nyt"}, "not those of the list nyt"),
    ],
)
def test_a_faulty_header_is_refused_with_its_cause(path, change, cause):
    _, header, claims = lossy_family(path)
    assert cause in refusal(sealed(path, header | change, claims))


@pytest.mark.parametrize(
    "word", ["ZZZZ", "zz z", "1234", "zzz\n", "z..z.z", "\u0301zzz", "zze\u0301", "all.is.now.true"]
)
@pytest.mark.parametrize("key", ["guess", "guesses", "answers", "clues"])
def test_a_malformed_word_is_refused_wherever_it_stands(path, key, word):
    _, header, claims = lossy_family(path)
    forged = {
        "guess": word,
        "guesses": [*header["guesses"], word],
        "answers": header["answers"] | {word: 1},
        "clues": [f"{word}=NNNN"],
    }
    cause = "malformed letters" if word.startswith("all") else "is not a word"
    assert cause in refusal(sealed(path, header | {key: forged[key]}, claims))


def test_a_repeated_word_or_key_is_refused(path):
    _, header, claims = lossy_family(path)
    doubled = header | {"guesses": header["guesses"] * 2}
    assert "repeats a guess" in refusal(sealed(path, doubled, claims))
    for start, extra in (('"answers": {', '"dabc": 9, '), ('"version": 1, ', '"mode": "normal", ')):
        text = json.dumps(header).replace(start, start + extra)
        assert "repeats an answer or another key" in refusal(sealed(path, text, claims))


@pytest.fixture(scope="module")
def blimp(tmp_path_factory):
    """BLIMP tells the words in -ATCH apart, which hard mode does not allow."""
    path = tmp_path_factory.mktemp("blimp") / "proof.cert"
    solve(Position(clues=["hatch=NGGGG"]), "blimp", certificate=path)
    return parts(path)


@pytest.mark.slow
@pytest.mark.ci
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mode": "hard"}, "hard mode forbids 'blimp'"),
        ({"mode": "strict"}, "strict mode forbids 'blimp'"),
        ({"mode": "hard", "guess": None}, "not allowed"),
        ({"guess": "crane"}, "not allowed"),
        ({"guess": "blimq"}, "no word of its list"),
        ({"clues": []}, "incomplete"),
        ({"clues": ["catch=NGGGG", "qqqqq=NNNNN"]}, "no word of its list"),
        ({"clues": ["hatch=GGGGG"]}, "no game goes on"),
        ({"clues": ["hatch=NGGGG", "hatch=NNNNN"]}, "no game goes on"),
        ({"max_guesses": 1}, "number is bad"),
        ({"list": "original"}, "not those of the list original"),
        ({"answers": {"batch": 1, "latch": 1}}, "not those of the list nyt"),
        ({"guesses": ["blimp"]}, "not those of the list nyt"),
    ],
)
def test_a_header_for_another_game_is_refused(path, blimp, change, cause):
    header, claims = blimp
    assert cause in refusal(sealed(path, header | change, claims))


@pytest.mark.slow
@pytest.mark.ci
def test_the_sentence_says_only_what_was_checked(path, blimp):
    header, claims = blimp

    def found(**change):
        return verify(sealed(path, header | change, claims))

    assert found(prior="history", total=1, claims=9) == (honest := found())
    assert "13 guesses, with 0 lost, over 6 answers" in honest.shown
    assert honest.shown.endswith("6 rows, on the list nyt with 14,855 words to guess.")
    assert "12 guesses, with 6 lost" in found(max_guesses=2).shown
    assert "over 5 answers" in found(clues=["hatch=NGGGG", "batch=NGGGG"]).shown
    weighted = found(answers=header["answers"] | {"batch": 9})
    assert "by the weights that it lists" in weighted.shown
    assert weighted.prior == "certificate"
    assert found(list=None, guesses=["crane"]).shown.endswith(
        "own lists with 1 word to guess, besides BLIMP as the first and any answer that still fits."
    )


@pytest.mark.parametrize("seeds", batches(range(150), 25))
def test_a_header_with_other_rules_is_refused_or_true(path, seeds):
    for seed in seeds:
        position = tricky_position(seed)
        guess = random.Random(seed).choice([None, *position.legal[:2]])
        solve(position, guess, certificate=path)
        header, claims = parts(path)
        for mode, rows in product(MODES, (position.max_guesses, len(position.clues) + 2)):
            found = verify(sealed(path, header | {"mode": mode, "max_guesses": rows}, claims))
            if found.ok:
                other = Position(position.dictionary, position.clues, mode=mode, max_guesses=rows)
                best = solve(other, guess)
                assert (found.mean, found.optimal) == (best.mean, True), seed


def test_a_forced_guess_must_be_legal(path):
    words = Dictionary(["batch", "blimp", "hatch", "latch", "match"])
    solve(Position(words, ["hatch=NGGGG"]), "blimp", certificate=path)
    header, claims = parts(path)
    assert "hard mode forbids 'blimp'" in refusal(sealed(path, header | {"mode": "hard"}, claims))


def test_the_first_word_is_shown_letter_for_letter(path):
    solve(Position(Dictionary(["maß", "mit"])), "maß", certificate=path)
    assert "starts with MAß beats" in verify(path).shown


def test_other_lists_and_rules_are_refused(path):
    position, *_ = lossy_family(path)
    own = position.dictionary
    for dictionary, cause in (
        (own.with_answers(own.answers[1:]), "its answers are"),
        (own.with_guess_list(own.answers), "its guesses are"),
        (own.with_prior(dict.fromkeys(own.answers, 1) | {"dabc": 5}), "its weights are"),
    ):
        assert cause in refusal(path, dictionary)
    assert "its mode is hard, not normal" in refusal(path, mode="normal")
    assert "its max-guesses is" in refusal(path, max_guesses=9)
    assert "its clues are none" in refusal(path, clues=["zzzz=NNNN"])


def test_letters_of_several_code_points(path):
    words = [first + "कि" + last for first in ("मा", "ना", "पा", "ल") for last in ("र", "सी")]
    position = Position(Dictionary(words), mode="hard", max_guesses=3)
    assert solve(position, certificate=path).total == verify(path, position.dictionary).total


def test_nothing_is_written_without_a_whole_proof(path):
    assert not solve(Position(clues=["raise=NNNNN"]), certificate=path, seconds=0).certified
    with pytest.raises(ScoredleError, match="no opening"):
        solve(opening=["crane", "spilt"], certificate=path)
    assert not path.exists()


def test_a_solve_outlasts_a_certificate_with_too_many_claims(path, monkeypatch, caplog):
    monkeypatch.setattr(certificates, "MAX_CLAIMS", 2)
    found = solve(small_family(1), certificate=path)
    assert (found.proven, found.certified, path.exists()) == (True, False, False)
    assert "The certificate needs over" in caplog.text


def test_the_checker_is_short_and_imports_nothing_of_ours():
    text = Path(checker.__file__).read_text("utf-8")
    nodes = [
        one for one in ast.walk(ast.parse(text)) if isinstance(one, ast.Import | ast.ImportFrom)
    ]
    assert len(text.splitlines()) <= 330
    assert not any("scoredle" in ast.unparse(one) for one in nodes)


@pytest.mark.slow
@pytest.mark.ci
def test_the_commands_and_the_checker_alone(cli, path, tmp_path):
    assert "Wrote the certificate" in cli("solve slant=GNNNN --hard --certificate", path).err
    said = " ".join(cli("verify", path).out.split())
    assert "no strategy beats its own" in said
    assert "96 answers after slant=GNNNN, in hard mode with 6 rows, on the list nyt" in said
    other = cli("verify --json --words original", path)
    assert (other.status, json.loads(other.out)["optimal"]) == (1, False)
    alone = shutil.copy(checker.__file__, tmp_path)
    run = subprocess.run(
        [sys.executable, "-I", alone, path], capture_output=True, text=True, check=True
    )
    assert "No strategy is better" in run.stdout


@pytest.mark.slow
def test_salet_is_certified_as_the_best_of_all_openers(path):
    solve(Position(Dictionary.builtin("original")), certificate=path)
    found = verify(path, Dictionary.builtin("original"))
    assert (found.optimal, found.total, path.stat().st_size < 20_000_000) == (True, 7920, True)
