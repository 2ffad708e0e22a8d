"""Finds known names in text, whatever their case, accents, order or spacing."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse

from ahocorasick_rs import AhoCorasick

from privacy.finding.identifiers import PLAIN_FORMS, Span
from privacy.finding.numbers import Figures, is_in_a_field
from privacy.finding.patterns import HAN, PERSON
from privacy.finding.pinyin import may_be_english, spellings_in_pinyin

SHORTEST_JOINED, SHORTEST_GLUED, SHORTEST_NUMBER = 9, 6, 5
# Each character maps to one other, so that positions stay the same.
_FOLDED = {
    code: unicodedata.normalize("NFD", chr(code))[0].lower()[0] for code in (*range(0x530), *range(0x1E00, 0x1F00))
}
_FOLDED |= {code: chr(plain).lower() for code, plain in PLAIN_FORMS.items()}
_FOLDED[ord("’")] = "'"
_GAP = re.compile(r"(?:[\s,_·•-]|\.(?=\w))+")
_HAN_NAME = re.compile(f"[{HAN}]{{2,4}}")
_LETTER = re.compile(rf"[^\W_{HAN}]")


def key_of(text: str) -> str:
    return _GAP.sub(" ", text.translate(_FOLDED)).strip()


def parts_of(name: str) -> list[str]:
    words = key_of(name).split()
    if _HAN_NAME.fullmatch(joined := "".join(words)):
        surname = 2 if len(joined) == 4 else 1
        return [joined[:surname], joined[surname:]]
    return words


def _spellings(value: str) -> Iterator[str]:
    yield key_of(value)
    parts = parts_of(value)
    if not 1 < len(parts) <= 4 or not (joined := "".join(parts)).isalpha():
        return
    first, *_, last = parts
    yield from (" ".join(parts), f"{first} {last}", f"{last} {first}", " ".join([last, *parts[:-1]]))
    if _HAN_NAME.fullmatch(joined):
        yield from (joined, " ".join(joined))
    elif len(joined) >= SHORTEST_JOINED:  # A shorter one may spell a word: Al Low.
        yield from (joined, last + first)


class Names:
    """`values` are names or other personal texts. `handles`, such as usernames, have one spelling in any case."""

    def __init__(self, values: Iterable[str], handles: Iterable[str] = (), *, with_pinyin: bool = False) -> None:
        entries = frozenset(values)
        self.figures = Figures(entries)
        self.values = frozenset(filterfalse(is_in_a_field, entries))
        self.value_of = {spelling: value for value in sorted(self.values) for spelling in _spellings(value)}
        self.pinyin: set[str] = set()
        for value in sorted(self.values) if with_pinyin else ():
            for spelling in set(spellings_in_pinyin(value)).difference(self.value_of):
                self.value_of[spelling] = value
                self.pinyin.add(spelling)
        self.handles = set(map(key_of, handles))
        # The shortest would be found in every date and sentence, so they count only as a whole text.
        keys = (key for key in {*self.value_of, *self.handles} if len(key) >= (SHORTEST_NUMBER if key.isdigit() else 2))
        self.automaton = AhoCorasick(keys, store_patterns=False)

    def spans(self, text: str) -> Iterator[Span]:
        """The spans may overlap."""
        if text in self.values:
            yield Span(0, len(text), PERSON)
            return
        folded = text.lower() if text.isascii() else text.translate(_FOLDED)
        squeezed = _GAP.sub(" ", folded)
        if found := self.automaton.find_matches_as_indexes(squeezed, overlapping=True):
            place_of = _places_before_squeezing(folded)
            for _, first, last in found:
                start, end = place_of(first), place_of(last)
                written = text[start:end]
                # A model may write a placeholder right beside a letter, so a restored value need not stand alone.
                is_unmistakable = written in self.values and len(written) >= SHORTEST_GLUED and not written.isalpha()
                if is_unmistakable or (
                    _stands_alone(text, start, end) and self._is_meant(written, squeezed[first:last])
                ):
                    yield Span(start, end, PERSON)

    def _is_meant(self, written: str, key: str) -> bool:
        value = self.value_of.get(key, "")
        if key in self.handles or written in self.values:
            return True
        if key in self.pinyin and may_be_english(key):
            return sum(map(str.isupper, written)) > 1
        if not key.replace(" ", "").isalpha():  # 12,345 is not the house number 12-345.
            return any(map(str.isalpha, key))
        # Neither "we will" nor "the price, mark it" names Will or Mark Price.
        could_be_words = "," in written or len(parts_of(value)) == 1
        return not (could_be_words and any(word.islower() for word in written.split(",")))


def _places_before_squeezing(text: str) -> Callable[[int], int]:
    gaps, lost = [], [0]
    for gap in _GAP.finditer(text):
        if len(gap[0]) > 1:
            gaps.append(gap.start() - lost[-1])
            lost.append(lost[-1] + len(gap[0]) - 1)
    return lambda place: place + lost[bisect_left(gaps, place)]


def _stands_alone(text: str, start: int, end: int) -> bool:
    def joins(place: int) -> bool:
        is_escape = text[max(place - 2, 0) : place] in (r"\n", r"\t")
        return place > 0 and not is_escape and bool(_LETTER.match(text, place - 1) and _LETTER.match(text, place))

    return not joins(start) and not joins(end)
