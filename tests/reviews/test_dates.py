"""A date supplies the answer, and never spoils today's."""

from datetime import date, timedelta

import pytest

from scoredle import Archive, Calendar, ScoredleError, grade, review, review_share, share_text
from scoredle.words.history import History
from scoredle.words.puzzle_numbers import puzzle_number

from sweeps import slow

TODAY, DAY = date.today(), date(2024, 11, 4)  # puzzle 1,234
ANSWERS = {DAY: "shore", TODAY: "swish", TODAY + timedelta(1): "plumb"}
LOST = "idols brose store swore spore score"
GRID = "Wordle 1,234 2/6\n🟩⬛⬛⬛⬛\n🟩🟩🟩🟩🟩"


@pytest.fixture(autouse=True)
def _calendar(keep_calendar):
    keep_calendar(ANSWERS)


@pytest.mark.parametrize("dating", ["--date 2024-11-04", "--puzzle 1234"])
def test_a_lost_game_is_saved_as_lost(cli, dating):
    game = cli(f"review {LOST} {dating} --counts --save --json").json
    assert (game["answer"], game["won"], game["over"]) == ("shore", False, True)
    assert "The calendar has SHORE for 2024-11-04" in game["remarks"][0]
    with Archive() as archive:
        assert [saved.status for saved in archive.games()] == ["lost"]


def test_a_disagreement_is_named_and_the_answer_settles_it(cli):
    line = "review slant sushi --puzzle 1234 --counts"
    assert "not won. If it was, check the date or name its answer. (see --answer)" in " ".join(
        cli(line).out.split()
    )
    settled = cli(f"{line} --answer sushi --json").json
    assert (settled["won"], "SHORE" in settled["remarks"][0]) == (True, True)
    assert "row 2" in cli("review slant sushi --paste - --counts", stdin=GRID).err
    assert cli("review slant sushi --paste - --counts --answer sushi", stdin=GRID).status == 0


def test_a_pasted_number_supplies_the_answer(cli):
    bare = cli("review --paste - --json", stdin=GRID).json
    assert (bare["answer"], "slant" in bare["turns"][0]["could_be"]) == ("shore", True)
    assert cli("review slant --paste - --counts --json", stdin=GRID).json["won"]
    lost = share_text(review(LOST.split(), "shore"), "reddit")
    assert review_share(lost, puzzle=1234, calendar=Calendar(ANSWERS)).answer == "shore"


def test_the_library_uses_no_calendar_unless_it_is_given_one():
    assert review(LOST.split(), puzzle=1234).won
    assert not review(LOST.split(), puzzle=1234, calendar=Calendar.load()).won


def test_another_language_has_no_calendar(cli):
    assert cli("review store score --words english --puzzle 1234 --counts --json").json["won"]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("review slant chore --date today", 2),
        ("review slant chore --save", 2),
        ("review slant chore --date today --max-guesses 2", 2),
        ("review slant=GNNNN --date today --json --counts", 0),
        ("review slant=GNNNN sushi=GGGGG --date today", 2),
        ("review slant sushi --answer sushi --date today --json --counts", 0),
        ("review slant --answer sushi --date today --json --counts", 0),
    ],
)
def test_todays_answer_is_not_told_before_it_is_found_or_lost(cli, line, status):
    outcome = cli(line)
    assert outcome.status == status
    assert outcome.err if status else outcome.out
    assert "swish" not in (outcome.out + outcome.err).lower()


def test_todays_answer_serves_a_finished_game(cli):
    assert cli("review slant swish --save --counts --json").json["puzzle"] == puzzle_number(TODAY)
    assert cli(f"review {LOST} --date today --counts --json").json["answer"] == "swish"


def test_advice_for_tomorrow_does_not_know_todays_answer():
    def weights(answer):
        calendar = Calendar({DAY: "shore", TODAY: answer})
        return History(calendar=calendar, day=TODAY + timedelta(1)).prior().weights

    assert weights("swish") == weights("plumb")


def test_tomorrow_has_no_answer():
    assert Calendar(ANSWERS).latest == TODAY
    assert "swish" not in repr(Calendar(ANSWERS))


