"""Superscripts, subscripts and struck-out text, which a PDF shows only by where it puts things."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from itertools import groupby, pairwise, product
from operator import attrgetter

from knowledge.parsers.formatting import marks
from knowledge.parsers.layout.geometry import Box
from knowledge.parsers.pdf.hidden import BLACKED_OUT
from knowledge.parsers.pdf.words import LINE_END_HYPHEN, Word

_MAX_SCRIPT_LENGTH = 16
_BLACK_BAR = re.compile(f"{BLACKED_OUT}+")


def with_scripts(words: list[Word]) -> list[Word]:
    """Makes one word of each run of raised or lowered words."""
    found: list[Word] = []
    # Each run is on one baseline.
    runs = [list(run) for _, run in groupby(words, attrgetter("baseline"))]
    base = None
    for run, following in pairwise([*runs, []]):
        word, shift = run[0], _shift(run[0], base, found[-1].right) if base else None
        end = next((at for at in range(1, len(run)) if not _goes_on(run[at - 1], run[at])), len(run)) if shift else 0
        if base and shift and len(text := _text(run[:end])) <= _MAX_SCRIPT_LENGTH:
            word.continues_word = word.left - found[-1].right < 0.15 * base.size
            _rewrite(word, shift(text.replace("∗", "*")), run[end - 1].right, base)
            del run[1:end]
            if following and following[0].baseline == base.baseline:
                following[0].continues_word = -base.size < following[0].left - word.right < 0.15 * base.size
        last = run[-1]
        if last.start >= 0 and following and _leads(last, following[0]):
            following[0].continues_word &= len(following[0].text) <= 2 or not last.text.isdigit()
            _rewrite(last, marks.raised(last.text.replace("∗", "*")), last.right, following[0])
        base = last if last.start >= 0 else base
        found += run
    return found


def _shift(word: Word, base: Word, right: float) -> Callable[[str], str] | None:
    """`right` is where the base ends, with any script that it has already."""
    if not base.right - 0.2 * base.size < word.left < right + 0.5 * base.size:
        return None
    rise, ratio = (base.baseline - word.baseline) / base.size, word.size / base.size
    if 0.45 < ratio < 0.9:
        least_rise, least_drop = 0.18, 0.06
    elif 0.9 <= ratio < 1.05 and word.continues_word:
        least_rise, least_drop = 0.25, 0.25
    else:
        return None
    if least_rise < rise < 0.7:
        return marks.raised
    # Smaller type after a space often stands a little lower without being a subscript.
    return marks.lowered if least_drop < -rise < 0.5 and word.left < right + 0.2 * base.size else None


def _leads(word: Word, following: Word) -> bool:
    """The number before a footnote, or an isotope's."""
    rise, gap = following.baseline - word.baseline, following.left - word.right
    is_near = 0.18 < rise / following.size < 0.7 and -0.2 < gap / following.size < 0.9
    return is_near and 0.45 < word.size / following.size < 0.9 and len(word.text) <= 3


def _goes_on(last: Word, word: Word) -> bool:
    is_alike = abs(word.baseline - last.baseline) < 0.3 and abs(word.size - last.size) < 0.3
    return is_alike and -last.size < word.left - last.right < 0.6 * last.size


def _rewrite(word: Word, text: str, right: float, base: Word) -> None:
    """From here on it counts as standing on the line."""
    word.text, word.right, word.start = text, right, -1
    word.top, word.bottom, word.size, word.baseline = base.top, base.bottom, base.size, base.baseline


def _text(words: list[Word]) -> str:
    return words[0].text + "".join(word.text if word.continues_word else f" {word.text}" for word in words[1:])


def with_strikes(words: list[Word], rules: list[Box], split: Callable[[Word], list[Word]]) -> list[Word]:
    """`split` gives a word's characters, for a line that ends within it."""
    strikes = _strikes(words, rules)
    if not strikes:
        return words
    found: list[Word] = []
    for word in words:
        if word.start < 0 and word.continues_word and found and found[-1].text.endswith("~~"):
            found[-1].text = marks.struck(found[-1].text[2:-2] + word.text)  # A script shares its base's fate.
            found[-1].right = word.right
            continue
        if not (lines := strikes.get(id(word))):
            found.append(word)
            continue
        pieces = split(word) if word.start >= 0 else [word]
        for is_struck, group in groupby(pieces, lambda piece: any(left < piece.x < right for left, right in lines)):
            run = list(group)
            text = _text(run).replace(LINE_END_HYPHEN, "-")
            run[0].text, run[0].right = marks.struck(text) if is_struck else text, run[-1].right
            found.append(run[0])
    return found


def _strikes(words: list[Word], rules: list[Box]) -> dict[int, list[tuple[float, float]]]:
    """From where to where lines run through each word, by its id. A line that runs on beyond the text is none."""
    across = [(left, right, (top + bottom) / 2) for left, top, right, bottom in rules if right - left > bottom - top]
    across.sort(key=lambda rule: rule[2])
    heights = [height for _, _, height in across]
    crossed = defaultdict(list)
    for (baseline, size), run in groupby(words if across else (), attrgetter("baseline", "size")):
        if near := across[bisect(heights, baseline - 0.5 * size) : bisect(heights, baseline - 0.14 * size)]:
            for word, rule in product(run, near):
                if rule[0] < word.right and word.left < rule[1]:
                    crossed[rule].append(word)
    strikes = defaultdict(list)
    for (left, right, _), row in crossed.items():
        # A fraction's bar runs through nothing but the places of its scripts.
        if all(word.start < 0 for word in row):
            continue
        slack = row[0].size
        if min(word.left for word in row) - slack < left and right < max(word.right for word in row) + slack:
            for word in row:
                strikes[id(word)].append((left, right))
    return strikes


def part_at_walls(words: list[Word], rules: list[Box]) -> None:
    """Text that fills its cell touches the next cell's."""
    walls = [rule for rule in rules if rule[3] - rule[1] > rule[2] - rule[0]]
    for before, word in pairwise(words if walls else ()):
        if word.continues_word:
            start, end = before.right - 0.3 * word.size, word.left + 0.1 * word.size
            word.continues_word = not any(start < x < end and top < word.y < bottom for x, top, _, bottom in walls)


def whole_words(pieces: list[Word]) -> list[Word]:
    """Each is placed and styled as its longest piece."""
    words: list[Word] = []
    longest = 0
    for piece in pieces:
        if piece.continues_word and words and abs(piece.baseline - words[-1].baseline) < piece.size:
            word = words[-1]
            if len(piece.text) > (longest := longest or len(word.text)):
                longest, word.bold, word.monospaced = len(piece.text), piece.bold, piece.monospaced
                word.top, word.bottom, word.size = piece.top, piece.bottom, piece.size
            word.text, word.right = word.text + piece.text, max(word.right, piece.right)
        else:
            words.append(piece)
            longest = 0
    for word in words:
        if LINE_END_HYPHEN in word.text or BLACKED_OUT in word.text:
            word.text = _BLACK_BAR.sub(3 * BLACKED_OUT, word.text.replace(LINE_END_HYPHEN, "-"))
    return words
