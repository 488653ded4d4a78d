import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoredle import ScoredleError, ShareError, grade, review, review_share, share_text
from scoredle.game.record import GameRecord
from scoredle.importers.shares import read_share

CASES = json.loads((Path(__file__).parent.parent / "data/shares.json").read_text("utf-8"))["cases"]
TEXTS = {case["what"]: case["text"] for case in CASES}
ROWS = (("", "YGNNN"), ("", "YNNGY"), ("", "GGGGG"))
GRID = "🟨🟩⬛⬛⬛\n🟨⬛⬛🟩🟨\n🟩🟩🟩🟩🟩"
WON = ["irate", "round", "drink"]
LOST = ["idols", "brose", "store", "swore", "spore", "score"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_reference_shares(case):
    if "refused" in case:
        with pytest.raises(ShareError, match=case["refused"]):
            review_share(case["text"], answer="drink")
        return
    result = review_share(case["text"], answer=case["answer"])
    assert (result.puzzle, result.mode) == (case["puzzle"], case["mode"])
    assert [turn.pattern for turn in result.turns] == case["patterns"]
    guesses = case.get("guesses", [None] * len(result.turns))
    assert [turn.guess for turn in result.turns] == guesses


@pytest.mark.parametrize(
    "text",
    [
        *(f"Wordle 1{separator}234 3/6\n\n{GRID}" for separator in " '’\u202f\u2009٬"),
        f"wordle #1234 3/6\n{GRID}",
        f"**Wordle 1,234 3/6**\n{GRID}",
        f"*Ann*: *Wordle 1,234 3/6*\n{GRID}",
        f"Wordle 1,234 *3/6*\n{GRID}",
        f"WORDLE NO 1234 3/6\n{GRID}",
        f"Wordle 1,234 3/6 (yesterday Wordle 1,233 4/6)\n{GRID}",
        f"12/11\n{GRID}\nWordle 1,234 3/6",
        f"#Heardle\n🔊🟩⬜⬜⬜⬜\n\nWordle 1,234 3/6\n{GRID}",
        f"Wordle 1,234 3/6\n{GRID}\nWordle 1,233 4/6* was worse",
        f"#Tradle #9 1/6\n🟩🟩🟩🟩🟩\n\nWordle 1,234 3/6\n{GRID}\n\nDaily Quordle 5\n{GRID}",
        f"Wordle 1,234 3/6\n{GRID}\n\nLa palabra del día #9 1/6\n🟩🟩🟩🟩🟩",
        f"Wordle ١٬٢٣٤ 3/6\n{GRID}",
        f"\u200eWordle 1,234 🎉 3/6 {GRID}".replace("\n", " "),
        f"Wordle 1,234 3/6{GRID}".replace("\n", ""),
        f"Wordle 1,234 3/6\n{GRID}".replace("\n", "<br>"),
        f"> Wordle 1,234 3/6\n{GRID}".replace("\n", "\n> "),
        f"So many 🟨 today, 2/3 of us failed!\nWordle 1,234 3/6\n{GRID} phew!\n#Wordle1234",
        "Wordle 1,234 3/6\n" + "\n".join(" ".join(row) for row in GRID.split()),
        f"Wordle 1,234 3/6\n{GRID}".replace("🟩", ":green_square: ")
        .replace("⬛", "⬛ ")
        .replace("🟨", "🟨 "),
        f"Wordle 1,234 3/6\n{GRID}".replace("🟩", "💚").replace("🟨", "💛"),
    ],
)
def test_other_spellings_of_one_share(text):
    assert read_share(text, 5) == GameRecord(ROWS, None, 1234, "normal", 6)


@pytest.mark.parametrize(
    "header", ["*Wordle 5 3/6**", "**Wordle 5 3/6\\***", "* Wordle 5 3/6*", "d*mn Wordle 5 3/6*"]
)
def test_hard_mode_beside_other_stars(header):
    assert read_share(f"{header}\n{GRID}", 5).mode == "hard"


@pytest.mark.parametrize(
    "name",
    ["La palabra del día #", "Wordle (ES) #", "Wördl ", "Par🇮🇹le n°", "Woordle ", "Wordle Türkçe "],
)
def test_a_clones_number_is_not_the_nyts(name):
    assert read_share(f"{name}412 3/6\n\n{GRID}", 5) == GameRecord(ROWS, None, None, "normal", 6)


@pytest.mark.parametrize(
    "words",
    [
        "irate / round / drink",
        "Irate, round and then drink.",
        '"irate", "round", "drink"',
        "• irate\n• round\n• drink",
        "irate ➡️ round ➡️ drink",
        "irate… round… drink",
        "_irate_ _round_ _drink_",
        "irate (86)\nround (1)\ndrink",
        "1: irate 2: round 3: drink",
    ],
)
def test_words_by_a_grid_may_be_listed_in_any_way(words):
    for text in (f"Wordle 5 3/6\n{GRID}\n{words}", f"{words}\nWordle 5 3/6\n{GRID}"):
        assert list(read_share(text, 5).guesses) == WON


@pytest.mark.parametrize("layout", ["{}", "Words: {}", "{} (shore)", "{}\nAnswer: shore"])
def test_a_lost_games_words_may_be_followed_by_its_answer(layout):
    grid = share_text(review(LOST, "shore"), "plain")
    assert list(read_share(f"{grid}\n{layout.format(' '.join(LOST))}", 5).guesses) == LOST


def test_our_layouts_are_those_of_scoredle_com():
    assert share_text(review(WON), "plain") == TEXTS["Scoredle, plain"]
    assert share_text(review(WON), "reddit") == TEXTS["Scoredle for Reddit"]
    lost = review(LOST, "shore", mode="hard")
    assert share_text(lost, "discord") == TEXTS["Scoredle for Discord, a lost game"]


@pytest.mark.parametrize("tiles", ["normal", "high-contrast", "letters"])
@pytest.mark.parametrize("layout", ["plain", "discord", "reddit"])
@pytest.mark.parametrize(
    ("guesses", "answer"), [(WON, "drink"), (LOST, "shore"), (LOST[:2], "shore")]
)
def test_our_output_reads_back(guesses, answer, layout, tiles):
    game = review(guesses, answer, mode="hard")
    text = share_text(game, layout, tiles=tiles)
    assert review_share(text, guesses if layout == "plain" else (), answer) == game
    assert layout != "plain" or not any(word.upper() in text for word in guesses)


def test_a_graded_share_ends_with_the_summary():
    graded = grade(review(["tarse", "drink"]))
    text = share_text(graded, "reddit")
    assert f"{graded.summary} Most players take about" in text.splitlines()[-1]
    assert review_share(text.replace(">", "&gt;")).answer == "drink"


def test_a_bare_grid_lists_what_could_have_been_played():
    first, _, last = review_share(GRID, answer="drink").turns
    assert "irate" in first.could_be
    assert (first.guess, first.valid, last.could_be) == (None, None, ("drink",))


@pytest.mark.parametrize(
    ("text", "guesses", "answer", "cause"),
    [
        (GRID, ["irate", "crane", "drink"], None, "Row 2 does not match"),
        (GRID, ["irate"], None, "3 rows"),
        (GRID, [], None, "no words"),
        ("🟩🟩🟩🟩🟨\n🟩🟩🟩🟩🟩", [], "drink", "Row 1"),
        (TEXTS["Scoredle for Reddit"], [], "brink", "Row 2"),
        (TEXTS["Scoredle for Discord, a lost game"], [], None, "its answer.*shore smore snore"),
        (f"{TEXTS['comma']}\n\n{TEXTS['high contrast']}", [], "drink", "several"),
        (f"{GRID}\n\n{GRID}", [], "drink", "several"),
        (f"Wordle 1 4/6\n{GRID}", [], "drink", "says 4/6"),
        (f"Daily Quordle 500\n6️⃣7️⃣\n{GRID}", [], "drink", "not a Wordle share"),
        (f"nerdlegame 728 3/6\n{GRID}", [], "drink", "not a Wordle share"),
        ("Wordle 5 1/6\n🟩🟩🟩🟩🟩🟩", [], "drink", "6 tiles"),
        ("hello", [], "drink", "no grid"),
        pytest.param("🟩" * 250_001, [], "drink", "1 MB", id="huge"),
    ],
)
def test_refusals(text, guesses, answer, cause):
    with pytest.raises(ShareError, match=cause):
        review_share(text, guesses, answer)


PIECES = [
    *"🟩🟨⬛🟪 \n*/|,.()X?0136²",
    "Wordle ",
    "Scoredle ",
    "3/6",
    "🟩" * 5,
    GRID,
    ">!DRINK!<",
    "GGGGG",
    "&#0;",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@pytest.mark.parametrize("examples", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_any_text_gives_a_review_or_a_refusal(examples):
    @settings(max_examples=examples)
    @given(TEXT)
    def check(text):
        with suppress(ScoredleError):
            assert review_share(text).turns

    check()
