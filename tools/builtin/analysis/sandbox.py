"""Runs a model's code in Monty, an interpreter that is given no way to files, the network or the environment."""

import secrets
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from pydantic_core import to_json
from pydantic_monty import (
    CollectString,
    Monty,
    MontyCrashedError,
    MontyError,
    MontyRuntimeError,
    MontySyntaxError,
    OSPolicy,
    ResourceLimits,
)

from common.translation.messages import Message
from tools.plugin import Recalled, ToolError
from tools.plugin.helpers.isolation import Slots

SECONDS, MEMORY_MB, PRINTED_KB, VALUE_MB, MAX_DEPTH = 10, 1024, 100, 50, 20
ITEM_BYTES = 32
_SANDBOXES = Slots(3)
# As JSON, rows need far less of the sandbox's memory on the way in than as objects.
_PRELUDE = """
import json
data = [json.loads(text) for text in _texts]
tables = []
for _found, _path in zip(data, _paths):
    for _key in _path:
        _found = _found[_key]
    tables.append([row if isinstance(row, dict) else {"value": row} for row in _found] if _path else [])
rows = tables[0] if tables else []
_texts = None
"""


def fixed_clock_and_seed(zone: ZoneInfo) -> OSPolicy:
    """A clock that stands still and a fixed seed, so that the same code gives the same output twice."""
    return {"timezone": zone.key, "datetime": datetime.now(zone), "random_start": {"seed": secrets.randbits(32)}}


def run(code: str, results: Sequence[Recalled], world: OSPolicy) -> dict[str, Any]:
    """The last expression's `value` as plain JSON, and what was `printed`."""
    limits = ResourceLimits(max_feed_duration_secs=SECONDS, max_memory=MEMORY_MB * 2**20, max_total_sleep_secs=0)
    printed = CollectString(PRINTED_KB * 1024)
    try:
        # A pool for each call costs milliseconds, and leaves no process or state for the next person.
        with (
            _SANDBOXES.taken(),
            Monty(max_processes=1, request_timeout=SECONDS * 2) as pool,
            pool.checkout(limits=limits, os_policy=world) as session,
        ):
            texts = [to_json(result.data).decode() for result in results]
            paths = [result.path_to_rows for result in results]  # So that the rows are sent only once.
            session.feed_run(_PRELUDE, inputs={"_texts": texts, "_paths": paths})
            value = session.feed_run(code, print_callback=printed)
    except MontyError as error:
        raise _explained(error) from None
    return {"value": _Copier().plain(value), "printed": printed.output}


def _explained(error: MontyError) -> ToolError:
    cause = error.exception()
    if isinstance(cause, TimeoutError) or (isinstance(error, MontyCrashedError) and error.timed_out):
        message = Message("The code may run for {seconds} seconds, and may not sleep.", seconds=SECONDS)
        return ToolError("timeout", message, way_forward="Do less, or look rows up in a dict instead of a loop.")
    if isinstance(cause, MemoryError) or isinstance(error, MontyCrashedError):
        message = Message(
            "The code may use {memory} MB of memory, with its input, and print {printed} KB.",
            memory=MEMORY_MB,
            printed=PRINTED_KB,
        )
        return ToolError.argument(message, "Print less, or use smaller results.")
    frames = error.traceback() if isinstance(error, MontyRuntimeError | MontySyntaxError) else []
    said = f"{type(cause).__name__}: {str(cause)[:300]}"
    if frames:
        said = Message("Line {number}: {error}", number=frames[-1].line, error=said)
    return ToolError.argument(said, "Correct the code.")


class _Copier:
    """Counts as it copies: a value that is small in the sandbox can hold one part a billion times."""

    def __init__(self) -> None:
        self.bytes_left = VALUE_MB * 2**20

    def plain(self, value: Any, depth: int = 0) -> Any:
        self.bytes_left -= ITEM_BYTES + (len(value) if isinstance(value, str) else 0)
        if self.bytes_left < 0 or depth > MAX_DEPTH:
            raise ToolError.argument(
                "The value is over {size} MB, or nested too deeply.", "Return less.", size=VALUE_MB
            )
        match value:
            case int() if value.bit_length() > 1000:
                raise ToolError.argument("The value holds a number that is too large.", "Correct the code.")
            case None | str() | int() | float():
                return value
            case Decimal() if not value.is_snan():
                return float(value)
            case date() | time():
                return value.isoformat()
            case timedelta():
                return str(value)
            case dict():
                pairs = ((self.plain(key, depth + 1), self.plain(item, depth + 1)) for key, item in value.items())
                return {key if isinstance(key, str) else to_json(key).decode(): item for key, item in pairs}
            case list() | tuple() | set() | frozenset():
                return [self.plain(item, depth + 1) for item in value]
        raise ToolError.argument("The value must be made of numbers, text, dates, lists and dicts.", "Convert it.")
