"""Sends an answer out as it is written: at once over Redis, and each second into PostgreSQL."""

import time

from agents import live, states
from agents.lease import Lease
from agents.models import Task
from tools.database import release_database

STORE_EVERY_SECONDS = 1
STORE_EVERY_CHARACTERS = 2000


class AnswerStream:
    """One step's text, which follows that of the steps before it."""

    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        self.before = lease.task.answer
        self.text = ""
        self.stored_at = time.monotonic()

    @property
    def answer(self) -> str:
        return joined([self.before, self.text])

    def write(self, text: str) -> None:
        if not (text := text if self.text else text.lstrip()):
            return
        self.text += text
        task = self.lease.task
        unstored = self.answer[len(task.answer) :]
        live.announce_text(
            task.conversation_id, live.LiveText(str(task.pk), task.last_event, len(task.answer), unstored)
        )
        if time.monotonic() - self.stored_at > STORE_EVERY_SECONDS or len(unstored) > STORE_EVERY_CHARACTERS:
            with self.lease.fenced() as task:
                self.store(task)
            release_database()

    def store(self, task: Task) -> None:
        if unstored := self.answer[len(task.answer) :]:
            offset, task.answer = len(task.answer), self.answer
            states.emit(task, "delta", {"text": unstored, "offset": offset})
        self.stored_at = time.monotonic()

    def take_back(self) -> None:
        if self.text:
            self.text = ""
            with self.lease.fenced() as task:
                states.replace_answer(task, self.before)


def joined(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
