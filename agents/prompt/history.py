"""The conversation before a task, as the model gets it: a summary, then the latest turns, whole while there is room."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db.models import BooleanField, Q, QuerySet
from django.db.models.expressions import RawSQL

from agents.llm.base import PromptMessage, Reply, UserMessage
from agents.models import Conversation, Task
from agents.prompt.earlier_turn import EarlierTurn
from agents.prompt.excerpts import files_named_in
from agents.prompt.shrinking import clipped, size_of
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import read_conversation
from permissions.grants import Grants
from privacy.masking import Masker
from tools.models import Call
from tools.results.access import ResultAccess
from tools.results.attachments import REFERENCE

MAX_TURNS = 40
SMALLEST_EXCERPT_BYTES = 1000
FILES_LISTED = 50


@dataclass(frozen=True)
class History:
    conversation: Conversation
    turns: list[Progress]  # Those since the summary, oldest first.
    access: ResultAccess
    until: datetime

    @classmethod
    def before(cls, task: Task, access: ResultAccess) -> "History":
        if task.parent_id:
            return cls(Conversation(), [], access, task.created_at)
        conversation = task.conversation
        earlier = tasks_since(conversation.pk, conversation.summarised_until)
        latest = list(earlier.filter(created_at__lt=task.created_at).reverse()[:MAX_TURNS])
        return cls(conversation, Progress.of_all(latest[::-1]), access, task.created_at)

    @property
    def summary(self) -> str:
        return self.conversation.summary if self.access.covers(self.conversation.summary_grants) else ""

    @property
    def grants(self) -> Grants:
        """The rights behind the parts of the history that the model may still be sent."""
        parts = [self.conversation.summary_grants, *(earlier.grants for earlier in self.turns)]
        return Grants().union(*filter(self.access.covers, parts))

    @property
    def all_tasks(self) -> QuerySet[Task]:
        """All earlier turns, from the conversation's first. A turn's number is its place among these."""
        return tasks_since(self.conversation.pk, None).filter(created_at__lt=self.until)

    @cached_property
    def older_count(self) -> int:
        """How many turns came before `turns`."""
        if not self.conversation.summarised_until and len(self.turns) < MAX_TURNS:
            return 0
        return self._tasks_before(0).count()

    def masked(self, earlier: Progress, number: int, masker: Masker) -> EarlierTurn:
        is_latest = number == self.older_count + len(self.turns)
        return EarlierTurn.of(earlier, number, masker, self.access, is_latest=is_latest)

    def masked_turns(self, masker: Masker) -> list[EarlierTurn]:
        return [self.masked(one, number, masker) for number, one in enumerate(self.turns, self.older_count + 1)]

    def messages_within(self, room: int, masker: Masker) -> tuple[list[PromptMessage], bool]:
        """The messages, and whether they hold every earlier turn whole."""
        turns, preamble = self.masked_turns(masker), self._preamble(masker, room, dropped=0)
        if size_of(preamble) + sum(turn.size for turn in turns) <= room:
            return preamble + [message for turn in turns for message in turn.whole], not preamble
        longest_preamble = self._preamble(masker, room, dropped=len(turns))
        kept = _latest_that_fit(turns, room - size_of(longest_preamble))
        preamble = self._preamble(masker, room, dropped=len(turns) - len(kept))
        return preamble + [message for messages in kept for message in messages], False

    def _preamble(self, masker: Masker, room: int, *, dropped: int) -> list[PromptMessage]:
        """Takes the place of the older turns, and of the first `dropped` of `turns`."""
        if not (left_out := self.older_count + dropped):
            return []
        lines = [f"(Turns 1 to {left_out} are left out. {read_conversation.name} gives them word for word.)"]
        if self.summary:
            lines.append(f"(Summary: {clipped(masker.mask(self.summary, restored=True), room // 3)})")
        if files := self._files_in(self._tasks_before(dropped)):
            lines += ["(These files came with them.)", *masker.mask(files)]
        return [UserMessage("(What came before?)"), Reply("\n".join(lines))]

    def _tasks_before(self, place: int) -> QuerySet[Task]:
        if place == len(self.turns):
            return self.all_tasks
        return self.all_tasks.filter(created_at__lt=self.turns[place].task.created_at)

    def _files_in(self, tasks: QuerySet[Task]) -> list[str]:
        with_files = tasks.filter(Q(message__regex=REFERENCE.pattern) | Q(steps__reply__regex=REFERENCE.pattern))
        texts = [text for pair in with_files.values_list("message", "steps__reply") for text in pair if text]
        return files_named_in("\n".join(texts))[-FILES_LISTED:]


def _latest_that_fit(turns: list[EarlierTurn], room: int) -> list[list[PromptMessage]]:
    """A turn that has to be cut anyway leaves up to a third of its room to those before it."""
    kept: list[list[PromptMessage]] = []
    for place, turn in reversed(list(enumerate(turns))):
        if turn.size <= room:
            messages = turn.whole
        elif room >= SMALLEST_EXCERPT_BYTES or not kept:
            older = sum(one.size for one in turns[:place])
            messages = turn.within(max(room - older, room * 2 // 3, SMALLEST_EXCERPT_BYTES))
        else:
            break
        kept.insert(0, messages)
        room -= size_of(messages)
    return kept


# In SQL, because the ORM takes longer to build these subqueries than all the rest of a step's history takes to read.
_STILL_COUNTS = """NOT agents_task.is_replaced
    OR EXISTS (SELECT FROM tools_call WHERE run = agents_task.id AND effect = 'write' AND status = ANY(%s))
    OR EXISTS (SELECT FROM agents_task AS subtask WHERE subtask.parent_id = agents_task.id)"""


def tasks_since(conversation: UUID, since: datetime | None) -> QuerySet[Task]:
    """A replaced task counts only if it may have changed something, which the model must not do twice."""
    still_counts = RawSQL(_STILL_COUNTS, [list(map(str, Call.BEGUN))], BooleanField())
    tasks = Task.objects.filter(still_counts, conversation=conversation, parent=None).order_by("created_at")
    return tasks.filter(created_at__gt=since) if since else tasks
