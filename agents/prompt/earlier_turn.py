"""One earlier message and its answer, masked, as the model gets them."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo

from agents.grounding.citations import without_invented
from agents.llm.base import PromptMessage, Reply, UserMessage
from agents.prompt.excerpts import excerpt
from agents.prompt.shrinking import as_json, size_of
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import read_conversation
from privacy.masking import Masker
from tools.gateway.trimming import sample
from tools.models import Call
from tools.results.access import ResultAccess

CALLS_NOTED = 6
WITHHELD = "(Withheld, because the employee's rights have changed since. Look it up again if it is needed.)"


@dataclass(frozen=True)
class EarlierTurn:
    number: int  # In its conversation, from one.
    message: str
    answer: str  # With what is on record of its calls and questions.
    stamp: str

    @classmethod
    def of(cls, earlier: Progress, number: int, masker: Masker, access: ResultAccess, *, is_latest: bool) -> Self:
        task = earlier.task
        answer = _answer_of(earlier, masker, with_facts=is_latest) if access.covers(earlier.grants) else WITHHELD
        return cls(number, masker.mask(task.message), answer, with_timestamp("", task.created_at, access.user.zone))

    @property
    def whole(self) -> list[PromptMessage]:
        return [UserMessage(self.message + self.stamp), Reply(self.answer)]

    @cached_property
    def size(self) -> int:
        return size_of(self.whole)

    def within(self, room: int) -> list[PromptMessage]:
        """The longer of its two texts is cut first."""
        if self.size <= room:
            return self.whole
        room -= size_of([UserMessage(self.stamp), Reply()])
        message = self._cut(self.message, "message", max(room // 2, room - len(self.answer.encode())))
        answer = self._cut(self.answer, "answer", max(room // 2, room - len(message.encode())))
        return [UserMessage(message + self.stamp), Reply(answer)]

    def _cut(self, text: str, part: str, room: int) -> str:
        def note_on_gap(first: int, last: int) -> str:
            gap = f"Characters {first} to {last} of the {part} of turn {self.number} are left out here."
            return f"({gap} {read_conversation.name} gives them.)"

        return excerpt(text, room, note_on_gap)


def with_timestamp(message: str, sent_at: datetime, zone: ZoneInfo) -> str:
    """The time goes here, so that the instructions never change and stay cached."""
    return f"{message}\n\n(Sent {sent_at.astimezone(zone):%A %Y-%m-%d %H:%M})"


def _answer_of(earlier: Progress, masker: Masker, *, with_facts: bool) -> str:
    task = earlier.task
    answer, _ = without_invented(task.answer, 0)  # Its citation numbers mean nothing in this task.
    reads = [call for call in earlier.work if call.effect != "write" and "reference" in call.envelope]
    noted = [call for call in earlier.work if call.effect == "write" or call in reads[-CALLS_NOTED:]]
    notes = [_note(call, masker, with_facts=with_facts) for call in noted]
    for step in earlier.steps:
        if question := earlier.question_of(step):
            asked = f"You asked {as_json(question)}. The answer: {step.reply or 'none yet'}"
            notes.append(masker.mask(asked, restored=True))
    said: str = masker.mask(answer, restored=True) + "".join(f"\n(On record: {note})" for note in notes)
    return said.strip() or f"(No answer: {task.reason or task.state})"


def _note(call: Call, masker: Masker, *, with_facts: bool) -> str:
    result, arguments = call.envelope, as_json(sample(masker.mask(call.arguments, restored=True), 200))
    if call.effect == "write":
        outcome = masker.mask(" ".join([result.get("write", {}).get("object", ""), *call.not_done]), restored=True)
        return f"{call.tool} {arguments} {call.status} {outcome}".strip()
    files = "".join(f", file {one['reference']}" for one in result.get("files", ()))
    note = f"{call.tool} {arguments} gave {result['reference']}{files}"
    if with_facts:
        data = masker.mask(result["data"], restored=call.effect != "read")
        note += f", which began {as_json(sample(data, 500))}"
    return note
