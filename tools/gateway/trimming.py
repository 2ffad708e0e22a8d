"""Cuts a large result down to a sample, and says how much there is."""

from collections.abc import Callable
from typing import Any

from pydantic_core import to_json

from common.translation.messages import Message, join
from tools.gateway.envelopes import Envelope

MAX_DATA_BYTES = 12_000  # A result up to this size goes whole.
MAX_EVIDENCE_BYTES = 24_000
SAMPLE_BYTES = 4_000
SAMPLE_ITEMS = 20
Cut = Callable[[str, int], int]  # Where to end a text that may go no further than a given place.


def _anywhere(text: str, place: int) -> int:
    return place


def trim(envelope: Envelope, cut: Cut = _anywhere) -> bool:
    """Shortens the envelope in place, and returns whether its data was cut."""
    if _size(envelope["evidence"]) > MAX_EVIDENCE_BYTES:
        envelope["evidence"], envelope["truncated"] = _fitted(envelope["evidence"], MAX_EVIDENCE_BYTES, cut), True
        envelope["next_actions"].append(Message("Some passages were cut. Ask for less."))
    whole = envelope["data"]
    if _size(whole) <= MAX_DATA_BYTES:
        return False
    envelope["data"], envelope["truncated"] = sample(whole, SAMPLE_BYTES, cut), True
    envelope["counts"] = counts_of(whole, envelope["data"])
    notes = [Message("This is only a sample of a large result.")]
    for name, one in envelope["counts"].items():
        shown, total = f"{one['shown']:,}", f"{one['total']:,}"
        notes.append(Message("{name}: {shown} of {total}.", name=name, shown=shown, total=total))
    reference = envelope["reference"]
    way = Message("Do not count or sum from it: page through {reference}, or compute on it.", reference=reference)
    envelope["next_actions"].insert(0, join(" ", [*notes, way]))
    return True


def sample(value: Any, room: int, cut: Cut = _anywhere) -> Any:
    """The start of each list and text, in at most so many bytes."""
    return _fitted(_first_items(value), room, cut)


def counts_of(whole: Any, shown: Any) -> dict[str, dict[str, int]]:
    return dict(list(_counts(whole, shown, "").items())[:5])


def _first_items(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _first_items(item) for key, item in value.items()}
    return [_first_items(item) for item in value[:SAMPLE_ITEMS]] if isinstance(value, list) else value


def _fitted(value: Any, room: int, cut: Cut) -> Any:
    """Shortens the largest list or text until the whole fits."""
    root = [value]
    while _size(root) > room:
        holder: Any = root
        key: Any = 0
        while (inner := _dominant_part(holder[key])) is not None:
            holder, key = holder[key], inner
        part = holder[key]
        keep = len(part) * 2 // 3
        if isinstance(part, str):
            keep = cut(part, keep)
        holder[key] = dict(list(part.items())[:keep]) if isinstance(part, dict) else part[:keep]
    return root[0]


def _dominant_part(value: Any) -> Any:
    """The key of the part to shorten, if any: an object's largest value if it is big enough, or a list's only item."""
    if isinstance(value, dict) and len(value) <= 200:
        key = max(value, key=lambda name: _size(value[name]))
        return key if _size(value[key]) > 200 and isinstance(value[key], str | list | dict) else None
    return 0 if isinstance(value, list) and len(value) == 1 and isinstance(value[0], str | list | dict) else None


def _counts(whole: Any, shown: Any, path: str) -> dict[str, dict[str, int]]:
    if isinstance(whole, list) and len(shown) < len(whole):
        return {path: {"shown": len(shown), "total": len(whole)}}
    if not isinstance(whole, dict):
        return {}
    inner = (_counts(whole[key], item, f"{path}.{key}".lstrip(".")) for key, item in shown.items())
    return {name: count for counts in inner for name, count in counts.items()}


def _size(value: Any) -> int:
    return len(to_json(value))
