"""Finds one part of a known name, where a title or greeting shows that a person is meant: Mr Okoro, 林经理."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from privacy.finding.identifiers import Span
from privacy.finding.names import key_of, parts_of
from privacy.finding.patterns import HAN, PERSON
from privacy.finding.pinyin import parts_in_pinyin

_ENGLISH = re.compile(
    r"(?<![A-Za-z])(?:(?P<title>(?i:mrs?|ms|dr|prof)\.?|Miss|Professor)|(?i:dear|hi|hello|thanks,?|regards,))\s{1,2}"
    rf"(?=(?P<part>[^\W\d_{HAN}]{{2,30}}))"
)
_CHINESE = re.compile("副?总?经理|总监|先生|女士|小姐|老师|主任|主管|部长|博士|同学|师傅|律师|老板|[总工哥姐]")
_FAMILIAR = re.compile(f"[小老](?=([{HAN}]))")
_AROUND = 6


class TitledNames:
    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        self.parts = {part for name in names for part in parts_of(name)}
        self.in_latin_letters = self.parts.union(*map(parts_in_pinyin, names))

    def spans(self, text: str) -> Iterator[Span]:
        for match in _ENGLISH.finditer(text):
            if key_of(match["part"]) in self.in_latin_letters and (match["title"] or match["part"][0].isupper()):
                yield Span(*match.span("part"), PERSON, len(match[0]))
        if not text.isascii():
            yield from (Span(start, end, PERSON) for start, end in self._chinese(text) if _are_words(text, start, end))

    def _chinese(self, text: str) -> Iterator[tuple[int, int]]:
        """A span includes the title, since a surname of one character could not be recognised again by itself."""
        for match in _CHINESE.finditer(text):
            for start in range(max(match.start() - 2, 0), match.start()):
                if (part := text[start : match.start()]) in self.parts and not part.isascii():
                    yield start, match.end()
        yield from ((match.start(), match.end(1)) for match in _FAMILIAR.finditer(text) if match[1] in self.parts)


def _are_words(text: str, start: int, end: int) -> bool:
    """There is no 林总 in 森林总面积, and no 周总 in 周总结."""
    import rjieba

    first = max(start - _AROUND, 0)
    words = rjieba.cut(text[first : end + _AROUND].encode(errors="replace").decode(), False)
    return {start, end} <= set(accumulate(map(len, words), initial=first))
