"""Formatting that changes what a text means, written as characters."""

import re

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
# These mean the same on the line: the ending of 1st or 2e, a trademark, and a note's mark that is no digit.
_SAME_ON_THE_LINE = re.compile(r"st|nd|rd|th|er?|re|ème|[®™©°ºª*†‡§¶/,.;]+|\[.*\]|\(.*\)|[⁰¹²³⁴-⁾]+")


def raised(text: str) -> str:
    """Superscript. As in print, `250¹` and `10⁵` leave it to the reader to tell a note's mark from a power."""
    return text if _SAME_ON_THE_LINE.fullmatch(text.strip()) else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def _shifted(text: str, characters: dict[int, int], sign: str) -> str:
    if not (words := text.strip()):
        return text
    if all(ord(character) in characters for character in words.replace(",", "")):
        return text.translate(characters)
    return text.replace(words, f"{sign}({words})", 1)


def struck(text: str) -> str:
    words = text.strip()
    return text.replace(words, f"~~{words}~~", 1) if words else text


def tick_box(is_ticked: bool) -> str:
    return "☒" if is_ticked else "☐"
