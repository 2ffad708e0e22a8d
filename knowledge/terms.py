"""Turns English and Chinese text into the terms that keyword search matches."""

import re
import threading
import unicodedata
from itertools import pairwise

import Stemmer

HAN = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
LONGEST_TERM = 64

_WORD = rf"[^\W_{HAN}]+"
_RUN = re.compile(rf"([{HAN}]+)|({_WORD}(?:[-‐‑–_./]{_WORD})*)")
_PART = re.compile(r"[^\W\d_]+|\d+")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about am an and are as at be been but by can could did do does for from had has have he her his how i if
        in into is its me my of on or our s she should so than that the their them then there these they this those to
        was we were what when where which who why will with would you your 的 了 吗 呢 是 我 么""",
    )
)
_local = threading.local()  # A stemmer must not be shared between threads.


def terms_of(text: str) -> list[str]:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english")
    found: list[str] = []
    for chinese, word in _RUN.findall(unicodedata.normalize("NFKC", text).casefold()):
        if chinese:
            found += _chinese_terms(chinese)
            continue
        parts = _PART.findall(word)
        found += _local.stemmer.stemWords([part for part in parts if part not in _STOP_WORDS])
        if len(parts) > 1:
            # `PO-20417`, `po_20417` and `PO20417` are one term, besides their parts.
            found.append(_local.stemmer.stemWord("".join(parts)))
    return [term[:LONGEST_TERM] for term in found]


def _chinese_terms(run: str) -> list[str]:
    """Words, and every pair of characters, so that a match never hangs on where the segmenter cut."""
    import rjieba  # Loading its dictionary is slow, and many processes never need it.

    words = [word for word in rjieba.cut(run) if len(word) != 2 and word not in _STOP_WORDS]
    return words + [first + second for first, second in pairwise(run)]
