from collections.abc import Callable
from typing import Any


def storable(text: str) -> str:
    """PostgreSQL stores neither NUL nor half of a surrogate pair."""
    cleaned = text.replace("\0", "").encode(errors="replace").decode()
    return text if cleaned == text else cleaned  # A `Message` that needs no cleaning stays one.


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    """A copy of a JSON value with `change` applied to every string, keys included."""
    match value:
        case str():
            return change(value)
        case dict():
            return {map_strings(key, change): map_strings(item, change) for key, item in value.items()}
        case list() | tuple():
            return [map_strings(item, change) for item in value]
    return value


def texts_in(value: Any, *, with_keys: bool = False) -> list[str]:
    """Every text and number in a JSON value, as text."""
    if isinstance(value, dict):
        value = [*(value if with_keys else ()), *value.values()]
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item, with_keys=with_keys)]
    return [] if value is None or isinstance(value, bool) else [str(value)]
