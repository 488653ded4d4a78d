"""How likely each answer is. The search needs whole numbers, so weights are rounded here, once."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from scoredle.errors import WordListError
from scoredle.phrases import plural

MAX_TOTAL_WEIGHT = 1 << 24  # keeps every cost of the search within 64 bits

Weight = float | Decimal | Fraction


@dataclass(frozen=True)
class Prior:
    """`note` says what it assumes and how it was rounded. Without `weights`, all are equal."""

    name: str
    note: str
    weights: Mapping[str, int] | None = field(default=None, repr=False)

    def weigh(self, words: Iterable[str]) -> list[int]:
        weights = self.weights or {}
        return [weights.get(word, 1) for word in words]


COMMON = "common"
FLAT = Prior("flat", "every likely word is equally likely")


def make_prior(name: str, weights: Mapping[str, Weight]) -> Prior:
    """Whole weights in the same ratios, or in nearly the same if those would be too large."""
    exact = {word: _as_fraction(word, weight) for word, weight in weights.items()}
    unit = math.lcm(*(weight.denominator for weight in exact.values()))
    whole = _lowest_terms({word: int(weight * unit) for word, weight in exact.items()})
    total = sum(whole.values())
    if total <= MAX_TOTAL_WEIGHT:
        return Prior(name, f"{plural(len(whole), 'weight')}, used exactly", whole)
    room = MAX_TOTAL_WEIGHT - len(whole)  # rounding adds at most 1 to each
    rounded = {
        word: max((2 * weight * room + total) // (2 * total), 1) for word, weight in whole.items()
    }
    raised = sum(2 * weight * room < total for weight in whole.values())
    note = f"{plural(len(whole), 'weight')}, rounded to whole parts of {sum(rounded.values()):,}"
    return Prior(
        name, note + f"; {raised:,} raised to one part" * (raised > 0), _lowest_terms(rounded)
    )


def _as_fraction(word: str, weight: Weight) -> Fraction:
    try:
        exact = Fraction(str(weight))  # by way of text, so that 0.1 is one tenth
    except ValueError:
        exact = Fraction(0)
    if exact <= 0:
        raise WordListError(f"The weight of {word} must be a positive number, not {weight}")
    return exact


def _lowest_terms(weights: dict[str, int]) -> dict[str, int]:
    divisor = math.gcd(*weights.values())
    return {word: weight // divisor for word, weight in weights.items()}
