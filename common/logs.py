"""Sends all that a process reports, including warnings and unhandled errors, through `logging`."""

import logging
import logging.config
import sys
import threading
from contextvars import ContextVar
from typing import Any

current_task = ContextVar("current_task", default="")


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
