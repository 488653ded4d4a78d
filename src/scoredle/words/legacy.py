"""Word lists from before Unicode, whose encoding nothing in the file names."""

import re

from scoredle.errors import WordListError

WESTERN = "cp1252"

# What text in some other encoding looks like when it is read as Western European.
_MISREADINGS = (
    (r"[ÃÂÄÅÐÑ][^\0-\x7fÀ-ÿ]", "UTF-8 with damaged bytes", "utf-8, after mending them"),
    (r"[^\W\d_\0-\x7f]{4}", "another alphabet", "cp1251, koi8-r, cp1253 or the like"),
    (r"[ðþýÐÞÝ]", "Turkish, Czech or Icelandic", "cp1254, cp1250 or cp1252"),
    (r"[a-zà-ÿ][À-ÞŠŒŽŸ]|[a-z][šžˆƒ†‡‰„…]+[a-z]", "Mac or DOS text", "mac_roman, cp850 or cp1250"),
    (r"[a-z][\xa1-\xbf]+[a-z]|[³¹¿±¶][a-z]", "Central European", "cp1250 or iso8859-2"),
    (r"\A(?=.*ø)(?=.*[ìùí])|\A(?=.*æ)(?=.*ê)(?=.*[ñœŸ])", "Czech or Polish", "cp1250"),
)


def decode_legacy(data: bytes, name: str) -> str:
    """`data` as Western European text. Raises WordListError if it looks like anything else."""
    try:
        text = data.decode(WESTERN)
    except UnicodeDecodeError:
        raise _doubt(name, "in an old encoding", "cp1250, mac_roman, cp850 or the like") from None
    for sign, kind, encodings in _MISREADINGS:
        if re.search(sign, text, re.DOTALL):
            raise _doubt(name, kind, encodings)
    return text


def _doubt(name: str, kind: str, encodings: str) -> WordListError:
    return WordListError(
        f"{name} is not UTF-8, and may be {kind}: try {encodings}", setting="encoding"
    )
