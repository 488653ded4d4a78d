"""What was read into a dictionary, and what was left out."""

from collections import Counter

from scoredle.results import result
from scoredle.words.dictionary import Dictionary, or_default


@result
class WordsSummary:
    """`skipped` counts entries of all the files by reason; `examples` has a few of each."""

    name: str
    dictionary: int
    answers: int
    length: int
    alphabet: tuple[str, ...]
    prior: str
    prior_note: str
    skipped: dict[str, int]
    examples: dict[str, tuple[str, ...]]


def describe_words(dictionary: Dictionary) -> WordsSummary:
    dictionary = or_default(dictionary)
    reports = dictionary._reports
    skipped = sum((report.skipped for report in reports), Counter[str]())
    examples = {
        reason: tuple(entry for report in reports for entry in report.examples.get(reason, ()))
        for reason in skipped
    }
    return WordsSummary(
        name=dictionary.name,
        dictionary=len(dictionary),
        answers=len(dictionary.answers),
        length=dictionary.length,
        alphabet=dictionary.alphabet,
        prior=dictionary.prior.name,
        prior_note=dictionary.prior.note,
        skipped=dict(skipped.most_common()),
        examples=examples,
    )
