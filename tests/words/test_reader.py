import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoredle import (
    Dictionary,
    ScoredleError,
    TooLargeError,
    WordListError,
    describe_words,
    load_dictionary,
)
from scoredle.words.readers import lists

from samples import random_words

DATA = Path(__file__).parent.parent / "data"
CASES = json.loads((DATA / "word-lists.json").read_text("utf-8"))["cases"]
BOTH = ("crane", "slate")


@pytest.fixture
def save(tmp_path):
    def write(content, name="list.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_reference_lists(case, save):
    path = save(case["text"].encode(case["save_as"]))
    assert list(Dictionary.from_file(path, language=case.get("language")).words) == case["words"]


def each(template, head="", tail=""):
    return lambda words: (
        head
        + "".join(template.format(w=word, n=n, m=n * 37 % 11) for n, word in enumerate(words, 1))
        + tail
    )


def wrapped(separator):
    return lambda words: "\n".join(
        separator.join(words[at : at + 3]) for at in range(0, len(words), 3)
    )


FORMS = {
    "plain": each("{w}\n"),
    "titled": each(
        "{w}\n", "My favourite words\nExported on 3 March 2024\n=====\n\n", "\nTotal: 9 words\n"
    ),
    "commented": each("{w}  # seen {m} times\n", "// a list\n"),
    "numbered": each("{n}. {w}\n"),
    "numbered with #": each("#{n} {w}\n"),
    "bulleted": each("- {w}\n", "# Words\n\n"),
    "quoted": each('"{w}",\n'),
    "defined": each("{w} a rather long definition\n"),
    "counted": each("{w} 0,{m}\n"),
    "with colons": each("{w}: {m}\n"),
    "csv": each("{n},{w},noun\n", "id,word,class\n"),
    "csv without header": each("{n},noun,{w}\n"),
    "csv with unknown header": each("{w},{m}\n", "begriff,anzahl\n"),
    "csv with quotes": each('"a, b",{w},"1,{m}"\n', '"Long note","Word","Times used"\n'),
    "excel": each("{m},5;{w};\n", "sep=;\nList of March;;\n;;\nAnzahl;Wort;\n"),
    "tsv": each("2024-01-{n:02}\t{w}\n", "date\tanswer\n"),
    "markdown": each("| {w} | {m} |\n", "| Word | Count |\n|---|---|\n"),
    "commas": wrapped(", "),
    "spaces": wrapped(" "),
    "one line": " ".join,
    "json array": json.dumps,
    "json counts": lambda words: json.dumps(dict.fromkeys(words, 1.5)),
    "json details": lambda words: json.dumps({word: {"class": "noun", "n": 1} for word in words}),
    "json wrapper": lambda words: json.dumps({"name": "mine", "data": {"words": words}}, indent=1),
    "json parts": lambda words: json.dumps({"solutions": words[:2], "validGuesses": words[2:]}),
    "json records": lambda words: json.dumps(
        [{"id": 1, "word": w, "class": "noun"} for w in words]
    ),
    "json pairs": lambda words: json.dumps([[word, 2] for word in words]),
    "json lines": each('{{"word": "{w}", "n": {n}}}\n'),
    "javascript": each(
        "  '{w}', // it's {m}\n",
        "import x from 'react';\nexport const WORDS: string[] = [\n",
        "];\n",
    ),
    "fenced json": lambda words: f"```json\n// mine\n{json.dumps(words)}\n```",
    "javascript records": each(
        "  {{word: '{w}', class: 'noun', seen: true,}},\n", "const a = [\n", "];"
    ),
    "csv with totals": lambda words: each("{w},2\n", "word,count\n", f"Total,{2 * len(words)}")(
        words
    ),
    "python": each('    "{w}",\n', '"""My words."""\n\nWORDS = (  # sorted\n', ")\n"),
    "java": each('"{w}", ', 'class Words { /* "first" */ static String[] words = { ', "}; }"),
    "hunspell": each("{w}/AB\tpo:noun\n", "99\n\tA comment\n"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("seeds", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_any_form_reads_back(form, save, seeds):
    for seed in range(seeds):
        rng = random.Random(seed)
        alphabet, encodings = rng.choice(
            [
                ("abcdefgh", ["ascii", "utf-8-sig", "utf-16-le", "utf-16-be"]),
                ("abcdeñ", ["utf-8", "utf-16", "utf-32"]),
                ("абвгдеё", ["utf-8", "utf-16"]),
            ]
        )
        words = random_words(rng, 25, rng.choice((5, 6, 9)), alphabet)
        written = (
            [rng.choice((str.upper, str.lower))(word) for word in words] if seed % 2 else words
        )
        text = FORMS[form](written).replace("\n", rng.choice(("\n", "\r\n", "\r")))
        found = Dictionary.from_file(save(text.encode(rng.choice(encodings))))
        assert found.words == tuple(sorted(words)), text
        assert lists.MALFORMED not in describe_words(found).skipped, text


@pytest.mark.parametrize(
    ("content", "cause", "options", "words"),
    [
        ("guess,answer\ncrane,plumb\nslate,fjord\n", "--column", {"column": "guess"}, BOTH),
        ("crane,kranich\nslate,schiefer\n", "--column", {"column": "1"}, BOTH),
        ('{"easy": ["crane", "slate"], "hard": ["fjord"]}', "--column", {"column": "easy"}, BOTH),
        ("fig\nlantern\n", "--length", {"length": 3}, ("fig",)),
    ],
)
def test_doubt_is_named_and_an_option_settles_it(save, content, cause, options, words):
    with pytest.raises(WordListError) as refusal:
        Dictionary.from_file(save(content))
    assert f"--{refusal.value.setting}" == cause
    assert Dictionary.from_file(save(content), **options).words == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\3\4\0\0", "not plain text"),
        ("12\n34\n", "no words"),
        ('["crane", "slate", "plu', "cut off"),
        ("[1, 2]", "no words"),
        ("word,count,date\n", "no words below"),
        ("word,count\n,3\n,4\n", "no words below"),
        ("unquestionably\n", "2 to 11"),
    ],
)
def test_files_without_a_list(save, content, cause):
    with pytest.raises(WordListError, match=cause):
        Dictionary.from_file(save(content))


def test_everything_left_out_is_counted(save, caplog):
    path = save("Some of my words\ncrane\ncat's\nCrane\nParis\nfig\nslate\ncrane\n")
    summary = describe_words(Dictionary.from_file(path, skip_names=True))
    assert (summary.dictionary, summary.alphabet) == (2, tuple("acelnrst"))
    assert summary.skipped == {
        "capitalised": 2,
        "title or header": 1,
        "not a word": 1,
        "other length": 1,
        "repeated": 1,
    }
    (warning,) = caplog.messages
    assert warning.startswith('list.txt: skipped 1 entry (not a word), such as "cat\'s"; ')
    assert warning.endswith("(other length), such as 'fig'")


def test_a_first_word_is_a_header_only_on_evidence(save):
    assert "words" in Dictionary.from_file(save("words\ncrane\nslate\n"))
    assert Dictionary.from_file(save("Words\ncrane\nslate\n")).words == BOTH
    assert Dictionary.from_file(save("words\ncrane\nslate\n", "list.csv")).words == BOTH
    assert "total" in Dictionary.from_file(save("crane,5\nslate,4\ntotal,3\n"))
    assert Dictionary.from_file(save("word\nplanet\nrocket\n")).length == 6


def test_hunspell_settings_are_read(save):
    save("SET KOI8-R\nNEEDAFFIX h\n", "ru.aff")
    path = save("3\nкнига/A\nслово\nкорне/hA\n".encode("koi8-r"), "ru.dic")
    assert Dictionary.from_file(path).words == ("книга", "слово")


def test_one_file_may_hold_both_lists(save):
    path = save('const answers = ["crane"];\nconst allowed = ["slate", "aahed"];')
    dictionary = load_dictionary(dictionary=path, answer_list=path)
    assert (dictionary.answers, len(dictionary)) == (("crane",), 3)


def test_limits(save, monkeypatch):
    with save("").open("wb") as sparse:
        sparse.truncate(100_000_001)
    with pytest.raises(WordListError, match="100 MB"):
        Dictionary.from_file(sparse.name)
    monkeypatch.setattr(lists, "MAX_WORDS", 2)
    with pytest.raises(TooLargeError):
        Dictionary.from_file(save("crane\nslate\nplumb\n"))


PIECES = [
    *"\n\n\r\t ,;|:\"'[]{}()#/\\=-1é\0",
    "crane",
    "word",
    "\\ud800",
    "null",
    "/*",
    "3\n",
    "a/B",
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda pieces: "".join(pieces).encode())


@pytest.mark.parametrize("examples", [80, pytest.param(1000, marks=pytest.mark.slow)])
def test_any_bytes_give_words_or_a_refusal(save, examples):
    @settings(max_examples=examples)
    @given(st.binary(max_size=60) | NOISE)
    def check(content):
        with suppress(ScoredleError):
            dictionary = Dictionary.from_file(save(content))
            assert all(dictionary.lookup(word) == word for word in dictionary.words)

    check()
