"""A task's answer, and the only code that changes it.

`Task.answer` is the truth: the text of the finished steps, and then as much of the current step's as is stored.
Each change to it is one transaction with two records that follow from it:

- a `delta` or `replace` event, so that a reader who reconnects is sent only what it has missed;
- once a step ends, its `Step.text`, so that the page and the model's history can put each text beside its calls.

Text that is not stored yet is only in the worker, which publishes it through Redis. It is lost if the worker dies,
and then the step is taken again.
"""

import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from agents.models import Step, Task
from agents.streaming.events import emit
from agents.streaming.publisher import LiveText, text_publisher, unstored_text
from common.database import release_database

if TYPE_CHECKING:
    from agents.runtime.lease import Lease

STORE_EVERY_SECONDS = 2
STORE_EVERY_CHARACTERS = 2000


class Answer:
    """The answer while a worker takes one step. Methods that are given the task need its row lock."""

    def __init__(self, lease: "Lease") -> None:
        self._lease = lease
        self._earlier_steps = lease.task.answer
        self._this_step = ""
        self._stored_at = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        text_publisher.forget(self)

    @property
    def text(self) -> str:
        return paragraphs([self._earlier_steps, self._this_step])

    def write(self, text: str) -> None:
        """Readers get it at once, and the database every so often."""
        if not self._this_step:
            text, self._stored_at = text.lstrip(), time.monotonic()
        if not text:
            return
        self._this_step += text
        task = self._lease.task
        live = LiveText(str(task.pk), task.last_event, len(task.answer), self.text[len(task.answer) :])
        text_publisher.announce(self, task.conversation_id, live)
        if time.monotonic() - self._stored_at > STORE_EVERY_SECONDS or len(live.text) > STORE_EVERY_CHARACTERS:
            with self._lease.fenced() as task:
                self._store(task)
            release_database()

    def discard_step(self) -> None:
        if self._this_step:
            self._this_step = ""
            with self._lease.fenced() as task:
                _replace(task, self._earlier_steps)

    def save_step(self, task: Task, step: Step) -> None:
        """The text of a step that is sent back to the model stays in the step, and leaves the answer."""
        step.task, step.text = task, self._this_step
        step.save()
        if step.retry_prompt:
            _replace(task, self._earlier_steps)
        else:
            self._store(task)

    def rewrite_step(self, task: Task, steps: Sequence[Step], step: Step, text: str) -> None:
        if text != step.text and not step.retry_prompt:
            step.text = text
            step.save(update_fields=["text"])
            _replace(task, _text_of(steps))

    def _store(self, task: Task) -> None:
        offset, self._stored_at = len(task.answer), time.monotonic()
        if new := self.text[offset:]:
            task.answer = self.text
            emit(task, "delta", {"text": new, "offset": offset})


def keep_live_text(task: Task) -> None:
    """For a task that is stopped in the middle of a step: what its person has already seen stays."""
    _replace(task, task.answer + unstored_text(task.pk, task.last_event, len(task.answer)))


def drop_unfinished_text(task: Task) -> None:
    """For a task whose worker died in the middle of a step, which will be taken again."""
    _replace(task, _text_of(task.steps.all()))


def unfinished_text(task: Task, steps: Iterable[Step]) -> str:
    """The part of the answer that none of these finished steps holds."""
    return task.answer[len(_text_of(steps)) :]


def paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, texts))


def _text_of(steps: Iterable[Step]) -> str:
    return paragraphs(step.shown_text for step in steps)


def _replace(task: Task, text: str) -> None:
    """This also clears any live text that readers show beyond the stored answer."""
    task.answer = text
    emit(task, "replace", {"text": text})
