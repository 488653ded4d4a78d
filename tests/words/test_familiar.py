import json
import random
from html import unescape
from itertools import compress

import pytest

from scoredle import (
    Adversary,
    Boards,
    Dictionary,
    Position,
    ScoredleError,
    audit,
    grade,
    hint,
    load_dictionary,
    rank_openers,
    review,
    solve,
)
from scoredle.hints.hints import lead, quick_win, why_lead
from scoredle.solver import book
from scoredle.solver.limits import Limits
from scoredle.words.familiar import crude_words, familiar_words

from naive import score

NYT = Dictionary.builtin()
FAMILIAR = familiar_words(NYT)
ONLY_FAMILIAR = load_dictionary(guess_list="familiar")


def test_being_a_likely_answer_or_a_name_makes_no_word_familiar():
    assert FAMILIAR.isdisjoint("hiree aboil polis bipod glamp shlep caret colin harry".split())
    assert FAMILIAR.issuperset("crane slate sushi false hello drink books".split())
    assert FAMILIAR.isdisjoint(crude_words(Dictionary.builtin()))
    assert 2300 < len(FAMILIAR) < 3200


@pytest.mark.parametrize("length", [4, 8, 11])
def test_other_lengths_have_familiar_words(length):
    english = Dictionary.builtin("english", length)
    assert 0.8 * len(english.answers) < len(familiar_words(english) & set(english.answers))


def test_each_book_recommends_a_familiar_opener():
    for one in book._books().values():
        known = familiar_words(Dictionary.builtin(one.name[:2])) if one.name[2] == "-" else FAMILIAR
        assert one.familiar.guess in known


def test_an_uncommon_answer_leads_where_it_is_clearly_best_and_is_called_so(cli):
    assert "Play HIREE. It is an uncommon word, but it may be" in cli("hint hired=GGGGN").out


def test_a_familiar_word_wins_a_tie():
    found = hint(Position(clues=["slant=GNNNN", "chore=NYNNN"]), top=3).suggestions
    assert len({one.expected for one in found}) == 1
    assert [one.is_familiar for one in found] == [True, True, False]


def test_several_boards_lead_with_a_familiar_word(cli):
    found = hint(Boards(4, clues=["tarse=NNNNN,NYNNN,NNNNY,YNNNN"]))
    assert lead(found).guess in FAMILIAR
    assert found.suggestions[0].guess not in FAMILIAR
    assert "It is a familiar word" in why_lead(found, NYT)


def test_the_adversary_is_beaten_in_familiar_words_where_they_do_as_well():
    game = Adversary()
    game.guess_and_check_word("slate")
    assert set(quick_win(game, Limits()).line[:-1]) <= FAMILIAR
    game = Adversary()
    for word in ("crane", "moist"):
        game.guess_and_check_word(word)
    assert quick_win(game, Limits()).guesses == 3  # familiar words would take four


def test_on_a_users_list_the_keys_stay_and_the_words_claim_nothing(cli, tmp_path):
    likely = Position(clues=["slant=GNNNN"]).likely
    (path := tmp_path / "answers.txt").write_text("\n".join(likely))
    found = cli("hint --json --answer-list", path).json
    assert found["familiar"]["guess"] in likely
    assert found["familiar"]["is_familiar"] is None
    for line in ("hint", "review fuzzy chore sushi"):
        assert not {"familiar", "uncommon"} & set(
            cli(line, "--answer-list", path).out.lower().split()
        )


def test_the_coach_and_the_review_name_one_opener(cli):
    row = grade(review(["fuzzy", "sushi"])).turns[0]
    cli("review fuzzy sushi --date 2025-11-25 --save --counts")
    (habit,) = [
        one for one in cli("coach --prior flat --json").json["habits"] if "opening" in one["name"]
    ]
    assert row.familiar_best.upper() in habit["advice"]
    assert row.familiar_best.upper() in row.reason


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_familiar_list_plays_an_uncommon_answer_only_while_it_fits(mode):
    position = Position(ONLY_FAMILIAR, ["slant=NNNNN"], mode=mode)
    tree = solve(position, tree=True).tree

    def check(node):
        assert node.guess in FAMILIAR or node.wins
        for branch in node.branches.values():
            check(branch)

    check(tree)
    assert audit(tree, position).gap == 0


