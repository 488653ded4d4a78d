"""One player's real games, from a clone of tphummel/wordle."""

import random
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from scoredle import Dictionary


class RealGame(NamedTuple):
    day: date
    guesses: list[str]
    answer: str

    @property
    def arguments(self) -> str:
        return f"{' '.join(self.guesses)} --answer {self.answer}"


def real_games(clone: Path, count: int | None = None) -> list[RealGame]:
    """The finished games whose words are all in `nyt`, by day; or a fixed sample of them."""
    games, nyt = [], Dictionary.builtin()
    for page in sorted(clone.glob("content/w/????-??-??/index.md")):
        text = page.read_text("utf-8")
        words, answer = re.search(r"(?m)^words: (.*)", text), re.search(r'"solution": "(.+)"', text)
        if words and answer:
            game = RealGame(
                date.fromisoformat(page.parent.name), re.findall("[a-z]+", words[1]), answer[1]
            )
            is_over = game.answer in game.guesses[-1:] or len(game.guesses) == 6
            is_over &= game.answer not in game.guesses[:-1]
            if is_over and all(word in nyt for word in (*game.guesses, game.answer)):
                games.append(game)
    return games if count is None else random.Random(0).sample(games, count)
