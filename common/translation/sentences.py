"""Puts English into the reader's language when it is shown. Values, and wording with no entry, stay as they are."""

import re

from django.utils.translation import gettext, gettext_noop, pgettext

from common.translation import sentence_files
from common.translation.messages import Message, fill

MAX_SPLIT_CHARACTERS = 4000
MAX_NESTED_PATTERNS = 4
# For the catalogue: the separators of `join` that a language writes in its own way.
_PAIRS = (gettext_noop("{first} {second}"), gettext_noop("{first}, {second}"), gettext_noop("{first}; {second}"))
# Nothing is split inside quotation marks, which hold people's own words.
_SENTENCE = re.compile(r"\S(?:“.*”|.)*?(?:(?<=[.?])(?= )|$)", re.MULTILINE)


def translated(text: str, depth: int = 0) -> str:
    if (whole := _as_a_whole(text, depth)) is not None:
        return whole
    if len(text) > MAX_SPLIT_CHARACTERS:
        return text
    # A plugin may give each of its sentences an entry of its own.
    return _SENTENCE.sub(lambda sentence: _as_a_whole(sentence[0], depth) or sentence[0], text)


def label(name: str) -> str:
    """A field's name, for the reader. Only tools' words apply, since those of pages may mean something else."""
    words = in_words(name)
    return sentence_files.look_up(words, str) or pgettext("tool", words)


def in_words(name: str) -> str:
    words = re.sub(r"\b(?:id|url|sql)\b", lambda word: word[0].upper(), name.replace("_", " "))
    return words[:1].upper() + words[1:]


def _as_a_whole(text: str, depth: int) -> str | None:
    """The sentence files come first, so that an administrator can reword what WorkMate says."""

    def nested(value: str) -> str:
        return translated(value, depth + 1) if depth < MAX_NESTED_PATTERNS else value

    is_a_list = isinstance(text, Message) and text.values.keys() == {"first", "second"}
    if not is_a_list and (found := sentence_files.look_up(text, nested)) is not None:
        return found
    if isinstance(text, Message) and text.values:
        values = {name: translated(one) if isinstance(one, Message) else one for name, one in text.values.items()}
        return fill(gettext(text.template), values)
    return next((found for found in (pgettext("tool", text), gettext(text)) if found != text), None)
