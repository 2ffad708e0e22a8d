"""The tools with which the model plans, asks, reads again and looks for tools. They pass the gateway like any other."""

from collections import defaultdict
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from agents.models import Route
from common.translation.messages import Message
from permissions.directory.names import start_of
from tools.catalogue.registry import offers_before_switches, offers_to
from tools.plugin import Arguments, Context, Result, ToolError, tool

TOOLS_FOUND, ROUTES_FOUND, TITLES_LISTED = 4, 3, 12
STEERING: dict[str, Any] = {"group": "assistant", "version": 1, "label": "", "effect": "read", "steers": True}


class PlannedStep(Arguments):
    text: str = Field(max_length=120, description="A few words for the employee, in their language.")
    tool: str = Field("", max_length=64, description="The tool that does it, if any.")


class Plan(Arguments):
    steps: list[PlannedStep] = Field(min_length=1, max_length=10, description="The whole plan, in order.")


class Note(BaseModel):
    note: str


@tool(
    title="Plan",
    use_when="the work takes three or more steps, or the plan must change. Send it along with the first calls.",
    cannot="do or approve anything. Steps tick off by themselves.",
    public=True,
    shaped=True,
    **STEERING,
)
def set_plan(arguments: Plan, context: Context) -> Result[Note]:
    """Shows the employee your plan."""
    if unavailable := {step.tool for step in arguments.steps} - {"", *offers_to(context.rights), *STEERING_TOOLS}:
        message = Message(
            "The plan needs tools that this employee does not have: {tools}.", tools=", ".join(sorted(unavailable))
        )
        raise ToolError("unknown_tool", message, way_forward="Plan without them, and say what cannot be done.")
    return Result(Note(note=Message("The plan is shown.")))


class Question(Arguments):
    question: str = Field(max_length=300, description="One short question, in the employee's language.")
    options: list[Annotated[str, Field(min_length=1, max_length=100)]] = Field(
        min_length=2, max_length=3, description="The likely answers. They can also write their own."
    )


@tool(
    title="Question",
    use_when="something essential is missing or has several readings, and no tool can settle it.",
    not_for="asking leave to act: writes get a card anyway.",
    cannot="reach anyone else.",
    public=True,
    shaped=True,
    **STEERING,
)
def ask_employee(arguments: Question, context: Context) -> Result[Note]:
    """Asks the employee one question, and waits for the answer."""
    return Result(Note(note=Message("Only one question is put at a time, and this one was not.")))


class TurnQuery(Arguments):
    turn: int | None = Field(None, ge=1, le=10**6, description="The turn's number. Leave it out to list turns.")
    part: Literal["message", "answer"] = Field("message", description="The employee's message, or your answer.")
    start_character: int = Field(1, ge=1, le=10**9, description="Where to start in that text.")
    containing: str = Field("", max_length=100, description="List only the turns that hold these exact words.")


@tool(
    title="Read the conversation again",
    use_when="you need something that was left out of an earlier turn. Never guess what it said.",
    cannot="read another conversation.",
    public=True,
    shaped=True,
    **STEERING,
)
def read_conversation(arguments: TurnQuery, context: Context) -> Result[Note]:
    """Gives an earlier turn of this conversation word for word, a page at a time."""
    # The ledger keeps no copy. `agents.prompt.rereading` puts the text into the prompt.
    return Result(Note(note=Message("The model is given that part of this conversation.")))


class ToolQuery(Arguments):
    query: str = Field(
        "", max_length=300, description="What you need to do, or tools' names. Leave it out to list all."
    )


class Found(BaseModel):
    tools: list[dict[str, str]]
    if_none_fits: list[str] = []
    stopped_for_now: str | None = None  # The best match, if an administrator has switched it off.


@tool(
    title="Look for tools",
    use_when="no tool shown fits, always before saying that something cannot be done, and for “what can you do?”.",
    cannot="grant a tool that the employee lacks.",
    public=True,
    **STEERING,
)
def find_tools(arguments: ToolQuery, context: Context) -> Result[Found]:
    """Makes the employee's nearest tools callable, fitting or not, and says where other requests go."""
    from agents.prompt import ranking

    tools = {name: offer.tool for name, offer in offers_to(context.rights).items()}
    if not arguments.query:
        titles = defaultdict(list)
        for one in tools.values():
            titles[one.group].append(one.title)
        groups = [{"group": group, "can": _listed(titles[group])} for group in sorted(titles)]
        return Result(Found(tools=groups, if_none_fits=routes_for("")))
    words = arguments.query.replace(",", " ").split()
    held = {name: offer.tool for name, offer in offers_before_switches(context.rights).items()}
    named = [held[word] for word in words if word in held]
    best = named + ([] if len(named) == len(words) else ranking.best_first(list(held.values()), arguments.query))
    stopped = best[0].title if best and best[0].name not in tools else None
    best = [one for one in best if one.name in tools]
    found = [{"name": one.name, "does": start_of(one.does, 200)} for one in list(dict.fromkeys(best))[:TOOLS_FOUND]]
    return Result(Found(tools=found, if_none_fits=routes_for(arguments.query), stopped_for_now=stopped))


def _listed(titles: list[str]) -> str:
    if len(titles) > TITLES_LISTED:
        titles = [*titles[:TITLES_LISTED], f"and {len(titles) - TITLES_LISTED} more"]
    return "; ".join(titles)


def routes_for(request: str) -> list[str]:
    """The likeliest routes, then the one for everything else."""
    from agents.prompt import ranking

    routes = list(Route.objects.all())
    topical = [route for route in routes if route.topic and request]
    if len(topical) > ROUTES_FOUND:
        [found] = ranking.scores([ranking.Entry(route.topic, route.topic) for route in topical], [request])
        topical = [topical[place] for place in (-found).argsort()[:ROUTES_FOUND]]
    general = next((route.advice for route in routes if not route.topic), Message("Ask a WorkMate administrator."))
    return [*(f"For {route.topic}: {route.advice}" for route in topical), general]


STEERING_TOOLS = {one.name: one for one in (ask_employee, find_tools, read_conversation, set_plan)}
