"""What `read_conversation` gives the model. It is worked out anew for each prompt, with the rights of that moment."""

from typing import Any
from uuid import UUID

from django.db.models import Q

from agents.prompt.earlier_turn import EarlierTurn
from agents.prompt.excerpts import page_at
from agents.prompt.history import History
from agents.runtime.progress import Progress
from agents.runtime.steering_tools import TurnQuery, read_conversation
from privacy.masking import Masker

TURNS_LISTED, BYTES_LISTED = 20, 200


class Rereader:
    def __init__(self, progress: Progress, history: History) -> None:
        self.history = history
        calls = [call for call in progress.calls if call.tool == read_conversation.name and not call.error]
        self.asked = {call.pk: TurnQuery(**call.arguments) for call in calls}
        in_order = history.all_tasks.values_list("pk", flat=True) if calls else []
        self.numbers = {pk: number for number, pk in enumerate(in_order, 1)}
        self.found = {pk: self._turns_for(asked) for pk, asked in self.asked.items()}

    @property
    def turns(self) -> list[Progress]:
        """All that this task has read or listed."""
        return [earlier for found in self.found.values() for earlier in found]

    def result_of(self, call: UUID, masker: Masker, room: int) -> dict[str, Any]:
        asked = self.asked[call]
        turns = [self.history.masked(one, self.numbers[one.task.pk], masker) for one in self.found[call]]
        if asked.turn and turns:
            data = _page(turns[0], asked, room)
        else:
            data = {"turns": [_listed(turn) for turn in turns], "turns_in_all": len(self.numbers)}
        return {"status": "ok", "data": data}

    def _turns_for(self, asked: TurnQuery) -> list[Progress]:
        tasks = self.history.all_tasks.filter(pk__in=self.numbers)
        if asked.turn:
            return Progress.of_all(list(tasks[asked.turn - 1 : asked.turn]))
        words = asked.containing
        latest = tasks.filter(Q(message__icontains=words) | Q(answer__icontains=words)).reverse()[:TURNS_LISTED]
        # A match in an answer reveals some of that answer, so it takes the rights behind the answer.
        return [
            earlier
            for earlier in Progress.of_all(list(latest))
            if words.lower() in earlier.task.message.lower() or self.history.access.covers(earlier.grants)
        ]


def _listed(turn: EarlierTurn) -> dict[str, Any]:
    _, end = page_at(turn.message, 0, BYTES_LISTED)
    return {"turn": turn.number, "message_begins": turn.message[:end]}


def _page(turn: EarlierTurn, asked: TurnQuery, room: int) -> dict[str, Any]:
    text = turn.message if asked.part == "message" else turn.answer
    start, end = page_at(text, min(asked.start_character - 1, len(text)), room)
    page: dict[str, Any] = {"text": text[start:end], "showing": f"characters {start + 1} to {end} of {len(text)}"}
    if end < len(text):
        page["next_start_character"] = end + 1
    return page
