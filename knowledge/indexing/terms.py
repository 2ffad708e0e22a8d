"""Turns English and Chinese text into the terms that keyword search matches."""

import re
import threading
import unicodedata
from itertools import pairwise

import Stemmer

from knowledge.parsers.formatting.strings import without_lookalikes

HAN = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
LONGEST_TERM = 64

_WORD = rf"[^\W_{HAN}]+"
_RUN = re.compile(rf"([{HAN}]+)|({_WORD}(?:[-‐–—−_./]{_WORD})*)")
_PART = re.compile(r"[^\W\d_]+|\d+")
_RAISED = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹])")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about am an and are as at be been but by can could did do does for from had has have he her his how i if
        in into is its it me my of on or our s she should so than that the their them then there these they this those
        to was we were what when where which who why will with would you your 的 了 吗 呢 是 我 么""",
    )
)
_local = threading.local()  # A stemmer must not be shared between threads.


def tokenize(text: str) -> list[str]:
    found: list[str] = []
    for chinese, word in _RUN.findall(_normalised(text)):
        if chinese:
            found += _chinese_terms(chinese)
            continue
        parts = _PART.findall(word)
        # `IT` and `WHO` are names, not stop words.
        found += [_stem(part) for part in parts if part.lower() not in _STOP_WORDS or (part.isupper() and part[1:])]
        if len(parts) > 1:
            found.append(_joined(parts))
    return found


def _normalised(text: str) -> str:
    """A raised digit is parted from the number before it, so that 250¹ matches 250 and not 2501."""
    return text if text.isascii() else unicodedata.normalize("NFKC", _RAISED.sub(" ", without_lookalikes(text)))


def is_chinese(text: str) -> bool:
    """Whether more of its words are Chinese than not. A Chinese word is about two characters."""
    runs = _RUN.findall(text)
    return sum(len(chinese) for chinese, _ in runs) > sum(2 for _, word in runs if not word[:1].isdigit() and word)


def codes_in(query: str) -> set[str]:
    """The terms for what may be a code, such as `PO-20417` or `CAR-T`, also when it is typed with a space."""
    words = [_PART.findall(word) for _, word in _RUN.findall(_normalised(query))]
    spaced = [first + second for first, second in pairwise(words) if first and second]
    return {_joined(parts) for parts in words + spaced if _is_code(parts)}


def _is_code(parts: list[str]) -> bool:
    has_letters = not all(part.isdigit() for part in parts)
    return len(parts) > 1 and has_letters and any(part.isdigit() or len(part) == 1 for part in parts)


def _joined(parts: list[str]) -> str:
    """One term for `PO-20417`, `po_20417` and `PO20417`, but not for `1.5` and `15`."""
    return _stem(re.sub(r"(?<!\d)\.|\.(?!\d)", "", ".".join(parts)))


def _stem(word: str) -> str:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english")
    return str(_local.stemmer.stemWord(word.casefold()))[:LONGEST_TERM]


def _chinese_terms(run: str) -> list[str]:
    """Long words, and every character and pair, so that a match never hangs on where the segmenter cut."""
    import rjieba  # Loading its dictionary is slow, and many processes never need it.

    words = [word[:LONGEST_TERM] for word in rjieba.cut(run) if len(word) > 2]
    return words + [one for one in run if one not in _STOP_WORDS] + [first + second for first, second in pairwise(run)]