def test_a_fixed_second_word_is_familiar_and_a_stray_one_is_refused():
    position = Position(ONLY_FAMILIAR, ["slant=GNNNN"])
    pairs = rank_openers(position, opening=["chore"], top=8).openers
    assert {pair.guess.split(",")[1] for pair in pairs} <= FAMILIAR
    with pytest.raises(ScoredleError, match="SCHMO"):
        audit(lambda at: "schmo" if len(at.clues) == 2 else at.candidates[-1], position)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_cheat_sheet_has_fewer_uncommon_words_at_no_cost(cli, tmp_path, mode):
    position = Position(clues=["slant=NNNNN"], mode=mode)
    plain, tied = (solve(position, tree=True, familiar_ties=on, threads=1) for on in (False, True))
    uncommon = [{w for g in one.tree for w in g.guesses[:-1]} - FAMILIAR for one in (plain, tied)]
    assert (tied.best, tied.total, tied.losses) == (plain.best, plain.total, plain.losses)
    assert len(uncommon[1]) < len(uncommon[0])
    assert audit(tied.tree, position).gap == 0
    cli("solve slant=GNNNN --tree", tmp_path / "sheet.html")
    assert "uncommon" in unescape((tmp_path / "sheet.html").read_text("utf-8"))


def test_a_checkpoint_with_the_old_familiar_words_is_redone_once(cli, tmp_path):
    path, line = tmp_path / "old.jsonl", "openers slant=GNNNN --top 2 --json --guess-list"
    cli(line, "answers", "--checkpoint", path)
    assert "guess list" in cli(line, "familiar", "--checkpoint", path).err
    header, *rows = path.read_text().splitlines(True)
    del (header := json.loads(header))["for"]["guess list"]
    path.write_text(old := json.dumps(header) + "\n" + "".join(rows))
    assert cli(line, "answers", "--checkpoint", path) == cli(line, "answers")
    redone = cli(line, "familiar", "--checkpoint", path)
    assert "redone" in redone.err
    assert (redone.json, path.with_suffix(".jsonl.old").read_text()[: len(old)]) == (
        cli(line, "familiar").json,
        old,
    )
    assert cli(line, "familiar", "--checkpoint", path).err == ""


@pytest.mark.parametrize("seed", range(12))
def test_the_lead_costs_least_of_the_listed_words_or_is_familiar_and_near(seed):
    rng = random.Random(seed)
    opener, answer = rng.choice(["least", "crane", "sight"]), rng.choice(NYT.answers)
    position = Position(mode="hard", max_guesses=4).after(opener, score(opener, answer))
    found = hint(position)
    costs = {
        one.guess: one.expected + 3 * (1 - one.win_chance)
        for one in (*found.suggestions, found.familiar)
    }
    word = lead(found).guess
    assert costs[word] <= min(costs.values()) + 0.1 * (word in FAMILIAR)
    assert word in FAMILIAR or all(costs[one] >= costs[word] + 0.1 for one in FAMILIAR & {*costs})


@pytest.mark.parametrize("seed", range(6))
def test_on_four_boards_no_listed_word_beats_the_lead_without_a_reason(seed):
    answers, position = random.Random(seed).sample(NYT.answers, 4), Boards(4)
    while not position.over:
        word, found = lead(found := hint(position)), found
        least = min(one.expected for one in found.suggestions)
        assert word.expected <= least + 0.1 or "can be spared" in why_lead(found, NYT)
        open_ones = [not board.won for board in position.boards]
        shown = [score(word.guess, one) for one in compress(answers, open_ones)]
        position = position.after(word.guess, ",".join(shown))


def test_a_familiar_word_that_takes_a_small_risk_may_lead(cli):
    assert "Play RANGE. It saves" in cli("hint least=NYYNN --hard").out
