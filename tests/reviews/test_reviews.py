from scoredle import review


def counts(result):
    return [(turn.valid, turn.likely) for turn in result.turns]


def test_counts_that_players_posted():
    won = review(["slant", "chore", "sushi"])
    assert (won.answer, won.won, won.valid, won.likely) == ("sushi", True, 14855, 3158)
    assert counts(won) == [(446, 96), (8, 3), (1, 1)]
    assert [turn.likely_words for turn in won.turns[:2]] == [None, ("smush", "sushi", "swish")]
    unfinished = review(["idols", "brose", "store"], "shore")
    assert (unfinished.won, unfinished.over) == (False, False)
    assert counts(unfinished) == [(155, 68), (7, 6), (6, 5)]


def test_an_unlikely_answer_is_added_with_a_remark():
    result = review(["crane", "kefir"])
    assert (result.likely, result.turns[-1].likely) == (3159, 1)
    assert "KEFIR" in result.remarks[0]


def test_a_full_board_explains_how_to_review_a_loss(cli):
    assert "name its answer" in review(["crane", "slate"], max_guesses=2).remarks[0]
    assert "(see --answer)" in " ".join(
        cli("review crane slate --max-guesses 2 --counts").out.split()
    )
    lost = review(["crane", "slate"], "plate", max_guesses=2)
    assert (lost.won, lost.over, lost.remarks) == (False, True, ())
