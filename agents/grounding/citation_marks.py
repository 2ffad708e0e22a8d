"""Finds the citation marks in Markdown. Brackets that belong to code, an index, data or a link are not marks."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference

WIDE_BRACKET = "&#12304;"

_MARK = re.compile(r"[\[【][1-9][0-9]{0,2}(?:[,，] ?[1-9][0-9]{0,2}){0,9}[\]】]")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
_ADDRESS = re.compile(r"\w+:|[/#.]|www\.")

_BRACKETS = r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]"
_PARENTHESES = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
_LINK_TARGET = r"""\(\s*+(?:<[^<>\n]*+>|(?:[^\s()]|\([^\s()]*+\))*+)(?:\s++(?:"[^"]*+"|'[^']*+'))?\s*+\)"""
# Chinese, Japanese and Korean put a mark straight after a word. In other scripts that makes the word a variable.
_IN_A_NAME = r"[^\W\u2e80-\ud7ff\uf900-\uffef]"
_NAME = rf"(?<!{_IN_A_NAME})(?!\d)_*+{_IN_A_NAME}++"
_CLAUSE_END = r"(?=[*_]*(?:[.,;:!?)](?![A-Za-z0-9])|[，。；：！？）]| *(?:[|\r\n]|\Z)))"
_NOT_MARKS = (
    r"\\.",  # An escaped character.
    r"(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)|`++",  # Code, or backticks that open none.
    r"https?://[!-_a-~]++",
    _BRACKETS + _LINK_TARGET,
    rf"{_NAME}(?:(?:{_PARENTHESES})*+{_BRACKETS})++",  # rows[3], grid[0][3], split()[3]
    rf"""(?:=|["']:) ?{_BRACKETS}""",  # x = [3], "ids": [3]
    rf"(?=\[ ?\[){_BRACKETS}",  # [[1, 2], [3]]
)
# Many models end a clause with `20 days[1].`, which nothing tells from `rows[1].`
_JOINED = (
    rf"(?<!{_IN_A_NAME})(?<!\.)(?:(?![\d_]){_IN_A_NAME}){{2,}}+(?P<joined>(?:(?=\[){_MARK.pattern})++){_CLAUSE_END}"
)
# Whatever is no mark comes before the plain ones, so that the brackets inside it are passed over.
_PROSE = re.compile("|".join([_JOINED, *_NOT_MARKS, rf"(?P<marks>(?:{_MARK.pattern}(?!{_LINK_TARGET}))+)"]), re.S)
_FOOTNOTE = re.compile(r"^([ >]*)\[(?=\d+\]:)", re.M)
_LABEL = re.compile(r"\[([^\[\]]+)\]")
_ENDS_LIKE_CODE = re.compile(rf"{_NAME}(?:{_PARENTHESES}|{_BRACKETS})*\Z")
_blocks = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")


@dataclass(frozen=True)
class Mark:
    text: str
    is_joined: bool = False  # To a word, so it may be an index. It can cite a source, but is never changed.

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in re.findall("[0-9]+", self.text)]


def spelled(numbers: Iterable[int]) -> str:
    return "".join(f"[{number}]" for number in numbers)


def marks_in(text: str) -> list[Mark]:
    return [mark for _, _, marks in _runs_of_marks(text) for mark in marks]


def with_marks_replaced(text: str, replace: Callable[[Mark], str]) -> str:
    """Where no mark is left, the space before it goes too."""
    parts, done = [], 0
    for start, end, run in _runs_of_marks(text):
        before = text[done:start]
        marks = "".join(map(replace, run))
        if not marks:
            before = before.removesuffix(" ")
        elif (text[start], marks[0]) == ("【", "[") and _ENDS_LIKE_CODE.search(before[-200:]):
            before += " "  # Or its square brackets would now read as an index.
        parts += [before, marks]
        done = end
    return "".join([*parts, text[done:]])


def with_marks_escaped(text: str) -> str:
    """For quoting a text whose own `[2]` is none of our citations. Markdown has no backslash for a wide bracket."""
    text = _FOOTNOTE.sub(r"\1\\[", text)  # It would turn our own mark of that number into a link.
    return with_marks_replaced(text, lambda mark: mark.text.replace("[", "\\[").replace("【", WIDE_BRACKET))


def _runs_of_marks(text: str) -> Iterator[tuple[int, int, list[Mark]]]:
    """The start and end of each mark, or of several that stand together."""
    if not _MARK.search(text):
        return
    environment: dict[str, Any] = {}
    tokens = _blocks.parse(text, environment)
    line_starts = [0, *accumulate(map(len, _LINE.findall(text)))]
    # A line such as `[1]: handbook.pdf` only names a source, so its `[1]` is still a citation.
    links = {label for label, link in environment.get("references", {}).items() if _ADDRESS.match(link["href"])}
    # Code blocks have no inline content. The cells of a table's row all give that row's line.
    for first, last in sorted({tuple(token.map) for token in tokens if token.type == "inline" and token.map}):
        for found in _PROSE.finditer(text, line_starts[first], line_starts[last]):
            if found.lastgroup == "joined" and not _is_link(found, links):
                yield *found.span("joined"), [Mark(found["joined"], is_joined=True)]
            elif found.lastgroup == "marks" and not _is_link(found, links):
                yield *found.span(), [Mark(mark) for mark in _MARK.findall(found[0])]


def _is_link(marks: re.Match[str], links: set[str]) -> bool:
    """As `[3]` and `[3][page]` are, where a line gives that label an address."""
    labels = _LABEL.findall(marks[0])
    if following := _LABEL.match(marks.string, marks.end()):
        labels.append(following[1])
    return any(normalizeReference(label) in links for label in labels)
