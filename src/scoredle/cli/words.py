"""scoredle words"""

import scoredle
from scoredle.cli.options import Json, Setup
from scoredle.cli.terminal import print_json
from scoredle.cli.tiles import prior_line
from scoredle.phrases import plural, quoted


def words(setup: Setup, json: Json = False) -> None:
    """Show what was read from the word lists, and what was skipped.

    Examples:
      scoredle words --words english --length 7
      scoredle words --dictionary /usr/share/dict/french --fold-accents
    """
    summary = scoredle.describe_words(setup.dictionary)
    if json:
        print_json(summary)
        return
    print(
        f"{summary.name}: {plural(summary.dictionary, 'word')} of {summary.length} letters, "
        f"{plural(summary.answers, 'possible answer')}"
    )
    print(f"Alphabet ({len(summary.alphabet)}): {' '.join(summary.alphabet)}")
    print(prior_line(setup.dictionary), end="")
    for reason, count in summary.skipped.items():
        examples = ", ".join(map(quoted, summary.examples[reason]))
        print(f"Skipped {count:,}: {reason}" + (f", such as {examples}" if examples else ""))
