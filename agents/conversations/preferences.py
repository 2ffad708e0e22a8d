"""The tool that keeps what an employee wants remembered."""

from pydantic import Field

from agents.models import Preference
from agents.runtime.steering_tools import Note
from common.translation.messages import Message
from tools.plugin import Arguments, Context, Preview, Result, ToolError, tool

MAX_PREFERENCES = 20


class NewPreference(Arguments):
    preference: str = Field(max_length=200, description="One sentence.", examples=["Give amounts in thousands."])


def preview_preference(arguments: NewPreference, context: Context) -> Preview:
    if context.user.preferences.exclude(pk=context.idempotency_key).count() >= MAX_PREFERENCES:
        raise ToolError.argument(
            "You can save at most {count} preferences.", "Delete one under Preferences.", count=MAX_PREFERENCES
        )
    return Preview(
        action="Remember a preference",
        affects=["The model will know this in all of your conversations."],
        reversible=True,
        undo_note="Delete it under Preferences.",
    )


# A write, so that nothing which the model reads can plant a standing instruction unseen.
@tool(
    title="Remember a preference",
    worded=("note",),
    use_when="the employee asks you to remember how they like things done.",
    cannot="store records or secrets. The employee sees and deletes these on the Preferences page.",
    aliases=("from now on", "always", "remember that I", "记住", "以后都", "偏好"),
    group="assistant",
    version=1,
    label="preferences.remember",
    effect="write",
    preview=preview_preference,
    idempotent=True,
)
def remember_preference(arguments: NewPreference, context: Context) -> Result[Note]:
    """Keeps a personal preference for later conversations."""
    Preference.objects.get_or_create(pk=context.idempotency_key, user=context.user, text=arguments.preference)
    return Result(Note(note=Message("Remembered.")))
