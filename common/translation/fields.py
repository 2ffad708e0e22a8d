"""Model fields that keep messages. The template and values follow the English in the same column.

So they are erased and expire with the text, and code that reads a row gets a `str` like any other.
"""

import json
from collections.abc import Callable
from typing import Any

from django.db import models

from common.fields import OrderedJSONField
from common.translation.messages import Message

_SEPARATOR = "\x1emessage:"  # JSON escapes its first character, so the last one in a text is ours.


class MessageField(models.TextField):
    def get_prep_value(self, value: Any) -> Any:
        return _each_text(super().get_prep_value(value), _packed)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return _each_text(value, _unpacked)


class MessageJSONField(OrderedJSONField):
    """Any text within it may be a message."""

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return super().get_db_prep_value(_each_text(value, _packed), connection, prepared)

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        return _each_text(super().from_db_value(value, expression, connection), _unpacked)


def _each_text(value: Any, change: Callable[[str], str]) -> Any:
    match value:
        case str():
            return change(value)
        case dict():
            return {key: _each_text(item, change) for key, item in value.items()}
        case list() | tuple():
            return [_each_text(item, change) for item in value]
    return value


def _packed(text: str) -> str:
    if isinstance(text, Message) and text.values:
        return text + _SEPARATOR + json.dumps(_to_json(text), ensure_ascii=False)
    # Other text that holds the separator gets an empty ending, so that data cannot pass for a message.
    return text + _SEPARATOR if _SEPARATOR in text else text


def _unpacked(stored: str) -> str:
    text, separator, ending = stored.rpartition(_SEPARATOR)
    if not separator:
        return stored
    return _from_json(json.loads(ending)) if ending else text


def _to_json(text: str) -> Any:
    if isinstance(text, Message):
        return [text.template, {name: _to_json(value) for name, value in text.values.items()}]
    return text


def _from_json(stored: Any) -> str:
    if isinstance(stored, str):
        return stored
    template, values = stored
    return Message(template, **{name: _from_json(value) for name, value in values.items()})
