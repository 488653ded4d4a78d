"""The prior `history` with a calendar."""

import json
from datetime import date, timedelta

import pytest

from scoredle import Calendar, Dictionary, Position, ScoredleError, daily_answer, simulate
from scoredle.game.puzzles import choose_answers
from scoredle.solver.book import related_books
from scoredle.trees.tree import cost_of
from scoredle.trees.verification import verify
from scoredle.trees.writer import write_tree

from puzzle_server import made_up_answers

NYT, ORIGINAL = Dictionary.builtin(), set(Dictionary.builtin("nyt-2309").answers)
ADDED = sorted(set(NYT.answers) - ORIGINAL)
DAY = date(2025, 6, 1)
PAST = made_up_answers(DAY + timedelta(20))


def before(day, answers):
    return NYT.with_history(calendar=Calendar(answers), day=day)


def share(dictionary, words):
    chances = Position(dictionary).probabilities
    return sum(chances[word] for word in words)


@pytest.mark.parametrize("day", [DAY, date(2026, 3, 1), date.today()])
def test_a_day_and_later_ones_change_nothing_that_is_advised_for_it(cli, keep_calendar, day):
    answers, advice = made_up_answers(date.today()), []
    changed = made_up_answers(date.today(), seed=1) | {day: "kefir"}
    for calendar in (answers, answers | {when: changed[when] for when in changed if when >= day}):
        keep_calendar(calendar)
        dating = f"--date {day}" * (day != date.today())
        advice.append(
            (
                before(day, calendar),
                cli(f"hint slant=GNNNN --prior history --strategy entropy --json {dating}").json,
                cli(f"assist slant=GNNNN chore=NYNNN --prior history {dating}", stdin="/words").out,
            )
        )
    assert advice[0] == advice[1]
    assert f"through {day - timedelta(1)}" in json.dumps(advice[0][1])


def test_the_shares_follow_the_recent_puzzles():
    lately = {DAY - timedelta(n + 1): ADDED[n] for n in range(0, 60, 2)}
    long_ago = {day - timedelta(600): word for day, word in lately.items()}
    unused = set(ADDED) - set(lately.values())
    assert 0.25 < share(before(DAY, PAST | lately), unused) < 0.4
    assert share(before(DAY, PAST | long_ago), unused) < 0.04


def test_a_repeat_is_likelier_the_older_it_is():
    repeats = {DAY - timedelta(n): PAST[min(PAST) + timedelta(n)] for n in range(1, 20)}
    rare = [w for w in ADDED if w not in Dictionary.builtin("english").answers][:3]
    uses = {DAY - timedelta(age): word for age, word in zip((30, 900, 1400), rare, strict=True)}
    young, middle, old = before(DAY, PAST | repeats | uses).weights(rare)
    assert 1 == young < middle < old


def test_a_new_word_joins_from_the_day_after_its_use_and_changes_no_puzzle_of_ours():
    answers = PAST | {DAY: "kefir"}
    assert before(DAY, answers).answers == NYT.answers
    after = before(DAY + timedelta(1), answers)
    assert set(after.answers) - set(NYT.answers) == {"kefir"}
    for n in range(20):
        day = DAY + timedelta(n)
        assert daily_answer(after, day) == daily_answer(NYT, day)
        assert choose_answers(Position(after), seed=n) == choose_answers(Position(NYT), seed=n)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_books_tree_grows_to_take_new_words(tmp_path, mode):
    new = {DAY - timedelta(n): word for n, word in enumerate(["kefir", "loris", "lorel"], 1)}
    position = Position(before(DAY, PAST | new), mode=mode)
    tree = related_books(position)[0].tree_for(position)
    write_tree(tmp_path / "tree.txt", tree, position)
    checked = verify(tmp_path / "tree.txt", position.dictionary, mode=mode)
    assert (checked.ok, checked.games) == (True, len(NYT.answers) + len(new))
    assert checked.total == cost_of(tree).total


def test_an_empty_calendar_changes_nothing():
    assert NYT.with_history(calendar=Calendar()) == NYT.with_history()


def test_an_old_calendar_is_named_once(cli, keep_calendar):
    line = "hint slant=GNNNN --strategy entropy"
    for age, notices in ((31, 0), (32, 1)):
        keep_calendar({date.today() - timedelta(age): "crane"})
        assert cli(f"{line} --prior history").err.count("scoredle update") == notices
    assert cli(line).err == ""


def test_past_puzzles_are_played_with_what_was_known_the_day_before():
    weights = []

    def likeliest(position):
        if not position.clues:
            weights.append(position.dictionary.weights([PAST[DAY]])[0])
        return next(iter(position.probabilities))

    dates = {"since": DAY, "until": DAY + timedelta(1), "calendar": Calendar(PAST)}
    result = simulate(Position(NYT.with_history()), likeliest, **dates)
    assert [game.answer for game in result.played] == [PAST[DAY], PAST[DAY + timedelta(1)]]
    assert weights[0] > 100 > 1 == weights[1]
    assert (result.mean, result.weighted) == (result.total / 2, False)
    assert result.standard_error == pytest.approx(abs(result.played[0].cost - result.mean))


def test_simulating_stops_short_of_today(cli, keep_calendar):
    today = date.today()
    keep_calendar({today - timedelta(2): "tarse", today - timedelta(1): "sushi", today: "swish"})
    done = cli(f"simulate --since {today - timedelta(3)} --until today --json")
    assert done.json["played"][0]["guesses"] == ["tarse"]
    assert done.json["hardest"] == ["sushi", "tarse"]
    assert "for 1 day of these" in done.err


@pytest.mark.parametrize("more", [{"games": 3}, {"targets": ["crane"]}, {"calendar": None}])
def test_past_puzzles_go_with_a_calendar_and_no_other_answers(more):
    with pytest.raises(ScoredleError, match=r"Past puzzles|calendar has no"):
        simulate(**{"since": DAY, "calendar": Calendar(PAST)} | more)
