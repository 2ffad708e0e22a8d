from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from agents.automation.playbooks import library
from agents.automation.playbooks.definitions import Input
from agents.models import Playbook
from agents.models.playbooks import USE_PLAYBOOKS
from agents.subtasks.tools import NewSubtask
from tools.plugin import Arguments, Context, Result, tool

playbook_tool = partial(tool, group="automation", version=1, label=USE_PLAYBOOKS, effect="read")


class Listed(BaseModel):
    name: str
    description: str
    inputs: str
    id: str


class Playbooks(BaseModel):
    playbooks: list[Listed]


class PlaybookQuery(Arguments):
    query: str = Field("", max_length=80, description="Part of a name.")


@playbook_tool(
    title="List playbooks",
    use_when="someone names a playbook or saved workflow, or asks which they have.",
    cannot="make or change one: that is done on the Automation page.",
    aliases=("my playbooks", "saved workflows", "我的流程", "剧本"),
    if_empty="No playbook matches. Make one on the Automation page.",
    shaped=True,
)
def list_playbooks(arguments: PlaybookQuery, context: Context) -> Result[Playbooks]:
    """Lists the playbooks that you own or that are shared with you, with their inputs."""
    listed = []
    for playbook in Playbook.objects.visible_to(context.user).filter(name__icontains=arguments.query).order_by("name"):
        definition = library.definition_of(playbook)
        inputs = ", ".join(map(_described, definition.inputs))
        listed.append(
            Listed(name=playbook.name, description=definition.description, inputs=inputs, id=str(playbook.pk))
        )
    return Result(Playbooks(playbooks=listed))


def _described(one: Input) -> str:
    text = f"{one.name} ({' | '.join(one.choices) or one.type})"
    return text if one.default is None else f"{text} = {one.default}"


class Run(Arguments):
    playbook: str = Field(max_length=80, description="Its name, from list_playbooks.")
    inputs: dict[str, Any] = Field({}, description="Values for its inputs.")
    dry_run: bool = Field(False, description="Only show the cards that it would raise.")


@playbook_tool(
    title="Run a playbook",
    use_when="someone asks to run a playbook or saved workflow now.",
    not_for="running it later or regularly (create_schedule).",
    cannot="change its steps. Its writes still wait for cards.",
    aliases=("run my playbook", "start the workflow", "运行流程", "执行剧本"),
    starts_a_task=True,
    shaped=True,
)
def run_playbook(arguments: Run, context: Context) -> Result[NewSubtask]:
    """Runs a playbook, and gives what came of it."""
    playbook = library.named(arguments.playbook, context.user)
    command = library.command_for(playbook, arguments.inputs, context.user, is_dry=arguments.dry_run)
    return Result(NewSubtask(task=playbook.name, command=command.model_dump(mode="json", exclude={"kind"})))
