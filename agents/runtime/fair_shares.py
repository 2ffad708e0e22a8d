"""Shares a worker's threads among people, so that one person's slow tasks do not hold up anyone else's."""

import threading
from collections import Counter
from collections.abc import Callable

FEW_TASKS = 4


class FairShares:
    """A task that must wait holds no thread. It is still queued in the database, so any other worker may take it."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self.running: Counter[int] = Counter()
        self.waiting: dict[int, list[str]] = {}  # By person, in the order of their turns.
        self.lock = threading.Lock()

    def serve(self, person: int, task_id: str, run: Callable[[str], None]) -> None:
        """Puts the task in line. The calling thread then runs whichever tasks may start, until none may."""
        with self.lock:
            own = self.waiting.setdefault(person, [])
            if task_id not in own:  # The sweeper sends a waiting task again and again.
                own.append(task_id)
        while turn := self._take_next():
            person, task_id = turn
            try:
                run(task_id)
            finally:
                with self.lock:
                    self.running -= Counter([person])

    def _take_next(self) -> tuple[int, str] | None:
        """The oldest task of whoever has the fewest running."""
        with self.lock:
            person = min(self.waiting, key=self.running.__getitem__, default=None)
            if person is None or not self._has_room_for(person):
                return None
            task_id, *others = self.waiting.pop(person)
            if others:
                self.waiting[person] = others
            self.running[person] += 1
            return person, task_id

    def _has_room_for(self, person: int) -> bool:
        """A sixteenth of the threads is kept for timed jobs, and the last quarter for people with few tasks.

        Of the rest, a person may hold twice as many as are still free. So someone who is alone gets half of all
        threads, and several busy people move towards equal shares as their tasks end.
        """
        free, held = self.threads - self.running.total(), self.running[person]
        if held < FEW_TASKS:
            return free > self.threads // 16
        return held < 2 * (free - self.threads // 4)
