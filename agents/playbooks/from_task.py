"""Makes a playbook from what a finished task did."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from agents.models import Playbook, Task
from agents.playbooks import library
from agents.progress import Progress
from audit.identifiers import map_strings
from permissions.models import User
from tools import attachments
from tools.editing import what_to_edit
from tools.models import Call
from tools.plugin.inputs import KIND
from tools.registry import tool_of

WRITTEN_FROM_LENGTH = 1000  # An argument that may be this long holds prose.


def steps_worth_keeping(progress: Progress) -> list[Call]:
    return [call for call in progress.work if call.status == Call.Status.SUCCEEDED and not call.undoes_id]


def save_as_playbook(task_id: UUID, *, acting_user: User) -> Playbook:
    task = Task.objects.visible_to(acting_user).get(pk=task_id)
    calls = steps_worth_keeping(Progress.of(task))
    if not (task.can_become_a_playbook and calls):
        raise ValidationError("Only a finished task of your own, which used tools, can become a playbook.")
    words = " ".join(attachments.split(task.message)[0].split()) or calls[0].tool
    maker = _Maker(task, words)
    for call in calls:
        maker.add(call)
    names = (words[:70] + f" ({number})" * (number > 1) for number in range(1, library.MAX_PLAYBOOKS + 2))
    taken = {name.casefold() for name in acting_user.playbooks.values_list("name", flat=True)}
    name = next(one for one in names if one.casefold() not in taken)
    return library.save({"name": name, **maker.parts()}, acting_user=acting_user)


class _Maker:
    def __init__(self, task: Task, words: str) -> None:
        self.task, self.words = task, words.replace("{{", "{ {")
        # Where two names mean one day, the first is the likelier.
        days = reversed(library.days_of(task.user, task.created_at).items())
        self.placeholders = {day: f"{{{{ {name} }}}}" for name, day in days}
        self.steps: list[dict[str, Any]] = []
        self.reads: list[str] = []
        self.ids: Counter[str] = Counter()
        self.has_written = False

    def add(self, call: Call) -> None:
        # An edit of its card made a new draft, which is no call of the task's own.
        if (draft := what_to_edit(call)).run != call.run and draft.run not in self.task.subtasks.values_list(
            "pk", flat=True
        ):
            self.steps = [step for step in self.steps if step.get("tool") != draft.tool or step is not self.steps[-1]]
            self.add(draft)
        tool = tool_of(call)
        arguments = map_strings(call.arguments, lambda text: self.placeholders.get(text, text.replace("{{", "{ {")))
        for name, schema in tool.schema["properties"].items() if tool and call.effect != "read" else ():
            is_prose = schema.get("maxLength", 0) >= WRITTEN_FROM_LENGTH and KIND not in schema
            if is_prose and name in arguments and self.reads and not self.task.command:
                like = f"Write the {name} for this request, in the manner of the example but from these results alone:"
                text = self._model_step(name, f"{like} {{}}\nExample, with old figures: {arguments[name][:1500]}")
                arguments[name] = text
        step = self._named(call.tool)
        self.steps.append({"id": step, "tool": call.tool, "arguments": arguments})
        made = {call.reference: "reference", call.envelope.get("write", {}).get("object", ""): "object"}
        made |= {file["reference"]: "file" for file in call.envelope.get("files", ())[:1]}
        self.placeholders |= {value: f"{{{{ {step}.{part} }}}}" for value, part in made.items() if value}
        self.reads += [step] * (call.effect == "read")
        self.has_written |= call.effect != "read"

    def _model_step(self, name: str, text: str) -> str:
        results = ", ".join(f"{{{{ {read} }}}}" for read in self.reads[-5:])
        step = self._named(name)
        self.steps.append({"id": step, "model": f"{text.replace('{}', results, 1)}\nThe request: {self.words[:1500]}"})
        return f"{{{{ {step} }}}}"

    def _named(self, name: str) -> str:
        self.ids[name := f"{'' if name[0].isalpha() else 's'}{name.lower()[:35]}"] += 1
        return name if self.ids[name] == 1 else f"{name}_{self.ids[name]}"

    def parts(self) -> dict[str, Any]:
        answers = not (self.task.command or self.has_written or self.task.offers)
        answer = self._model_step("answer", "Answer the request from these results: {}") if answers else ""
        return {"steps": self.steps, "answer": answer}
