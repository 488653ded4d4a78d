"""What the drills of many days add up to."""

import random
import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from statistics import fmean

import pytest
from claims import check_fault, check_merits

from scoredle import Engine, Position
from scoredle.actions.drills import find_drills, nudge_drill, try_drill
from scoredle.actions.player import Player, Settings
from scoredle.solver.limits import Limits
from scoredle.storage.autosave import Autosave
from scoredle.training.drills import Theme, attempt, give_up
from scoredle.words.familiar import familiar_words

import naive
from sweeps import slow

FIRST, COMMON = date(2026, 3, 1), Settings(prior="common")


@pytest.fixture
def player():
    with Autosave() as archive:
        yield Player(Position(), archive, FIRST)


def on(player, day):
    return replace(player, today=FIRST + timedelta(day))


def solutions(drill):
    position = drill.position
    known = familiar_words(position.dictionary)
    moves = [move for move in Engine(threads=1).moves(position) if move.guess in known]
    return [
        move.guess
        for move in moves
        if move.expected <= moves[0].expected + 0.05 + 1e-9
        and move.win_chance >= moves[0].win_chance
    ]


def explained(drill):
    """The solution, once all that is said of it and of a miss has been checked."""
    shown, position = give_up(drill, Limits()), drill.position
    check_merits(shown.text, shown.solution, position)
    groups = naive.groups(shown.solution, position.likely)
    assert {pattern: sorted(words) for pattern, words in shown.groups.items()} == groups
    word = random.Random(drill.id).choice(position.legal)
    if not (missed := attempt(drill, word, Limits())).solved:
        check_fault(missed.text.split(". ", 2)[2], word, shown.solution, position)
        together = [some for some in naive.groups(word, position.likely).values() if some[1:]]
        assert sorted(map(sorted, missed.groups.values())) == sorted(together)
    return shown.solution


def goes_for_it(drill):
    return explained(drill) in drill.position.likely


@pytest.mark.parametrize("days", [2, slow(30)])
def test_a_new_players_days_mix_their_lessons(player, days):
    rng, seen, kinds = random.Random(0), set(), []
    for day in range(days):
        found = find_drills(today := on(player, day), COMMON)
        new = [drill for drill in found.drills if drill.clues not in seen]
        assert (len(found.drills), len(new) >= 2) == (5, True)
        assert len({drill.theme for drill in found.drills}) >= 3
        for one, other in combinations(found.drills, 2):
            assert one.clues[: len(other.clues)] != other.clues[: len(one.clues)]
        kinds += map(goes_for_it, new)
        if day == 0:
            assert all(len(solutions(drill)) >= 3 for drill in new if drill.theme != "opener")
        for drill in found.drills:
            seen.add(drill.clues)
            try_drill(today, drill, explained(drill), gives_up=rng.random() < 0.4)
    assert 0.3 <= fmean(kinds) <= 0.7


@pytest.mark.parametrize("days", [1, slow(10)])
@pytest.mark.parametrize("theme", Theme)
def test_each_theme_teaches_what_its_title_says(player, theme, days):
    count = 4 if days == 1 else 10
    found = [
        drill
        for day in range(days)
        for drill in find_drills(on(player, day), COMMON, count, theme).drills
    ]
    assert [drill.theme for drill in found] == [theme] * days * count
    share = fmean(map(goes_for_it, found))
    assert theme is not Theme.PROBE or 0.4 <= share <= 0.6
    for drill in found:
        if theme is Theme.OPENER and drill.position.likely_count > 60:
            continue  # the value of every word would take long
        assert len(words := solutions(drill)) >= 3
        if theme is Theme.PROBE:
            assert len({word in drill.position.likely for word in words}) == 1
        if theme is Theme.DOUBLE:
            assert all(len(set(word)) < 5 for word in words)
            assert "double letter" in give_up(drill, Limits()).text


@pytest.mark.slow
def test_drills_get_harder_as_the_player_succeeds(player):
    levels, counts = [], {}
    for day in range(7):
        found = find_drills(today := on(player, day), COMMON)
        levels.append(found.level)
        for drill in found.drills:
            if drill.theme is not Theme.OPENER:
                counts.setdefault(found.level, []).append(len(solutions(drill)))
            try_drill(today, drill, explained(drill))
    assert (levels[0], levels[-1], sorted(levels)) == (1, 3, levels)
    assert (min(counts[1]) >= 3, max(counts[3]) <= 2) == (True, True)


def test_the_end_of_a_day_tells_what_is_due_and_themes_do_not_use_it_up(player):
    for drill in find_drills(player, COMMON, 6, "endgame").drills:
        try_drill(player, drill, "", gives_up=True)
    assert len(find_drills(player, COMMON).drills) == 5
    found = find_drills(tomorrow := on(player, 1), COMMON).drills
    assert Counter(drill.theme for drill in found)[Theme.ENDGAME] == 3
    for drill in found:
        try_drill(tomorrow, drill, "", gives_up=True)
    done = find_drills(tomorrow, COMMON)
    assert (done.drills, done.outlook) == ((), "3 earlier drills are still due.")


def test_nudges_lead_to_the_solution_without_naming_it(player):
    for drill in find_drills(player, COMMON).drills:
        text, word = " ".join(nudge_drill(player, drill)), explained(drill)
        assert not re.search("[A-Z]{5}", text)
        assert {*re.findall(r"\b[A-Z]\b", text)} <= {*word.upper()}
        assert ("Probe" in text) <= (word not in drill.position.likely)
