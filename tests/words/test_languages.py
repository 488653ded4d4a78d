import random
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from scoredle import (
    Dictionary,
    Engine,
    Position,
    WordError,
    grade,
    hint,
    load_dictionary,
    read_screenshot,
    review,
    review_share,
    solve,
    verify,
)
from scoredle.rules.patterns import score
from scoredle.solver.book import find_book
from scoredle.trees.tree import cost_of
from scoredle.words.familiar import familiar_words
from scoredle.words.languages import LANGUAGES

from drawing import FONTS, THEMES, Shot

EACH = pytest.mark.parametrize("code", LANGUAGES)
ROOT = Path(__file__).parents[2]
ENGLISH = r"NYT|[Mm]ost players|typical|plural|past tense|Wordle|#English"


@EACH
def test_a_list_is_sound(code):
    words = load_dictionary(code, prior="common")
    unwanted = re.sub("#.*", "", (ROOT / f"tools/unwanted/{code}.txt").read_text("utf-8")).split()
    assert len(familiar_words(words)) > 2000
    assert familiar_words(words) <= set(words.answers) <= set(words.words) - set(unwanted)
    assert set("".join(LANGUAGES[code].keyboard)) >= set(words.alphabet)
    assert set(words.weights(words.answers)) == {8, 7, 5, 3, 2}


@pytest.mark.parametrize(
    ("code", "typed", "word", "address"),
    [
        ("es", "ÁRBOL", "arbol", "es.wiktionary.org/wiki/árbol"),
        ("es", "sen\u0303or", "señor", "es.wiktionary.org/wiki/señor"),
        ("es", "senor", "señor", "es.wiktionary.org/wiki/señor"),
        ("pt", "Razão", "razao", "pt.wiktionary.org/wiki/razão"),
        ("fr", "cœur", "coeur", "fr.wiktionary.org/wiki/cœur"),
        ("de", "HÖHE", "hoehe", "de.wiktionary.org/wiki/Höhe"),
        ("de", "groß", "gross", "de.wiktionary.org/wiki/groß"),
    ],
)
def test_words_are_typed_with_or_without_accents(cli, code, typed, word, address):
    assert {Dictionary.builtin(code).lookup(one) for one in (typed, word)} == {word}
    assert address in unquote(cli(f"review {typed} --words {code}").out)


def test_folding_a_users_german_list_is_as_before():
    assert Dictionary(["böser"], language="de", fold_accents=True).words == ("boser",)


@EACH
def test_the_first_hint_is_proven_and_advice_keeps_to_likely_words(code):
    words, rng = load_dictionary(code, prior="common"), random.Random(code)
    assert all(one.proven for one in hint(Position(words)).suggestions)
    for _ in range(5):
        answer = rng.choice(words.answers)
        graded = grade(review([*rng.sample(words.words, 2), answer], answer, words))
        advised = {word for turn in graded.turns for word in (turn.better, turn.familiar_best)}
        assert advised - {None, *(turn.guess for turn in graded.turns)} <= set(words.answers)
        assert all(turn.proven for turn in graded.turns[1:])


def test_a_common_winning_word_is_no_mistake(cli):
    found = cli("review nacer mundo señor --words es --json").json
    assert (found["prior"], found["turns"][2]["verdict"]) == ("common", "best")


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_an_unlisted_guess_is_graded_as_it_would_be_if_listed(mode):
    words = Dictionary.builtin("es")
    wider = Dictionary([*words.words, "mnudo"], words.answers).with_guess_list(())
    ours, plain = (
        grade(review(["terco", "mnudo", "abono"], None, one, mode=mode), exact=False)
        for one in (words, wider)
    )
    assert [one.expected for one in ours.turns[1:]] == [one.expected for one in plain.turns[1:]]
    assert ours.remarks == (
        "MNUDO is not in our Spanish list, but is taken as typed. You may mean MUNDO.",
    )
    assert ours.turns[0].proven or mode == "hard"
    assert "mnudo" not in words


def test_unlisted_words_work_wherever_a_game_is_reported(cli):
    assert cli("review terco xqzwk --words es --json").json["won"]
    assert "XQZWK is not in our" in cli("hint xqzwk=NNNNN --words es").err
    assert "XQZWK would be" in cli("hint terco=NNNNY --check xqzwk --words es").out
    assisted = cli("assist --words es", stdin="xqzwk\nNNNNN\n/quit\n")
    assert ("XQZWK is not in our" in assisted.err, "NYT" in assisted.out) == (True, False)
    assert cli("review xqzwk mundo --answer mundo,xqzwk --words es --counts --json").json["won"]
    assert cli("simulate --answer xqzwk --words es --json").json["games"] == 1
    after = Position(Dictionary.builtin("es"), ["terco=NNNNY", "xqzwk=NNNNN"])
    assert Engine().best(after).proven
    moves = Engine().game(["zxqwk", "xqzwk"], "xqzwk", Position(Dictionary.builtin("es")))
    assert [move.problem for move in moves] == [None, None]
    for refused in ("abc", "мирок", "ab1de"):
        with pytest.raises(WordError):
            review([refused, "mundo"], None, Dictionary.builtin("es"))
    with pytest.raises(WordError):
        after.check_guess("qqqqq")  # a game that is played here keeps to the list


