def test_the_suggestion_or_an_own_word(cli):
    status, out, err = cli(
        "assist", stdin="slant\ngnnnn\nchore=NYNNN\n/words\nGNYYY\nswish GGGGG\n"
    )
    assert (status, err) == (0, "")
    assert "TARSE" in out
    assert "Likely: sushi 45%, swish 45%, smush 9%" in out
    assert "[S] U (S)(H)(I)  1 word left, 1 likely" in out
    assert "Solved in 4 guesses." in out


def test_undo_and_edit(cli):
    lines = "crane NNNNN\n/undo\nslant GNNNN\nchore NYNNY\n/edit 2 NYNNN\n/words\n/edit 9 x\n"
    _, out, err = cli("assist --no-spoilers", stdin=lines)
    assert "Likely: sushi 45%, swish 45%, smush 9%" in out
    assert "no row '9'" in err


def test_fixes_of_one_tap_come_first(cli):
    out = cli("assist", stdin="trace NYNNY\nsolid NNYYG\n").out
    assert "/fix 2: row 2 was  S  O [L](I)[D]" in out


def test_a_contradiction_offers_fixes(cli):
    lines = "slant GNNNN\nsushi NNNNN\n/fix 1\n/words\n"
    _, out, err = cli("assist --strategy entropy", stdin=lines)
    assert "row 1 (slant=GNNNN) and row 2 (sushi=NNNNN)" in err
    assert "/fix 1: row 1 was  S  L  A  N  T " in out
    assert "/fix 2: row 2 was [S] U  S  H  I " in out


def test_no_spoilers_until_asked(cli):
    lines = "slant GNNNN\nchore NYNNN\n/nudge\n/nudge\n"
    out = cli("assist --no-spoilers", stdin=lines).out
    assert "8 words left" in out
    assert "Go for it" in out
    assert "smush" not in out.lower()


def test_bad_lines_lose_nothing(cli):
    lines = "slant GNNNN\nzzzzz\nchore GG\nNNNNN\n/undo x\n/undo\n/fix 1\n"
    status, _, err = cli("assist --no-spoilers", stdin=lines)
    assert (status, len(err.splitlines())) == (0, 5)


def test_nudges_follow_the_strategy(cli):
    best = cli("hint --strategy minimax --json").json["suggestions"][0]["guess"]
    shown = cli("assist --no-spoilers --strategy minimax", stdin="/nudge\n" * 3).out
    assert f"A good guess is {best.upper()}." in shown
