"""The names to keep out of log lines. A line is written at any moment, also while the database is away."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import connection

from privacy.masking import Finder

FRESH_SECONDS, LONGEST_WAIT_SECONDS = 60, 3


class KnownNames:
    def __init__(self) -> None:
        self.read: Callable[[], Sequence[Finder]] | None = None  # The app that has the directory sets it.
        self.latest: Sequence[Finder] = ()
        self.due_at = 0.0

    def refresh(self) -> None:
        """In a thread of its own, since the caller may be in an event loop or a broken transaction."""
        if self.read and time.monotonic() > self.due_at:
            self.due_at = time.monotonic() + FRESH_SECONDS
            with suppress(RuntimeError):  # No thread starts while the process ends.
                (reading := threading.Thread(target=self._read, args=[self.read], daemon=True)).start()
                reading.join(LONGEST_WAIT_SECONDS)

    def _read(self, read: Callable[[], Sequence[Finder]]) -> None:
        with suppress(Exception):  # Reporting it would be another log line. The names read last stay in use.
            try:
                self.latest = read()
            finally:
                connection.close()


known_names = KnownNames()
