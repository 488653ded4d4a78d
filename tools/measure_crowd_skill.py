"""Measure the typical skill that a review shows: python tools/measure_crowd_skill.py

It grades seeded games of the crowd in each mode, on `nyt` with the prior common. Run it again when
the crowd or the skill changes.
"""

import json
import random
from statistics import median_low

from scoredle import Position, load_dictionary, review
from scoredle.bots.crowd import SKILLS, crowd_for
from scoredle.game.puzzles import sample_answers
from scoredle.reviews.grades import grade_within
from scoredle.rules.modes import Mode
from scoredle.rules.patterns import score
from scoredle.solver.limits import Limits, budget_for
from scoredle.solver.table_cache import TableCache

GAMES = 400


def median_skill(mode: Mode, games: int = GAMES, seed: int = 0) -> int:
    start = Position(load_dictionary(prior="common"), mode=mode)
    crowd, rng = crowd_for(start.dictionary, ()), random.Random(seed)
    tables, skills = TableCache(expects_many=True), []
    for (answer,) in sample_answers(start, games, seed):
        position = start
        while not position.over:
            guess = crowd.guess(position, rng)
            position = position.after(guess, score(guess, answer))
        counted = review(
            [clue.guess for clue in position.clues], answer, start.dictionary, mode=mode
        )
        skills.append(grade_within(counted, budget_for(start), Limits(threads=1), tables).skill)
    return median_low(skills)


if __name__ == "__main__":
    SKILLS.write_text(json.dumps({mode: median_skill(mode) for mode in Mode}) + "\n", "utf-8")
    print(SKILLS.read_text("utf-8"))
