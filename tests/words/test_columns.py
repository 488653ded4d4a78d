"""What stands beside the words: flags, ranks and dates; and what is said about it."""

from datetime import date

import pytest

from scoredle import Dictionary, Scoredle, WordListError, load_dictionary
from scoredle.files.dates import read_days
from scoredle.words.readers.columns import read_dates
from scoredle.words.readers.lists import USED, Reading, read_word_list


@pytest.fixture
def save(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "file.csv").write_bytes(text.encode(encoding))
        return tmp_path / "file.csv"

    return write


@pytest.mark.parametrize(
    "text",
    [
        "word;Used?\ncrane;yes\nslate;no\nplumb;YES\n",
        "played,word\n1,crane\n0,slate\n1,plumb\n",
        "word,used\ncrane,x\nslate,\nplumb,x\n",
        "word,unused\ncrane,FALSE\nslate,TRUE\nplumb,FALSE\n",
        "word,is_answer,is_used\ncrane,1,1\nslate,1,0\nplumb,1,1\n",
        "crane,true\nslate,false\nplumb,true\n",
        '{"crane": true, "slate": false, "plumb": true}',
        '[{"word": "crane", "isUsed": true}, {"word": "slate"}, {"word": "plumb", "isUsed": true}]',
        "word,last used\ncrane,2026-01-02\nslate,\nplumb,3 Jan 2026\n",
        "word,used,date\ncrane,yes,2026-01-02\nslate,no,\nplumb,yes,\n",
    ],
)
def test_flags_and_blank_dates_select_rows(save, text):
    used = read_dates(read_word_list(save(text), 5, Reading(), USED))
    assert [word for word, _ in used] == ["crane", "plumb"]


def test_a_flag_selects_only_for_its_purpose(save, caplog):
    path = save("word,is_solution,is_plural\ncrane,1,no\naahed,0,no\ntares,1,yes\n")
    found = load_dictionary(dictionary=path, answer_list=path)
    assert (len(found), found.answers) == (3, ("crane", "tares"))
    assert (
        len(load_dictionary(answer_list=save("word,is_plural\ncrane,no\ntares,yes\n")).answers) == 2
    )
    assert "ignored the column 'is_plural'" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "word,id\ncrane,17\nslate,4\n",
        "Frequency rank,word\n40,crane\n7,slate\n",
        "1\tcrane\n2\tslate\n",
        "crane,0\nslate,1\nplumb,2\nfjord,3\n",
    ],
)
def test_a_rank_is_a_weight_only_if_it_is_chosen(save, text):
    with pytest.raises(WordListError, match="rank"):
        load_dictionary(prior=save(text))
    assert load_dictionary(
        prior=save(text), weight_column="2" if text[0] in "wc" else "1"
    ).prior.weights


@pytest.mark.parametrize(
    ("cells", "first", "assumed"),
    [
        (["01/02/2026", "13/02/2026"], date(2026, 2, 1), False),
        (["1/2/26", "1/13/26"], date(2026, 1, 2), False),
        (["2026-01-02T23:30:00-05:00", "2026/01/03"], date(2026, 1, 2), False),
        (["Fri, 2 Jan 2026", "Sept. 3, 2026"], date(2026, 1, 2), False),
        (["1/2/2026", "1/3/2026"], date(2026, 1, 2), True),
        (["01.02.2026"], date(2026, 2, 1), True),
        (["January 2026"], None, False),
        (["25-11-03"], None, False),
        (["25/11/24"], date(2024, 11, 25), True),
    ],
)
def test_the_order_of_day_and_month_is_known_or_told(cells, first, assumed):
    days, note = read_days(cells)
    assert (days[cells[0]], bool(note)) == (first, assumed)


def test_dates_that_fit_no_one_order():
    assert None in read_days(["13/01/2026", "01/13/2026"])[0].values()
    with pytest.raises(ValueError, match="day or month first"):
        read_days(["01/02/2026"])


@pytest.mark.parametrize(
    ("word", "encoding"), [("книга", "cp1251"), ("книга", "koi8-r"), ("głowa", "cp1250")]
)
def test_an_old_encoding_is_read_and_named(save, caplog, word, encoding):
    assert Dictionary.from_file(save(f"{word}\n", encoding)).words == (word,)
    assert encoding in caplog.text


def test_a_bad_byte_in_a_named_encoding_spoils_only_its_word(tmp_path, caplog):
    (tmp_path / "list.txt").write_bytes("käfig\nmüsse\n".encode() + b"b\xe4ume\n")
    assert Dictionary.from_file(tmp_path / "list.txt", encoding="utf-8").words == ("käfig", "müsse")
    assert "skipped" in caplog.text


def test_the_encoding_option_overrides(save):
    assert Dictionary.from_file(save("käfig\n", "mac_roman"), encoding="mac_roman").words == (
        "käfig",
    )


def test_a_header_that_may_be_a_word_is_told(save, caplog):
    assert "guess" not in Dictionary.from_file(save("guess\nslate\ncrane\n"))
    assert "'guess'" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        'word,note\ncrane,"a\nheron"\nslate,rock\nplumb,lead\n',
        'word,note\ncrane,"a bird # big"\nslate,"rock"\nplumb,"lead"\n',
        'word\tnote\ncrane\t"big bird\nslate\trock\nplumb\tsay "lead"\n',
        "crane ('krein)\nslate ('sleit)\nplumb ('plam)\n",
        'words = ["crane", "slate"] + ["plumb"]',
        'const o = {method: "GET"};\nconst list = ["crane"].concat(["slate", "plumb"]);',
        'list = {\n  "crane",\n  -- "nasty",\n  "slate", "plumb"\n}',
        'class W:\n  answers = ["crane", "slate", "plumb"]\n  guesses = ["aahed"]',
        '{"answers": {"words": ["crane", "slate", "plumb"]}, "guesses": {"words": ["aahed"]}}',
        "[crane, slate, plumb]",
        "word,non_answer\ncrane,0\naahed,1\nslate,0\nplumb,0\n",
    ],
)
def test_awkward_answer_lists(save, text):
    assert load_dictionary(answer_list=save(text)).answers == ("crane", "plumb", "slate")


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("word,count\ncrane,45000\n", [None]),
        ("date,word,previously_used\n2026-02-03,crane,no\n", [date(2026, 2, 3)]),
        (
            "word,date_added,date_used\ncrane,2021-06-19,2026-02-03\nslate,2021-06-19,\n",
            [date(2026, 2, 3)],
        ),
    ],
)
def test_only_the_day_of_use_dates_a_word(save, text, days):
    assert [day for _, day in read_dates(read_word_list(save(text), 5, Reading(), USED))] == days


@pytest.mark.parametrize(
    ("affixes", "encoding"),
    [("SET microsoft-cp1251\n", "cp1251"), ("SFX A Y 1\nSFX A 0 s [^a\n", "utf-8")],
)
def test_odd_affix_files(tmp_path, affixes, encoding):
    (tmp_path / "x.aff").write_text(affixes)
    (tmp_path / "x.dic").write_text("1\nкнига\n", encoding)
    assert Dictionary.from_file(tmp_path / "x.dic").words == ("книга",)


def test_hebrew_final_forms_are_the_same_letters():
    words = Dictionary(["ילדים", "מחברת"])
    assert words.lookup("ילדימ") == "ילדים"
    assert Scoredle("מחברת", words).guess_and_check_word("ילדים") == "NNNNY"
