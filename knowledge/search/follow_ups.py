"""Gives a question the context of those before it."""

import re
from collections.abc import Sequence

from knowledge.indexing.terms import HAN, tokenize
from permissions.directory.names import start_of

EARLIER_QUESTIONS, EARLIER_CHARACTERS = 2, 300
FEW_WORDS = 4
# Not `IT`, which is a department.
_POINTS_BACK = re.compile(
    r"\b(?:[Ii]ts?|[Tt]h(?:at|ey|em|eir|ose|ere)|[Oo]ne)\b"
    r"|^(?:[Aa]nd|[Ww]hat about|[Hh]ow about)\b|^那|它|[这那][个种些样]|呢\W*$"
)


def in_context(query: str, history: Sequence[str]) -> tuple[str, str]:
    """Returns the query to search for, and the earlier questions.

    Those get less weight, because the subject may have changed.
    """
    earlier = [start_of(question, EARLIER_CHARACTERS) for question in history[-EARLIER_QUESTIONS:]]
    if earlier and _is_unclear_alone(query):
        return f"{earlier.pop()} {query}", " ".join([query, *earlier])
    return query, " ".join(reversed(earlier))


def _is_unclear_alone(query: str) -> bool:
    latin, characters = re.subn(f"[{HAN}]", " ", query)
    return len(tokenize(latin)) + characters / 2 <= FEW_WORDS and _POINTS_BACK.search(query) is not None
