"""Sends all that a process reports through one formatter, which lets no secret or identifier by."""

import json
import logging
import logging.config
import os
import sys
import threading
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from privacy.log_names import known_names
from privacy.redaction import WithoutNames, redact_text

current_task = ContextVar("current_task", default="")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "common.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "agents.loop": {"level": "INFO"},
        # These would each get a handler of their own from uvicorn or Celery.
        **{
            name: {"handlers": ["stderr"], "level": "WARNING", "propagate": False}
            for name in ("uvicorn", "celery.task", "multiprocessing")
        },
    },
}
# Their messages speak of code or set-up. Any other may quote a name or a record, which no pattern would find.
_QUOTE_NO_DATA = {
    *("AttributeError", "ImportError", "ModuleNotFoundError", "NameError", "TypeError", "UnboundLocalError"),
    *("SyntaxError", "IndentationError", "PydanticUserError"),
    *("ImproperlyConfigured", "InterfaceError", "OperationalError", "PoolTimeout"),
}


def configure(config: dict[str, Any]) -> None:
    logging.config.dictConfig(config)
    logging.captureWarnings(True)
    if not sys.stderr.isatty():  # Someone at a terminal needs the whole message, and nothing keeps it.
        sys.excepthook = lambda kind, error, frames: _report(error)
    threading.excepthook = lambda failure: _report(failure.exc_value)
    sys.unraisablehook = lambda failure: _report(failure.exc_value)


def _report(error: BaseException | None) -> None:
    if not isinstance(error, SystemExit):
        logging.getLogger(__name__).error("An error was not handled", exc_info=error)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message, errors = record.getMessage(), _with_causes(record.exc_info[1] if record.exc_info else None)
        for error in errors:  # Celery repeats the error in its own line.
            message = message.replace(repr(error), type(error).__name__)
        process = os.environ.get("WORKMATE_PROCESS")
        if process and record.levelno >= logging.WARNING:  # Libraries report nothing less.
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
    return redact_text(WithoutNames(known_names.latest).mask(text) if known_names.latest else text)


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