@pytest.mark.parametrize(("words", "answer"), [(LOST, "shore"), ("slant chore", "sushi")])
def test_colours_alone_give_the_same_grades(words, answer):
    known = grade(review(words.split(), answer))
    blind = grade(review(known.position.clues))
    assert (blind.answer, blind.bot, blind.over) == (None, None, known.over)
    assert blind.turns == known.turns


@pytest.mark.parametrize("hurried", [True, slow(False)])
def test_colours_that_no_likely_word_fits_are_graded(hurried):
    graded = grade(review(["slant=GNNNN", "sighs=GNGGG"]), stop=lambda: hurried)
    assert graded.position.likely == ("sughs",)
    assert "were added" in graded.remarks[0]


def test_colours_are_checked_against_the_answer():
    with pytest.raises(ScoredleError, match="Row 1 does not match"):
        review(["slant=NNNNN", "sushi"])
    with pytest.raises(ScoredleError, match="colours of SLANT"):
        review(["slant", "chore=NYNNN"])


def test_a_lost_game_with_yesterdays_answer_is_not_saved_under_today(cli, keep_calendar):
    keep_calendar({TODAY - timedelta(1): "shore"})
    result = cli(f"review {LOST} --answer shore --save --counts")
    assert (result.status, result.err) == (2, "This was yesterday's answer (see --date)\n")


def test_a_win_on_another_days_answer_is_offered_that_day(cli):
    result = cli("review slant=GNNNN shore=GGGGG --date today --counts")
    assert result.err == "This was the answer of 4 Nov 2024 (see --date)\n"


def test_a_script_does_not_save_a_win_as_the_next_days_loss(cli, keep_calendar):
    keep_calendar({DAY: "score", DAY + timedelta(1): "shore"})
    assert cli(f"review {LOST} --date {DAY + timedelta(1)} --save --counts").status == 2
    with Archive() as archive:
        assert archive.games() == []


@pytest.mark.parametrize(
    ("rows", "blame"),
    [
        ("plant=GNNNN shore=GGGGG", "PLANT shows NNNNN against SHORE, not GNNNN. Check that word"),
        ("slant=GNNNN chore=NGGGG spore=GGGGG", "row 3: check the word SPORE"),
    ],
)
def test_a_mistyped_word_is_blamed_and_not_the_date(cli, rows, blame):
    assert blame in cli(f"review {rows} --date {DAY} --counts").err


def test_a_last_word_that_is_taken_for_todays_answer_is_named(cli, keep_calendar):
    keep_calendar({})
    (remark,) = cli("review slant chore --save --counts --json").json["remarks"]
    assert "your last word, CHORE, is taken for it" in remark
    assert cli("review slant chore --date yesterday --counts --json").json["remarks"] == []


def test_a_share_of_an_nyt_game_comes_back_with_its_number():
    game = review(["slant", "chore", "sushi"], puzzle=1234)
    assert share_text(game).startswith("Scoredle 1,234 3/6")
    assert review_share(share_text(game, "discord")) == game


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        ("slant chore sushi\n{}", ["slant", "chore", "sushi"]),
        ("{}\n\nmy words: SLANT, CHORE, SUSHI", ["slant", "chore", "sushi"]),
        ("{}\n1. slant\n2. chore\n3. sushi", ["slant", "chore", "sushi"]),
        ("{}\n||slant|| ||chore|| ||sushi||", ["slant", "chore", "sushi"]),
        ("great start today\n{}", [None] * 3),
    ],
)
def test_words_that_are_pasted_with_a_share_are_its_guesses(text, guesses):
    share = "Wordle 1,234 3/6\n\n🟩⬛⬛⬛⬛\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
    assert [
        turn.guess for turn in review_share(text.format(share), answer="sushi").turns
    ] == guesses


def test_a_past_puzzle_goes_on_when_it_is_chosen_again(cli):
    cli(f"play --date {DAY}", stdin="slant\n")
    assert "You won in 2" in cli(f"play --date {DAY}", stdin="shore\n").out
    assert "You won in 1" in cli(f"play --date {DAY}", stdin="shore\n").out
