"""Share texts, in the layouts of scoredle.com."""

from scoredle.errors import ScoredleError, expect
from scoredle.phrases import listing, quoted
from scoredle.reviews.captions import on_crowd
from scoredle.reviews.counts import Review, Turn, shown_number
from scoredle.reviews.grades import GradedReview
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import is_win
from scoredle.words.dictionary import Dictionary

LAYOUTS = ("plain", "discord", "reddit")
_TILES = {"normal": "🟩🟨⬛", "high-contrast": "🟧🟦⬛", "letters": "GYN"}


def share_text(review: Review, layout: str = "plain", *, tiles: str = "normal") -> str:
    """A game as text to post. `plain` hides the words; `discord` and `reddit` use spoilers.

    `tiles` is `normal`, `high-contrast` or `letters`. A graded review adds its closing line.
    """
    expect(review, Review, "review", ": call review() first")
    check_layout(layout)
    if tiles not in _TILES:
        raise ScoredleError(f"Unknown tiles {quoted(tiles)}: choose {listing(_TILES, 'or')}")
    text = grid_text(review, layout, tiles)
    if isinstance(review, GradedReview):
        text += f"\n\nSkill {review.skill}, luck {review.luck_score}. {review.summary}"
        text += f" {crowd}" if (crowd := on_crowd(review)) else ""
    return text


def grid_text(review: Review, layout: str, tiles: str) -> str:
    signs = str.maketrans("GYN", _TILES[tiles])
    grid = "\n".join(
        turn.pattern.translate(signs) + _caption(turn, layout, review.position.dictionary)
        for turn in review.turns
    )
    score = len(review.turns) if review.won else "X" if review.over else "?"
    star = "" if review.mode is Mode.NORMAL else "*"
    number = "" if shown_number(review) is None else f"{review.puzzle:,} "
    language = review.position.dictionary.lexicon.language
    heading = f"Scoredle {number}{score}/{review.max_guesses}{star}"
    text = heading + (f" in {language.title}" if language else "") + f"\n\n{review.valid:,}\n"
    return text + (f"||{grid}||" if layout == "discord" else grid)


def check_layout(layout: str) -> None:
    if layout not in LAYOUTS:
        raise ScoredleError(f"Unknown layout {quoted(layout)}: choose {listing(LAYOUTS, 'or')}")


def _caption(turn: Turn, layout: str, dictionary: Dictionary) -> str:
    if turn.guess is None:
        return ""
    if layout == "plain":
        return "" if is_win(turn.pattern) else f" {turn.valid:,}"
    word = dictionary.capitals(turn.guess)
    word = f">!{word}!<" if layout == "reddit" else word
    return f" {word}" if is_win(turn.pattern) else f" {word} ({turn.valid:,})"
