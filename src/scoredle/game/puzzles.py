"""Choosing answers. Hashes, unlike `random`, give the same words on every Python version."""

import hashlib
import random
from datetime import date

from scoredle.errors import ScoredleError, expect
from scoredle.game.boards import AnyPosition
from scoredle.phrases import plural, quoted
from scoredle.words.dictionary import Dictionary, or_default, usual_answers

MAX_GAMES, MAX_GAMES_ON_BOARDS = 10_000_000, 1_000_000  # in a sample


def daily_answer(dictionary: Dictionary, day: date | None = None) -> str:
    """Scoredle's own puzzle for a day: today, by the local calendar, unless given.

    The days run through the shuffled answer list, so no word repeats within a round.
    """
    answers = usual_answers(or_default(dictionary))
    round_number, turn = divmod(expect(day or date.today(), date, "day").toordinal(), len(answers))
    return sorted(answers, key=lambda word: _hash(f"daily {round_number} {word}"))[turn]


def choose_answers(
    start: AnyPosition,
    answer: str | None = None,
    seed: int | None = None,
    daily: bool = False,
    today: date | None = None,
) -> tuple[str, ...]:
    """For each board the answer that was named, that of a seed or of today, or a random one."""
    if (answer is not None) + (seed is not None) + daily > 1:
        raise ScoredleError("Choose only one of an answer, a seed and the daily puzzle")
    dictionary, count = start.dictionary, len(start.boards)
    if answer is not None:
        return read_answers(start, answer)
    if daily and count == 1:
        return (daily_answer(dictionary, today),)
    source = f"daily {today or date.today()} {count}" if daily else f"seed {seed}"
    number = random.getrandbits(256) if seed is None and not daily else _hash(source)
    chosen, unused = list[str](), list[str]()
    for _ in range(count):
        unused = unused or list(usual_answers(dictionary))  # only a tiny list repeats a word
        chosen.append(unused.pop(number % len(unused)))
        number = _hash(str(number))
    return tuple(chosen)


def read_answers(start: AnyPosition, text: str) -> tuple[str, ...]:
    """Typed answers, separated by commas: one for each board."""
    words = text.split(",")
    if len(words) > 1 and not all(word.strip() for word in words):
        raise ScoredleError(f"{quoted(text)} lacks an answer: write them with no spaces, as a,b")
    if len(words) != len(start.boards):
        raise ScoredleError(
            f"{quoted(text)} has {plural(len(words), 'answer')} for "
            f"{plural(len(start.boards), 'board')}: give one for each, separated by commas"
        )
    return tuple(map(start.dictionary.lookup, words))


def check_game_count(games: int) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise ScoredleError(f"Ask for 1 to {MAX_GAMES:,} games, not {games:,}", setting="games")


def sample_answers(position: AnyPosition, games: int, seed: int) -> list[tuple[str, ...]]:
    """The answers of random games, drawn by the prior and different from board to board."""
    check_game_count(games)
    rng, chances = random.Random(seed), [board.probabilities for board in position.boards]
    if len(chances) == 1:
        return rng.choices([(word,) for word in chances[0]], list(chances[0].values()), k=games)

    def draw() -> tuple[str, ...]:
        chosen: list[str] = []
        for board in chances:
            unused = {word: board[word] for word in board if word not in chosen} or board
            chosen += rng.choices(list(unused), list(unused.values()))
        return tuple(chosen)

    if games > MAX_GAMES_ON_BOARDS:
        raise ScoredleError(
            f"Several boards are played for {MAX_GAMES_ON_BOARDS:,} games at most", setting="games"
        )
    return [draw() for _ in range(games)]


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest())
