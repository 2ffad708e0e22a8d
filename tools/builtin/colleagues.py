from typing import Annotated

from django.db.models import Q
from pydantic import BaseModel, Field

from common.translation.messages import Message
from tools.plugin import Arguments, Context, Mark, Preview, Result, ToolError, directory, tool

LISTED = 25


class WhoQuery(Arguments):
    query: str = Field("", max_length=100, description="Part of a name, username, mail address, department or region.")
    managers_only: bool = Field(False, description="Only people who manage a department.")


class Colleague(BaseModel):
    name: Annotated[str, Mark.PERSONAL]
    email: str
    department: str
    manages: str
    time_zone: str


class Colleagues(BaseModel):
    colleagues: list[Colleague]


@tool(
    title="Find a colleague",
    suggestion="Who is my manager?",
    use_when="you need someone's mail address or department, or who manages a department or region.",
    not_for="customers' contacts.",
    cannot="show phone numbers, pay or any other personnel record.",
    aliases=("who is the manager", "company directory", "email address of", "通讯录", "同事", "负责人", "经理是谁"),
    group="people",
    version=1,
    label="colleagues.find",
    effect="read",
    if_empty="Nobody matches. Try one word, or leave the query out.",
)
def find_colleague(arguments: WhoQuery, context: Context) -> Result[Colleagues]:
    """Looks people up in the company directory."""
    people = directory.people().prefetch_related("managed_departments")
    searched = ("name", "username", "email", "department__name", "department__region", "managed_departments__name")
    for word in arguments.query.split():
        people = people.filter(Q(*((f"{field}__icontains", word) for field in searched), _connector=Q.OR))
    if arguments.managers_only:
        people = people.filter(managed_departments__isnull=False)
    found = list(people.distinct()[: LISTED + 1])
    colleagues = [
        Colleague(
            name=person.get_full_name(),
            email=person.email,
            department=str(person.department or ""),
            manages=", ".join(map(str, person.managed_departments.all())),
            time_zone=person.zone_name,
        )
        for person in found[:LISTED]
    ]
    more = (Message("More than {count} people match. Add a word.", count=LISTED),) if len(found) > LISTED else ()
    return Result(Colleagues(colleagues=colleagues), truncated=bool(more), next_actions=more)


class NewNotice(Arguments):
    colleague: str = Field(max_length=254, description="Their exact full name, username or mail address.")
    text: str = Field(max_length=2000, description="The message, as plain text.")


class Notified(BaseModel):
    recipient: Annotated[str, Mark.PERSONAL]


def _recipient(name: str) -> directory.User:
    found = list(directory.people_called(name)[:2])
    if len(found) != 1:
        problem = (
            Message("Several colleagues have this name.") if found else Message("No colleague has exactly this name.")
        )
        raise ToolError.argument(problem, "Look them up with find_colleague, and use the mail address.")
    return found[0]


def preview_notice(arguments: NewNotice, context: Context) -> Preview:
    person = _recipient(arguments.colleague)
    return Preview(
        action=Message(
            "Notify {name} ({department})", name=person.get_full_name(), department=person.department or person.username
        ),
        affects=["They see this, with your name, in their WorkMate inbox."],
        reversible=False,
    )


@tool(
    title="Notify a colleague",
    use_when="someone wants to tell or remind one colleague of something, briefly.",
    not_for="mail (draft_mail) or a group chat (post_to_group).",
    cannot="reach anyone who has no WorkMate account.",
    aliases=("remind a colleague", "let someone know", "通知同事", "提醒同事", "告诉"),
    group="messages",
    version=1,
    label="colleagues.notify",
    effect="write",
    preview=preview_notice,
    idempotent=True,
)
def notify_colleague(arguments: NewNotice, context: Context) -> Result[Notified]:
    """Leaves a colleague a notice inside WorkMate."""
    person = _recipient(arguments.colleague)
    directory.leave_notice(context, person, arguments.text)
    return Result(Notified(recipient=person.get_full_name()))
