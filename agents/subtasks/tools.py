"""Tools that hand work to a task of its own. The loop starts that task, and its outcome takes the result's place."""

from typing import Any

from pydantic import BaseModel, Field

from agents.models import Specialist
from agents.runtime.steering_tools import STEERING
from tools.plugin import Arguments, Context, Result, ResultReference, ToolError, tool


class ModelStep(Arguments):
    task: str = Field(max_length=12_000, description="All that it needs to know. It sees nothing of the conversation.")
    results: list[ResultReference] = Field([], max_length=8, description="References of results to hand to it.")


class Assignment(ModelStep):
    specialist: str = Field(max_length=40, description="The specialist's name.")


class NewSubtask(BaseModel):
    task: str
    specialist: str = ""
    command: dict[str, Any] | None = None  # The fields of a `PlaybookCommand`.


def _new_subtask(arguments: ModelStep, context: Context, specialist: str = "") -> Result[NewSubtask]:
    for reference in arguments.results:
        context.recall(reference, all_pages=False)
    return Result(NewSubtask(task=arguments.task, specialist=specialist))


@tool(
    title="Hand over to a specialist",
    use_when="a large job has parts that specialists can do. Hand over independent parts in one reply.",
    not_for="what takes one or two calls of your own.",
    cannot="give a specialist more than the employee's own rights.",
    aliases=("specialists", "delegate", "review in parallel", "专员", "分工", "交给"),
    group="assistant",
    version=1,
    label="specialists.use",
    effect="read",
    starts_a_task=True,
    shaped=True,
)
def hand_over(arguments: Assignment, context: Context) -> Result[NewSubtask]:
    """Gives one part of the work to a specialist, and gives you its report."""
    names = list(Specialist.objects.filter(enabled=True).values_list("name", flat=True))
    if arguments.specialist not in names:
        raise ToolError.argument("The specialists are: {names}.", names=", ".join(names) or "-")
    return _new_subtask(arguments, context, arguments.specialist)


@tool(
    title="Model step",
    use_when="a playbook needs a text written.",
    cannot="use tools.",
    starts_a_task=True,
    shaped=True,
    **STEERING,
)
def ask_model(arguments: ModelStep, context: Context) -> Result[NewSubtask]:
    """Has the model write a text from earlier results."""
    return _new_subtask(arguments, context)
