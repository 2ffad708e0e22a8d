"""Sends an answer out as it is written: at once over Redis, and every so often into PostgreSQL."""

import time
from typing import Self

from django.db.models import Model

from agents.models import Task
from agents.runtime import states
from agents.runtime.lease import Lease
from agents.streaming.publisher import SHORTEST_PAUSE_SECONDS, LiveText, announcer
from common.database import release_database
from common.prepared import store

STORE_EVERY_PAUSES, STORE_WITHIN_SECONDS = 30, 5  # About a second, and longer in a busy worker.
STORE_EVERY_CHARACTERS = 2000
CAUGHT_UP_SECONDS = 0.004  # A word that took this long to come had not been waiting.


class AnswerStream:
    """One step's text, which follows that of the steps before it."""

    def __init__(self, lease: Lease) -> None:
        self.lease, self.task_id = lease, str(lease.id)
        self.before = lease.task.answer
        self.text = self.unstored = ""
        self.store_at = self.read_at = time.monotonic()

    def __enter__(self) -> Self:
        announcer.note_a_start()
        return self

    def __exit__(self, *_: object) -> None:
        announcer.forget(self)

    @property
    def answer(self) -> str:
        return joined([self.before, self.text])

    def write(self, text: str) -> None:
        if not (text := text if self.text else text.lstrip()):
            return
        if not self.text:
            self.unstored, self.store_at = "\n\n" * bool(self.before), _time_to_store()
        self.text += text
        self.unstored += text
        task = self.lease.task
        live = LiveText(self.task_id, task.last_event, len(task.answer), self.unstored)
        announcer.announce(self, task.conversation_id, live)
        if time.monotonic() > self.store_at or len(self.unstored) > STORE_EVERY_CHARACTERS:
            with self.lease.fenced() as task:
                self.store(task)
            release_database()

    def let_words_gather(self) -> None:
        """In a busy worker, waking for each word would cost more than all else, and readers get them no sooner."""
        has_caught_up = time.monotonic() - self.read_at > CAUGHT_UP_SECONDS
        if has_caught_up and (pause := announcer.pause) > SHORTEST_PAUSE_SECONDS:
            time.sleep(pause)
        self.read_at = time.monotonic()

    def store(self, task: Task, *along_with: Model) -> None:
        if unstored := self.answer[len(task.answer) :]:
            offset, task.answer = len(task.answer), self.answer
            states.emit(task, "delta", {"text": unstored, "offset": offset}, *along_with)
        elif along_with:
            store(*along_with)
        self.unstored, self.store_at = "", _time_to_store()

    def take_back(self) -> None:
        if self.text:
            self.text = self.unstored = ""
            with self.lease.fenced() as task:
                states.replace_answer(task, self.before)


def _time_to_store() -> float:
    """Settled in advance. Otherwise all answers would fall due together as the worker grew calmer."""
    return time.monotonic() + min(STORE_EVERY_PAUSES * announcer.pause, STORE_WITHIN_SECONDS)


def joined(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
