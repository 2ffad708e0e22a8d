"""Makes a playbook from what a finished task did."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError

from agents.automation.playbooks import library, relative_days
from agents.automation.playbooks.expressions import DAY_NAMES
from agents.automation.playbooks.relative_days import EACH_RUN, CallOrigin, Day, Question
from agents.models import Playbook, Task
from agents.runtime.progress import Progress
from common.text import map_strings
from common.translation.sentences import translated
from permissions.directory.names import start_of
from permissions.models import User
from tools.catalogue.registry import title_of, tool_of
from tools.models import Call
from tools.plugin.inputs import KIND
from tools.results import attachments
from tools.results.store import call_behind

WRITTEN_FROM_LENGTH = 1000  # An argument that may be this long holds prose.
_REFERENCE = re.compile(r"'([rf]-[0-9a-f]{10})'")


def steps_worth_keeping(progress: Progress) -> list[Call]:
    """If the task wrote anything, drafts are left out here: each is added with the write that submits it."""
    done = [call for call in progress.work if call.status in Call.WENT_THROUGH and not call.undoes_id]
    has_written = any(call.effect == "write" for call in done)
    return [call for call in done if not (has_written and call.effect == "draft" and "files" not in call.envelope)]


def questions_before_saving(task_id: UUID, *, acting_user: User) -> list[Question]:
    """One for each day or period of the task that can be meant in several ways."""
    return list(_builder_for(task_id, {}, acting_user).questions.values())


def save_as_playbook(task_id: UUID, answers: Mapping[str, str] | None = None, *, acting_user: User) -> Playbook:
    """The days of a question that has no answer become inputs, which each run asks for."""
    builder = _builder_for(task_id, answers or {}, acting_user)
    stem = start_of(builder.title, 70)
    names = (f"{stem} ({number})" if number > 1 else stem for number in range(1, library.MAX_PLAYBOOKS + 2))
    taken = {name.casefold() for name in acting_user.playbooks.values_list("name", flat=True)}
    name = next(one for one in names if one.casefold() not in taken)
    return library.save({"name": name, **builder.parts()}, acting_user=acting_user)


def _builder_for(task_id: UUID, answers: Mapping[str, str], user: User) -> "_PlaybookBuilder":
    task = Task.objects.visible_to(user).get(pk=task_id)
    calls = steps_worth_keeping(Progress.of(task))
    if not (task.can_become_a_playbook and calls):
        raise ValidationError("Only a finished task of your own, which used tools, can become a playbook.")
    words = " ".join(attachments.split(task.message)[0].split()) or calls[0].tool
    builder = _PlaybookBuilder(task, translated(title_of(calls[-1])) if task.command else words, answers)
    for call in calls:
        builder.add(call)
    return builder


def _origin_of(call: Call, saved: Task) -> CallOrigin:
    """A result that was taken from an earlier turn was asked for in that turn's words, and on its day."""
    task = Task.objects.filter(pk=call.run).first() or saved
    proposed = task.steps.filter(number=call.step).values_list("requests", flat=True).first() or []
    typed = [one.arguments for one in proposed[call.position : call.position + 1]]
    task = task.root
    replies = task.steps.filter(reply__isnull=False).values_list("reply", flat=True)
    words = "" if task.command else " ".join([attachments.split(task.message)[0], *map(str, replies)])
    return CallOrigin(words, str(typed), library.days_of(task.user, task.created_at), is_read=call.effect == "read")


class _PlaybookBuilder:
    def __init__(self, task: Task, title: str, answers: Mapping[str, str]) -> None:
        self.task, self.title, self.answers = task, title, answers
        self.questions: dict[str, Question] = {}
        self.inputs: dict[tuple[str, str], str] = {}  # By argument and day.
        self.placeholders: dict[str, str] = {}
        self.steps: list[dict[str, Any]] = []
        self.reads: list[str] = []
        self.ids: Counter[str] = Counter(DAY_NAMES)
        self.has_written = False

    def add(self, call: Call) -> None:
        self._add_sources(call)
        tool = tool_of(call)
        arguments = map_strings(call.arguments, lambda text: self.placeholders.get(text, _without_placeholders(text)))
        arguments = self._with_moving_days(arguments, tool.schema if tool else {}, call)
        for name, schema in tool.schema["properties"].items() if tool and call.effect != "read" else ():
            is_prose = schema.get("maxLength", 0) >= WRITTEN_FROM_LENGTH and KIND not in schema
            if is_prose and name in arguments and self.reads and not self.task.command:
                arguments[name] = self._model_step(name, f"Write the {name} for the step “{title_of(call)}”, from")
        step = self._unique_name(call.tool)
        self.steps.append({"id": step, "tool": call.tool, "arguments": arguments})
        made = {call.reference: "reference", call.envelope.get("write", {}).get("object", ""): "object"}
        made |= {file["reference"]: "file" for file in call.envelope.get("files", ())[:1]}
        self.placeholders |= {value: f"{{{{ {step}.{part} }}}}" for value, part in made.items() if value}
        if call.effect == "read":
            self.reads.append(step)
        else:
            self.has_written = True

    def _with_moving_days(self, arguments: dict[str, Any], schema: dict[str, Any], call: Call) -> Any:
        zone = relative_days.zone_for(arguments, schema, self.task.user.zone)
        if not (days := relative_days.days_in(arguments, schema, zone)):
            return arguments
        request = _origin_of(call, self.task)
        texts = (text for span in relative_days.spans_of(days) for text in self._texts_for(span, request))
        return relative_days.with_days_replaced(arguments, schema, zone, lambda day: next(texts))

    def _texts_for(self, span: Sequence[Day], request: CallOrigin) -> list[str]:
        if not (meaning := request.meaning_of(span)):
            meanings = request.choices_for(span)
            question = relative_days.question_about(span, meanings)
            self.questions[question.id] = question
            answer = self.answers.get(question.id, EACH_RUN)
            if answer not in question.choices:
                raise ValidationError("This is not one of the periods that were offered. Choose again.")
            meaning = next((one for one in meanings if one.id == answer), None)
        names = meaning.names if meaning else [self._input_for(day) for day in span]
        return [day.as_placeholder(name) if name else day.written for day, name in zip(span, names, strict=True)]

    def _input_for(self, day: Day) -> str:
        key = (day.argument, day.day)
        if key not in self.inputs:
            self.inputs[key] = self._unique_name(day.argument)
        return self.inputs[key]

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
        step, request = self._unique_name(name), start_of(_without_placeholders(self.title), 1500)
        self.steps.append({"id": step, "model": f"{task} {results}.\nThe request: {request}"})
        return f"{{{{ {step} }}}}"

    def _unique_name(self, name: str) -> str:
        name = name.lower()[:35] if name[0].isalpha() else f"s{name.lower()[:35]}"
        self.ids[name] += 1
        return name if self.ids[name] == 1 else f"{name}_{self.ids[name]}"

    def parts(self) -> dict[str, Any]:
        answers = not (self.task.command or self.has_written or self.task.offers)
        answer = self._model_step("answer", "Answer the request from") if answers else ""
        inputs = [{"name": name, "type": "date"} for name in self.inputs.values()]
        return {"inputs": inputs, "steps": self.steps, "answer": answer}


def _without_placeholders(text: str) -> str:
    return text.replace("{{", "{ {")
