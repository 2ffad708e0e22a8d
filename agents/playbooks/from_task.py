"""Makes a playbook from what a finished task did."""

import re
from collections import Counter
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from agents.models import Playbook, Task
from agents.playbooks import library
from agents.progress import Progress
from audit.identifiers import map_strings
from permissions.directory import start_of
from permissions.models import User
from tools import attachments
from tools.models import Call
from tools.plugin.inputs import KIND
from tools.registry import title_of, tool_of
from tools.sentences import translated
from tools.shelf import call_behind

WRITTEN_FROM_LENGTH = 1000  # An argument that may be this long holds prose.
_REFERENCE = re.compile(r"'([rf]-[0-9a-f]{10})'")


def steps_worth_keeping(progress: Progress) -> list[Call]:
    """Without drafts, which join as the writes that submit them call for them, unless there is no write."""
    done = [call for call in progress.work if call.status in Call.WENT_THROUGH and not call.undoes_id]
    has_written = any(call.effect == "write" for call in done)
    return [call for call in done if not (has_written and call.effect == "draft" and "files" not in call.envelope)]


def save_as_playbook(task_id: UUID, *, acting_user: User) -> Playbook:
    task = Task.objects.visible_to(acting_user).get(pk=task_id)
    calls = steps_worth_keeping(Progress.of(task))
    if not (task.can_become_a_playbook and calls):
        raise ValidationError("Only a finished task of your own, which used tools, can become a playbook.")
    words = " ".join(attachments.split(task.message)[0].split()) or calls[0].tool
    words = translated(title_of(calls[-1])) if task.command else words
    maker = _Maker(task, words)
    for call in calls:
        maker.add(call)
    stem = start_of(words, 70)
    names = (stem + f" ({number})" * (number > 1) for number in range(1, library.MAX_PLAYBOOKS + 2))
    taken = {name.casefold() for name in acting_user.playbooks.values_list("name", flat=True)}
    name = next(one for one in names if one.casefold() not in taken)
    return library.save({"name": name, **maker.parts()}, acting_user=acting_user)


class _Maker:
    def __init__(self, task: Task, words: str) -> None:
        self.task, self.words = task, _as_written(words)
        self.days = library.days_of(task.user, task.created_at)
        self.placeholders: dict[str, str] = {}
        self.steps: list[dict[str, Any]] = []
        self.reads: list[str] = []
        self.ids: Counter[str] = Counter()
        self.has_written = False

    def add(self, call: Call) -> None:
        self._add_sources(call)
        tool = tool_of(call)
        known = self._days_for(call) | self.placeholders
        arguments = map_strings(call.arguments, lambda text: known.get(text, _as_written(text)))
        for name, schema in tool.schema["properties"].items() if tool and call.effect != "read" else ():
            is_prose = schema.get("maxLength", 0) >= WRITTEN_FROM_LENGTH and KIND not in schema
            if is_prose and name in arguments and self.reads and not self.task.command:
                arguments[name] = self._model_step(name, f"Write the {name} for the step “{title_of(call)}”, from")
        step = self._named(call.tool)
        self.steps.append({"id": step, "tool": call.tool, "arguments": arguments})
        made = {call.reference: "reference", call.envelope.get("write", {}).get("object", ""): "object"}
        made |= {file["reference"]: "file" for file in call.envelope.get("files", ())[:1]}
        self.placeholders |= {value: f"{{{{ {step}.{part} }}}}" for value, part in made.items() if value}
        self.reads += [step] * (call.effect == "read")
        self.has_written |= call.effect != "read"

    def _days_for(self, call: Call) -> dict[str, str]:
        """A day can have several names. One of a period that the call is about wins, and otherwise the first."""
        said = f"{call.arguments} {self.words}".lower()
        periods = [one for one in ("week", "month", "quarter") if one in said or self.days[f"last_{one}_start"] in said]
        ranked = sorted(self.days, key=lambda name: not any(period in name for period in periods))
        return {self.days[name]: f"{{{{ {name} }}}}" for name in reversed(ranked)}

    def _add_sources(self, call: Call) -> None:
        """What it took from an earlier turn, or from an edited draft, is made anew in each run."""
        for reference in _REFERENCE.findall(str(call.arguments)):
            if reference not in self.placeholders:
                own = Call.objects.filter(user=call.user_id, files=reference)
                source = own.first() if reference[0] == "f" else call_behind(reference, call.user_id)
                if not source or source.effect == "write":
                    raise ValidationError("This task used an attachment or result that a playbook cannot make again.")
                self.add(source)

    def _model_step(self, name: str, task: str) -> str:
        results = ", ".join(f"{{{{ {read} }}}}" for read in self.reads[-5:])
        step, request = self._named(name), start_of(self.words, 1500)
        self.steps.append({"id": step, "model": f"{task} {results}.\nThe request: {request}"})
        return f"{{{{ {step} }}}}"

    def _named(self, name: str) -> str:
        self.ids[name := f"{'' if name[0].isalpha() else 's'}{name.lower()[:35]}"] += 1
        return name if self.ids[name] == 1 else f"{name}_{self.ids[name]}"

    def parts(self) -> dict[str, Any]:
        answers = not (self.task.command or self.has_written or self.task.offers)
        answer = self._model_step("answer", "Answer the request from") if answers else ""
        return {"steps": self.steps, "answer": answer}


def _as_written(text: str) -> str:
    return text.replace("{{", "{ {")
