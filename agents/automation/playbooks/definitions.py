"""What a playbook is made of, and the checks that it passes before it is saved."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from pydantic import Field, model_validator

from agents.automation.playbooks.expressions import DAY_NAMES, PLACEHOLDER, Condition, day_named, first_name, paths_in
from agents.runtime.errors import StepFailed
from common.translation.messages import Message
from tools.catalogue.registry import Offer
from tools.catalogue.schemas import schema_of
from tools.gateway.arguments import validation
from tools.plugin import Arguments, ToolError

MAX_STEPS, MAX_INPUTS = 30, 20
ITEM = "item"
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$", examples=["min_rate"])]
_SCHEMAS: dict[str, dict[str, Any]] = {
    "text": {"type": "string", "maxLength": 500},
    "number": {"type": "number"},
    "date": {"type": "string", "format": "date"},
    "boolean": {"type": "boolean"},
    "choice": {"type": "string"},
}


class Input(Arguments):
    name: Name = Field(description="The name that placeholders use for it.")
    type: Literal["text", "number", "date", "boolean", "choice"] = Field(
        "text", description="The kind of value to ask for."
    )
    description: str = Field("", max_length=200, description="Shown beside its field.")
    choices: list[Annotated[str, Field(max_length=100)]] = Field(
        [], max_length=50, description="The options, if its type is a choice."
    )
    default: Any = Field(
        None, description="Leave it empty to make the input required. A date can be a word such as yesterday."
    )

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.choices) != (self.type == "choice"):
            raise ValueError(Message("list the options if the type is choice, and leave them out for other types"))
        return self


class PlaybookStep(Arguments):
    id: Name = Field(description="Later steps use its result by this name.")
    tool: str = Field("", max_length=64, description="Left empty for a step that the model does.")
    arguments: dict[str, Any] = Field({}, description="The tool's arguments. A value may hold placeholders.")
    model: str = Field("", max_length=4000, description="For a step with no tool: what the model should write.")
    specialist: str = Field("", max_length=40, description="A specialist can do the model's step, using its own tools.")
    for_each: str = Field(
        "",
        max_length=200,
        description="Repeats the step for each entry of a list, such as sales.rows. Call the entry item.",
    )
    only_if: list[Annotated[str, Field(max_length=200)]] = Field(
        [], max_length=10, description="Conditions that must all hold, such as item.amount > 1000."
    )

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.tool) == bool(self.model) or (self.specialist and self.tool) or (self.arguments and self.model):
            raise ValueError(Message("give either a tool and its arguments, or a text for the model"))
        self.for_each = PLACEHOLDER.sub(r"\1", self.for_each)
        self.only_if = [PLACEHOLDER.sub(r"\1", condition) for condition in self.only_if]
        return self

    @property
    def paths(self) -> list[str]:
        conditions = [Condition.read(text) for text in self.only_if]
        others = [one.other for one in conditions if re.fullmatch(r"[a-z_]\w*(\.\w+)+", one.other)]
        return [*paths_in([self.arguments, self.model]), *(one.path for one in conditions), *others]


class Definition(Arguments):
    name: str = Field(min_length=1, max_length=80, description="As it is listed.")
    description: str = Field("", max_length=300, description="What it is for.")
    inputs: list[Input] = Field([], max_length=MAX_INPUTS, description="What is asked for at each run.")
    steps: list[PlaybookStep] = Field(min_length=1, max_length=MAX_STEPS, description="They run in this order.")
    answer: str = Field("", max_length=4000, description="What it says at the end. It may hold placeholders.")

    @property
    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


def schema_for(inputs: Sequence[Input]) -> dict[str, Any]:
    properties = {
        one.name: _SCHEMAS[one.type]
        | {"description": one.description}
        | ({"enum": one.choices} if one.choices else {})
        | ({} if one.default is None else {"default": one.default})
        for one in inputs
    }
    required = [one.name for one in inputs if one.default is None]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def with_defaults(inputs: Sequence[Input], given: Mapping[str, Any]) -> dict[str, Any]:
    defaults = {one.name: one.default for one in inputs if one.default is not None}
    return defaults | {name: value for name, value in given.items() if value not in (None, "")}


def input_values(inputs: Sequence[Input], given: Mapping[str, Any], days: Mapping[str, str], zone: ZoneInfo) -> Any:
    dated = {one.name for one in inputs if one.type == "date"}
    values = {
        name: (day_named(str(value), days) or value) if name in dated else value
        for name, value in with_defaults(inputs, given).items()
    }
    return validation.checked(values, schema_for(inputs), zone)


def read_definition(raw: Any, offers: Mapping[str, Offer], days: Mapping[str, str], zone: ZoneInfo) -> Definition:
    try:
        definition = validation.as_model(Definition, raw, schema_of(Definition), zone)
        input_values([one for one in definition.inputs if one.default is not None], {}, days, zone)
        _check_names(definition)
        for step in definition.steps:
            if step.tool:
                check_call(step.tool, step.arguments, offers)
    except (ToolError, StepFailed) as error:
        raise ValidationError(str(error)) from None
    return definition


def _check_names(definition: Definition) -> None:
    known = {*DAY_NAMES}
    parts: list[Input | PlaybookStep] = [*definition.inputs, *definition.steps]
    for part in parts:
        name = part.name if isinstance(part, Input) else part.id
        if isinstance(part, PlaybookStep):
            require_names(filter(None, [part.for_each]), known)
            require_names(part.paths, {*known, ITEM} if part.for_each else known)
        if name in known or name == ITEM:
            raise StepFailed("The name {name} is already taken.", name=name)
        known.add(name)
    require_names(paths_in(definition.answer), known)


def require_names(paths: Any, known: set[str]) -> None:
    if unknown := [path for path in paths if first_name(path) not in known]:
        raise StepFailed("{path} is not an input, a day or an earlier step.", path=unknown[0])


def check_call(name: str, given: Mapping[str, Any], offers: Mapping[str, Offer]) -> None:
    """The values are checked when it runs, since most are placeholders until then."""
    if name not in offers or offers[name].tool.starts_a_task:
        raise StepFailed("No tool named {name} is available for this.", name=name)
    schema = offers[name].schema
    if surplus := [one for one in given if one not in schema["properties"]]:
        raise StepFailed(
            "{tool} has no argument {name}. It has: {names}.",
            tool=name,
            name=surplus[0],
            names=", ".join(schema["properties"]) or "-",
        )
    if missing := [one for one in schema.get("required", ()) if given.get(one) in (None, "")]:
        raise StepFailed("{tool} needs the argument {name}.", tool=name, name=missing[0])
