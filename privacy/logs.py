"""The one formatter of all log lines, which lets no secret, identifier or name by."""

import json
import logging
import os
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from django.db import connection

from common.logs import current_task
from privacy.directory import Directory
from privacy.redaction import NameRedactor, redact_text

FRESH_SECONDS, LONGEST_WAIT_SECONDS = 60, 3
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "privacy.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "agents.runtime": {"level": "INFO"},
        # These would each get a handler of their own from uvicorn or Celery.
        **{
            name: {"handlers": ["stderr"], "level": "WARNING", "propagate": False}
            for name in ("uvicorn", "celery.task", "multiprocessing")
        },
    },
}
# These errors' messages are about code or set-up. Any other may quote a name or a record, which no pattern would find.
_QUOTE_NO_DATA = {
    *("AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError", "UnboundLocalError"),
    *("SyntaxError", "IndentationError", "PydanticUserError"),
    *("ImproperlyConfigured", "InterfaceError", "OperationalError", "PoolTimeout"),
}


class KnownNames:
    """The directory as it was last read, since a line may be written while the database is away."""

    def __init__(self) -> None:
        self.read: Callable[[], Directory] | None = None  # The app that has the directory sets it.
        self.latest: Directory | None = None
        self.due_at = 0.0

    def refresh(self) -> None:
        """In a thread of its own, since the caller may be in an event loop or a broken transaction."""
        if self.read and time.monotonic() > self.due_at:
            self.due_at = time.monotonic() + FRESH_SECONDS
            with suppress(RuntimeError):  # No thread starts while the process ends.
                reading = threading.Thread(target=self._read, args=[self.read], daemon=True)
                reading.start()
                reading.join(LONGEST_WAIT_SECONDS)

    def _read(self, read: Callable[[], Directory]) -> None:
        with suppress(Exception):  # Reporting it would be another log line. The names read last stay in use.
            try:
                self.latest = read()
            finally:
                connection.close()


known_names = KnownNames()


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, errors = record.getMessage(), _with_causes(record.exc_info[1] if record.exc_info else None)
        for error in errors:  # Celery repeats the error in its own line.
            message = message.replace(repr(error), type(error).__name__)
        process = os.environ.get("WORKMATE_PROCESS")
        if process and record.levelno >= logging.WARNING:  # Libraries, which may quote names, log only from here up.
            known_names.refresh()
        traces = [
            _redacted(
                f"Traceback (most recent call last):\n{''.join(traceback.format_tb(one.__traceback__))}{_in_brief(one)}"
            )
            for one in reversed(errors)
        ]
        if not process:  # A command, which a person reads.
            return "\n".join(
                [f"{self.formatTime(record)} {record.levelname} {record.name} {_redacted(message)}", *traces]
            )
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "process": process,
            "logger": record.name,
            "task": current_task.get(),
            "message": _redacted(message),
            "error": "\n".join(traces),
        }
        return json.dumps({name: value for name, value in line.items() if value}, ensure_ascii=False)


def _redacted(text: str) -> str:
    if people := known_names.latest:
        text = NameRedactor(people.finders).mask(text)
    return redact_text(text)


def _with_causes(error: BaseException | None) -> list[BaseException]:
    errors: list[BaseException] = []
    while error and error not in errors:
        errors.append(error)
        members = error.exceptions if isinstance(error, BaseExceptionGroup) else [None]
        error = members[0] or error.__cause__ or error.__context__
    return errors


def _in_brief(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    return f"{name}: {error}" if name in _QUOTE_NO_DATA else f"{name} (its message is left out)"