def test_slips_are_seen_and_leave_nothing_behind(cli, tmp_path):
    lines = "mnudo NNNNN\n/edit 1 mundo GYYGG\n/quit\n"
    assert "MNUDO  " not in (mended := cli("assist --words es", stdin=lines)).out
    assert "No word fits" in mended.err
    assert "NNYHG get" not in cli("assist --words es", stdin="terco\nnnyhg\n/quit\n").out
    assert "mean MUNDO" in cli("assist --words es", stdin="/check mnudo\n/quit\n").err
    assert "not in the word list" in cli("play --words es", stdin="/check qqqqq\n/quit\n").err
    assert "mean SEÑOR" in (found := cli("review mundo senro --words es")).out + found.err
    assert "is KUECHE here" in cli("review reise küche --words de").err
    assert "--words" in cli("review nacer mundo abajo").err
    assert "--date" in cli("review mundo --words es --puzzle 1234 --save").err
    assert "--language" in cli("review mundo --words es --language tr").err


def test_a_game_with_foreign_letters_does_not_stop_the_coach(cli, tmp_path):
    for day, word in enumerate(("mundo", "abono"), 1):
        cli(f"review terco {word} --words es --date 2024-01-0{day} --save")
    cli("stats --export", path := tmp_path / "games.json")
    path.write_text(path.read_text("utf-8").replace("abono", "мирок"), "utf-8")
    cli("stats --overwrite --import", path)
    assert cli("coach --words es --json").json["graded"] == 1


@pytest.mark.parametrize(
    ("code", "clue", "slur"), [("de", "fegen=NGGGY", "neger"), ("pt", "viaja=GGGNN", "viado")]
)
def test_a_slur_is_not_advised_where_no_likely_word_fits(code, clue, slur):
    position = Position(load_dictionary(code, prior="common"), [clue])
    assert slur in position.valid
    assert hint(position).suggestions[0].guess != slur


@EACH
def test_nothing_english_leaks_in(cli, code):
    words = Dictionary.builtin(code)
    answer = words.answers[100]
    plural = next(word for word in words.words if word[-2:] == "es" and word not in words.answers)
    shown = cli(f"review {plural} {answer} --words {code} --date yesterday --details --save")
    assert not re.search(ENGLISH, shown.out + shown.err)
    shared = cli(f"review {answer} --words {code} --date yesterday --share plain").out
    assert shared.startswith(f"Scoredle 1/6 in {LANGUAGES[code].title}")
    assert review_share(shared, [answer], dictionary=words).won
    assert "--words" in cli(f"simulate --strategy crowd --words {code}").err


def test_each_language_has_its_own_game_of_a_day(cli, tmp_path):
    for line in ("slate crane", "xqzwk mundo --words es", "termo --words pt"):
        assert "Saved" in cli(f"review {line} --date yesterday --save").err
    assert "--overwrite" in cli("review señor --words es --date yesterday --save").err
    cli("stats --export", path := tmp_path / "games.json")
    assert "3 were here already" in (imported := cli("stats --import", path)).out + imported.err
    assert set(cli("stats --json").json["streaks"]) == {"nyt", "es", "pt"}
    assert cli("coach --words es --json").json["graded"] == 1


def test_a_share_is_read_in_the_lists_spelling():
    text = "Wördl 123 2/6\n\n⬛⬛🟩⬛🟩 KÄSE\n🟩🟩🟩🟩🟩 Höhe"
    found = review_share(text, dictionary=Dictionary.builtin("de"))
    assert ([turn.guess for turn in found.turns], found.puzzle) == (["kaese", "hoehe"], None)


@EACH
def test_the_books_are_sound_and_the_docs_have_their_openers(code):
    cells = []
    for prior in ("common", "flat"):
        found = find_book(start := Position(load_dictionary(code, prior=prior)))
        best = found.openers[0]
        assert verify(found.tree_path, start.dictionary).ok
        assert cost_of(found.tree, start.dictionary) == best.cost
        cells.append(f"{best.guess.upper()} {best.cost.mean:.4f}")
    assert f"| `{code}` | {' | '.join(cells)} |" in (ROOT / "docs/results.md").read_text("utf-8")
    values = find_book(start := Position(load_dictionary(code, prior="common"))).values
    assert values.keys() == set(start.likely)
    guess = random.Random(0).choice(sorted(values, key=values.get)[5:100])
    assert cost_of(solve(start, guess, tree=True).tree, start.dictionary)[:2] == values[guess]


@EACH
def test_there_are_drills(cli, code):
    drills = cli(f"drill --words {code} --count 2 --json").json["drills"]
    assert [(one["words"], one["prior"]) for one in drills] == [(code, "common")] * 2


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("code", "shown"), [("es", "sonar soñar xqzwk aboño dueño"), ("pt", "razão força ídolo")]
)
def test_screenshots_have_tildes_and_accents(seed, code, shown):
    words, rng = Dictionary.builtin(code), random.Random(seed)
    played = list(map(words.lexicon.spelling.normalise, shown.split()))
    patterns = [score(word, played[-1]) for word in played]
    looks = rng.choice(sorted(THEMES)), rng.randint(45, 110), "crop", rng.choice(FONTS)
    shot = Shot(list(zip(shown.split(), patterns, strict=True)), rng, *looks)
    assert read_screenshot(shot.saved("JPEG"), words) == tuple(zip(played, patterns, strict=True))
