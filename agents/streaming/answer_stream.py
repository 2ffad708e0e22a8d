"""Sends an answer out as it is written: at once over Redis, and every so often into PostgreSQL."""

import time
from typing import Self

from agents.models import Task
from agents.runtime import states
from agents.runtime.lease import Lease
from agents.streaming.publisher import LiveText, announcer
from common.database import release_database

STORE_EVERY_SECONDS = 2
STORE_EVERY_CHARACTERS = 2000


class AnswerStream:
    """One step's text, which follows that of the steps before it."""

    def __init__(self, lease: Lease) -> None:
        self.lease, self.task_id = lease, str(lease.id)
        self.before = lease.task.answer
        self.text = self.unstored = ""
        self.store_at = time.monotonic()

    def __enter__(self) -> Self:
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
            self.unstored, self.store_at = "\n\n" * bool(self.before), time.monotonic() + STORE_EVERY_SECONDS
        self.text += text
        self.unstored += text
        task = self.lease.task
        live = LiveText(self.task_id, task.last_event, len(task.answer), self.unstored)
        announcer.announce(self, task.conversation_id, live)
        if time.monotonic() > self.store_at or len(self.unstored) > STORE_EVERY_CHARACTERS:
            with self.lease.fenced() as task:
                self.store(task)
            release_database()

    def store(self, task: Task) -> None:
        if unstored := self.answer[len(task.answer) :]:
            offset, task.answer = len(task.answer), self.answer
            states.emit(task, "delta", {"text": unstored, "offset": offset})
        self.unstored, self.store_at = "", time.monotonic() + STORE_EVERY_SECONDS

    def take_back(self) -> None:
        if self.text:
            self.text = self.unstored = ""
            with self.lease.fenced() as task:
                states.replace_answer(task, self.before)


def joined(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
