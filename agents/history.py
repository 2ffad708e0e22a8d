"""The conversation before a task, as the model gets it: a summary, then the latest turns."""

from dataclasses import dataclass
from datetime import UTC, datetime
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.citations import without_invented
from agents.llm.base import Message, Reply, UserMessage
from agents.masking import Masker
from agents.models import Conversation, Task
from agents.progress import Progress
from agents.shrinking import as_json, clipped, size_of
from audit.prepared import prepared
from tools.models import Call
from tools.standing import Standing
from tools.trimming import sample

MAX_TURNS = 16
THE_BEGINNING = datetime(2000, 1, 1, tzinfo=UTC)
CALLS_NOTED = 6
WITHHELD = "(Withheld, because the employee's rights have changed since. Look it up again if it is needed.)"


@dataclass(frozen=True)
class History:
    conversation: Conversation
    turns: list[Progress]  # Those since the summary, oldest first.
    standing: Standing

    @classmethod
    def before(cls, task: Task, standing: Standing) -> "History":
        if task.parent_id or task.is_first:
            return cls(Conversation(), [], standing)
        conversation = task.conversation
        earlier = _latest(conversation.pk, conversation.summarised_until or THE_BEGINNING, task.created_at)
        return cls(conversation, Progress.of_all(earlier[::-1]), standing)

    @property
    def summary(self) -> str:
        return self.conversation.summary if self.standing.covers(self.conversation.summary_grants) else ""

    @property
    def grants(self) -> set[str]:
        """Those behind what is still sent."""
        parts = [self.conversation.summary_grants, *(earlier.grants for earlier in self.turns)]
        return {grant for grants in parts if self.standing.covers(grants) for grant in grants}

    def messages(self, masker: Masker, zone: ZoneInfo, room: int) -> list[Message]:
        summary = clipped(masker.mask(self.summary), room // 3)
        opening: list[Message] = [UserMessage("(What came before?)"), Reply(f"(Summary: {summary})")] * bool(summary)
        messages: list[Message] = []
        for earlier in reversed(self.turns):
            turn = self.turn(earlier, masker, zone, room // 3, with_facts=not messages)
            if size_of([*opening, *turn, *messages]) > room:
                break
            messages[:0] = turn
        return opening + messages

    def turn(self, earlier: Progress, masker: Masker, zone: ZoneInfo, room: int, *, with_facts: bool) -> list[Message]:
        task = earlier.task
        asked = UserMessage(stamped(clipped(masker.mask(task.message), room // 2), task.created_at, zone))
        if not self.standing.covers(earlier.grants):
            return [asked, Reply(WITHHELD)]
        answer, _ = without_invented(task.answer, 0)  # Its citation numbers mean nothing in this task.
        reads = [call for call in earlier.work if call.effect != "write" and "reference" in call.envelope]
        noted = [call for call in earlier.work if call.effect == "write" or call in reads[-CALLS_NOTED:]]
        notes = [_note(call, masker, with_facts=with_facts) for call in noted]
        for step in earlier.steps:
            if question := earlier.question_of(step):
                notes.append(masker.mask(f"You asked {as_json(question)}. The answer: {step.reply or 'none yet'}"))
        record = clipped("".join(f"\n(On record: {note})" for note in notes), room // 2)
        said = clipped(masker.mask(answer), room - len(record.encode())) + record
        return [asked, Reply(said.strip() or f"(No answer: {task.reason or task.state})")]


def tasks_since(conversation: UUID, since: datetime) -> QuerySet[Task]:
    """A replaced task counts only if it may have changed something, which the model must not do twice."""
    begun = [Call.Status.EXECUTING, Call.Status.SUCCEEDED, Call.Status.UNKNOWN]
    has_written = Exists(Call.objects.filter(run=OuterRef("pk"), effect="write", status__in=begun))
    has_subtasks = Exists(Task.objects.filter(parent=OuterRef("pk")))
    tasks = Task.objects.filter(conversation=conversation, parent=None, created_at__gt=since)
    return tasks.filter(Q(is_replaced=False) | has_written | has_subtasks).order_by("created_at")


@prepared
def _latest(conversation: UUID, since: datetime, before: datetime) -> QuerySet[Task]:
    return tasks_since(conversation, since).filter(created_at__lt=before).reverse()[:MAX_TURNS]


def stamped(message: str, sent_at: datetime, zone: ZoneInfo) -> str:
    """The time goes here, so that the instructions never change and stay cached."""
    return f"{message}\n\n(Sent {sent_at.astimezone(zone):%A %Y-%m-%d %H:%M})"


def _note(call: Call, masker: Masker, *, with_facts: bool) -> str:
    result, arguments = call.envelope, as_json(sample(masker.mask(call.arguments), 200))
    if call.effect == "write":
        return f"{call.tool} {arguments} {call.status} {masker.mask(result.get('write', {}).get('object', ''))}".strip()
    files = "".join(f", file {one['reference']}" for one in result.get("files", ()))
    facts = f", which began {as_json(sample(masker.mask(result['data']), 500))}" if with_facts else ""
    return f"{call.tool} {arguments} gave {result['reference']}{files}{facts}"
