"""WorkMate's own sentences. Each is its English text, and remembers how it was made so that it can be translated."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:  # The parsers import this module, and load no library.
    from pydantic_core import ErrorDetails

_PLACEHOLDER = re.compile(r"\{(\w+)(?::(,|clause))?\}")
_CLAUSE = "{sentence:clause}"


class Message(str):
    """As in `Message("There is no file {name}.", name=name)`. The template is its id for gettext.

    A value is shown as it is, unless it is a message too. `{count:,}` groups the digits of a number.
    Slicing, `+` and f-strings give plain English.
    """

    template: str
    values: dict[str, str]

    def __new__(cls, template: str, /, **values: object) -> Self:
        if isinstance(template, cls):
            return template
        # It holds nothing that its text does not show, so whatever checks the text has checked the values.
        shown = {name: _text(values[name], spec) for name, spec in _PLACEHOLDER.findall(template) if name in values}
        message = super().__new__(cls, fill(template, shown))
        message.template, message.values = template, shown
        return message

    def __str__(self) -> Self:
        """So that `str(error)` is still a message."""
        return self


class MessageError(Exception):
    """An error that a person reads. It takes what `Message` takes."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(Message(str(template), **values))


def _text(value: object, spec: str) -> str:
    return f"{value:,}" if spec == "," and not isinstance(value, str) else str(value)


def fill(template: str, values: dict[str, str]) -> str:
    def value(placeholder: re.Match[str]) -> str:
        text = values.get(placeholder[1], placeholder[0])
        return text.rstrip(".。") if placeholder[2] == "clause" else text

    return _PLACEHOLDER.sub(value, template)


def join(separator: str, parts: Iterable[str]) -> Message:
    """Like `str.join`, for sentences or phrases that are each translated. Empty ones are left out."""
    texts = [part for part in parts if part]
    if len(texts) < 2:
        only = texts[0] if texts else ""
        return Message(only)
    half = len(texts) // 2  # Halving keeps a long list shallow.
    first, second = join(separator, texts[:half]), join(separator, texts[half:])
    template = separator.join(["{first}", "{second}"])
    return Message(template, first=first, second=second)


def labelled(name: str, text: str) -> Message:
    """What is said about a file, a field or a step."""
    return Message("{name}: {text}", name=name, text=Message(text))


def clause(sentence: str) -> Message:
    """A sentence without its full stop, to stand within another."""
    return Message(_CLAUSE, sentence=Message(sentence))


def weekday(day: date) -> Message:
    """Such as Mon, which Django translates."""
    name = day.strftime("%a")
    return Message(name)


def from_pydantic(error: "ErrorDetails") -> Message:
    """What a validator raised, which may be a message, or else Pydantic's own words."""
    text = str(error["ctx"]["error"]) if error["type"] == "value_error" else error["msg"]
    return Message(text)


def rewritten(text: str, rewrite: Callable[[str], str]) -> str:
    """`rewrite(text)`. It stays a message only if rewriting each value gives exactly the same text."""
    result = rewrite(text)
    if not isinstance(text, Message):
        return result
    if result == text:
        return text
    message = Message(text.template, **{name: rewritten(value, rewrite) for name, value in text.values.items()})
    return message if message == result else result
