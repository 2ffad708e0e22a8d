"""How a placeholder is written, and the ways in which a model may write it back."""

import re
from typing import Any

from common.text import texts_in
from privacy.finding.patterns import SECRET

REMOVED = f"[{SECRET}]"  # A secret is never restored, so all have the same placeholder.
KINDS = ("PERSON", "EMAIL", "PHONE", "ID", "CARD", "HOST")
DIGITS, SHORT_DIGITS = 16, 8  # Stored reasoning and vectors hold short ones, which are the start of the long.
_DIGEST = f"(?:[0-9a-f]{{{DIGITS}}}|[0-9a-f]{{{SHORT_DIGITS}}}(?![0-9a-f]))"
_KIND = f"(?:{'|'.join(KINDS)})"
_OPEN, _CLOSE = r"\\?[\[【［] ?", r" ?\\?[\]】］]"
_BEGUN = "|".join(kind[:length] for kind in KINDS for length in range(1, len(kind) + 1))
_WORD_START = "(?:(?<![a-z])|(?=(?-i:[A-Z])))"
# A backslash belongs to the bracket only if both have one: CORP\[PERSON_1a2b3c4d] keeps its own.
_WHOLE = (
    rf"(?P<open>(?P<escaped>\\)?[\[【［] ?)?{_WORD_START}{_KIND}\\?_(?P<digest>{_DIGEST})"
    r"(?(open) ?(?(escaped)\\)[\]】］])"
)
_UNFINISHED = rf"(?:\\|{_OPEN}|(?:{_OPEN})?{_WORD_START}(?:(?:{_BEGUN})\\?|{_KIND}\\?_[0-9a-f]{{0,{DIGITS}}} ?\\?))\Z"

PLACEHOLDER = re.compile(_WHOLE, re.I | re.A)
_IN_A_STREAM = re.compile(f"(?P<unfinished>{_UNFINISHED})|{_WHOLE}", re.I | re.A)
# Without brackets, ID_12345678 may well be another system's own code.
_LEFT_OVER = re.compile(
    rf"{_OPEN}(?:{SECRET}|(?i:{_KIND}\\?_[0-9a-f]{{1,24}})){_CLOSE}|(?:PERSON|EMAIL|PHONE)\\?_[0-9a-f]{{8,}}"
)


def settled_length(text: str) -> int:
    """How much of a stream's text cannot turn out to be the start of a placeholder."""
    return next((match.start() for match in _IN_A_STREAM.finditer(text) if match["unfinished"]), len(text))


def unrestored_in(value: Any) -> list[str]:
    """The placeholders that are still there after restoring: those of secrets, and made-up or miscopied ones."""
    return [found for text in texts_in(value, with_keys=True) for found in _LEFT_OVER.findall(text)]
