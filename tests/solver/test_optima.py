"""The optima that Alex Selby published. The searches over all openers run with `-m slow`."""

import pytest

from scoredle import Dictionary, Position, solve

OPENERS = {
    ("original", "normal", 6): "salet 7920 reast 7923 crate 7926 trace 7926 slate 7928",
    ("original", "hard", 6): "salet 8122 least 8127 reast 8134",
    ("original", "hard", 5): "palet 8206",
    ("nyt-2309", "normal", 6): "tarse 7883 salet 7894 reast 7896",
    ("nyt-2309", "hard", 6): "salet 8097 least 8104 reast 8112",
    ("nyt", "normal", 6): "tarse 11219 salet 11235 caret 11252 sater 11261 torse 11265 "
    "slate 11283 crane 11309 raise 11373 house 11673 adieu 11815",
    ("nyt", "hard", 6): "tarse 11627 plast 11653 least 11654",
}


def start(words, mode, max_guesses):
    return Position(Dictionary.builtin(words), mode=mode, max_guesses=max_guesses)


def published(rules):
    words = OPENERS[rules].split()
    return [
        (guess, int(total), 0, True) for guess, total in zip(words[::2], words[1::2], strict=True)
    ]


def summary(solution):
    return solution.best, solution.total, solution.losses, solution.proven


@pytest.mark.parametrize("rules", [("nyt", "normal", 6), ("original", "hard", 6)], ids=str)
def test_the_best_opener_has_its_value(rules):
    """The next test has these and all the others."""
    best = published(rules)[0]
    assert summary(solve(start(*rules), best[0])) == best


@pytest.mark.slow
@pytest.mark.parametrize("rules", OPENERS, ids=str)
def test_all_the_openers_have_their_values(rules):
    assert [summary(solve(start(*rules), guess)) for guess, *_ in published(rules)] == published(
        rules
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", OPENERS, ids=str)
def test_no_opener_is_better(rules):
    assert summary(solve(start(*rules))) == published(rules)[0]
