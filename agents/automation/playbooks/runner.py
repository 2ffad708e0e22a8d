"""A playbook's next step, worked out from what its task has done so far."""

import hashlib
import json
from typing import Any

from django.utils.translation import gettext as _

from agents.automation.playbooks import expressions, library
from agents.automation.playbooks.definitions import ITEM, Definition, PlaybookStep, input_values
from agents.automation.playbooks.expressions import PLACEHOLDER, Condition, look_up
from agents.automation.playbooks.results import Results, require_success
from agents.grounding.citations import without_invented
from agents.models import Playbook, Step, Task
from agents.models.commands import PlaybookCommand, RequestedCall
from agents.runtime.errors import RESULT_IS_GONE, StepFailed, require_done
from agents.runtime.progress import Progress
from agents.runtime.runners.base import Runner
from agents.runtime.runners.wording import escaped
from agents.streaming.answer import paragraphs
from agents.subtasks.tools import ask_model, hand_over
from permissions.rights import Rights
from tools.catalogue.registry import tool_named
from tools.gateway.arguments.validation import read_arguments
from tools.gateway.constraints import Constraints, Routine
from tools.models import Call
from tools.plugin import ToolError

MAX_ITEMS = 50


class _WriteNotMade(Exception):
    """In a dry run, a step needs what a write would have given."""


class PlaybookRunner(Runner[PlaybookCommand]):
    @classmethod
    def constraints(cls, task: Task, command: PlaybookCommand) -> Constraints:
        # Standing approvals are stored under this digest.
        identity = json.dumps([str(command.playbook), command.version, command.inputs], sort_keys=True)
        routine = Routine(hashlib.sha256(identity.encode()).hexdigest(), f"{task.message} · v{command.version}")
        return Constraints(is_dry=task.is_dry, routine=routine, is_scheduled=task.origin == Task.Origin.SCHEDULE)

    def step_without_model(self) -> Step:
        if not (playbook := Playbook.objects.visible_to(self.task.user).filter(pk=self.command.playbook).first()):
            raise StepFailed("The playbook was deleted, or is no longer shared with you.")
        definition = library.definition_of(playbook, self.command.version)
        run = _Run(definition, self.command.inputs, self.progress, self.rights)
        try:
            step = run.next_step()
            text = "" if step.requests else run.final_answer()
        except _WriteNotMade:
            step, text = Step(), _("The dry run ends here, because what follows needs the result of a write.")
        run.results.record_personal_values([*(request.arguments for request in step.requests), text])
        self.answer.write(text)
        step.grants = self.progress.grants
        return step


class _Run(dict[str, Any]):
    """One run of a playbook. It maps the names that placeholders use to values, reading each result on first use."""

    def __init__(self, definition: Definition, inputs: dict[str, Any], progress: Progress, rights: Rights) -> None:
        task = progress.task
        self.definition, self.progress, self.results = definition, progress, Results(task.user, rights)
        self.done = {
            definition.steps[step.playbook_position or 0].id: progress.calls_of(step) for step in progress.steps
        }
        self.last_calls = progress.calls_of(progress.steps[-1]) if progress.steps else []
        self.was_rejected = {call.status for call in self.last_calls} == {Call.Status.REJECTED}
        self.parts = {part.id: part for part in definition.steps}
        days = library.days_of(task.user, task.planned_at)
        try:
            super().__init__(days | input_values(definition.inputs, inputs, days, task.user.zone))
        except ToolError as error:
            raise StepFailed(str(error)) from None

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.parts

    def __missing__(self, name: str) -> Any:
        values = [self._value(call) for call in self.done.get(name, ()) if call.status != Call.Status.REJECTED]
        self[name] = values if self.parts[name].for_each else next(iter(values), None)
        return self[name]

    def _value(self, call: Call) -> Any:
        if call.error:
            raise _WriteNotMade
        if subtask := self.progress.subtasks.get(call.pk):
            if not self.results.store.access.covers(subtask.grants):
                raise StepFailed(RESULT_IS_GONE)
            return without_invented(subtask.final_text, 0)[0]
        result = call.envelope
        extras = {"reference": call.reference, "passages": [one["text"] for one in result["evidence"]]}
        extras |= {"file": result["files"][0]["reference"]} if "files" in result else {}
        extras |= {"object": result["write"]["object"]} if "write" in result else {}
        return _Result(self.results.data_of(call), extras)

    def next_step(self) -> Step:
        require_success(self.last_calls)
        for subtask in filter(None, (self.progress.subtasks.get(call.pk) for call in self.last_calls)):
            require_done(subtask.task)
        if self.was_rejected:
            return Step()
        start = (self.progress.steps[-1].playbook_position or 0) + 1 if self.progress.steps else 0
        for place, part in enumerate(self.definition.steps[start:], start):
            if requests := self._requests(part):
                return Step(requests=requests, playbook_position=place)
        return Step()

    def _requests(self, part: PlaybookStep) -> list[RequestedCall]:
        conditions, calls = list(map(Condition.read, part.only_if)), []
        items = expressions.complete_list(look_up(part.for_each, self), part.for_each) if part.for_each else [None]
        for item in items:
            self[ITEM] = item
            if all(one.holds(self) for one in conditions) and (call := self._call(part)) not in calls:
                calls.append(call)
            if len(calls) > MAX_ITEMS:
                raise StepFailed(
                    "The step {step} would run more than {count} times. Add a condition.", step=part.id, count=MAX_ITEMS
                )
        return [
            RequestedCall(id=f"{part.id}_{place}", name=name, arguments=read_arguments(arguments))
            for place, (name, arguments) in enumerate(calls)
        ]

    def _call(self, part: PlaybookStep) -> tuple[str, dict[str, Any]]:
        if part.tool:
            tool = tool_named(part.tool)
            return part.tool, expressions.filled(part.arguments, self, tool.schema if tool else {})
        handed: list[str] = []

        def in_words(path: str) -> str:
            """A whole result goes by reference, so that the model gets it as data and can cite it."""
            value = look_up(path, self)
            if not isinstance(value, _Result):
                return expressions.as_text(value)
            handed.append(value.extras["reference"])
            return handed[-1]

        text = PLACEHOLDER.sub(lambda found: in_words(found[1]), part.model)
        arguments = {"task": text, "results": list(dict.fromkeys(handed))}
        if part.specialist:
            return hand_over.name, arguments | {"specialist": part.specialist}
        return ask_model.name, arguments

    def final_answer(self) -> str:
        if self.was_rejected:
            return _("The playbook stopped, because its card was rejected.")
        answer = expressions.text_from(self.definition.answer, self)
        said = "  \n".join(map(escaped, answer.splitlines())) or _("The playbook has finished.")
        is_dry = self.progress.task.is_dry or any(call.error.get("code") == "dry_run" for call in self.progress.work)
        if is_dry:
            return paragraphs([said, _("This was a dry run, so nothing was changed.")])
        return said


class _Result(dict[str, Any]):
    """A result's own fields. Its reference and the like can be asked for, but are not part of its text."""

    def __init__(self, data: dict[str, Any], extras: dict[str, Any]) -> None:
        super().__init__(data | ({"passages": extras["passages"]} if extras["passages"] else {}))
        self.extras = extras

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.extras

    def __missing__(self, name: str) -> Any:
        return self.extras[name]
