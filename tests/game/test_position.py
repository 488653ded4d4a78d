import pytest

from scoredle import ContradictionError, Dictionary, GameOverError, PatternError, Position


def test_after_leaves_the_position_alone():
    start = Position(mode="hard")
    after = start.after("SLANT", "g----")
    assert (len(start.valid), len(start.legal), start.guesses_left) == (14855, 14855, 6)
    assert (len(after.valid), len(after.likely), after.guesses_left) == (446, 96, 5)
    assert after.legal == tuple(word for word in start.legal if word[0] == "s")


@pytest.mark.parametrize("clue", ["crane=GGGGY", "speed=NNNYN", "crane", "crane=GG"])
def test_bad_clues(clue):
    with pytest.raises(PatternError):
        Position(clues=[clue])


@pytest.mark.parametrize(
    ("clues", "rows"),
    [
        (["crane=GNNNN", "jumpy=NNNNN", "cloud=NNNNN"], (1, 3)),
        (["crane=NNNNN", "xylyl=GGGGN"], (2,)),
    ],
)
def test_contradictions_name_their_rows(clues, rows):
    with pytest.raises(ContradictionError, match=f"row {rows[-1]}") as caught:
        Position(clues=clues)
    assert caught.value.rows == rows


def test_a_contradiction_may_need_three_rows():
    dictionary = Dictionary(["aa", "bb", "cc"])
    with pytest.raises(ContradictionError) as caught:
        Position(dictionary, ["aa=NN", "aa=NN", "bb=NN", "cc=NN"])
    assert caught.value.rows == (2, 3, 4)


def test_no_clue_follows_the_win():
    with pytest.raises(GameOverError, match="row 1 won"):
        Position(clues=["crane=GGGGG", "slate=NNGNG"])
