"""What the person said, and what the tools gave, in the whole of a conversation."""

from uuid import UUID

from agents.models import Step, Task
from agents.own_tools import ask_employee
from tools.models import Call
from tools.outbound import History


def history_of(conversation: UUID) -> History:
    tasks = list(Task.objects.filter(conversation=conversation).values_list("pk", "message", "command"))
    calls = list(Call.objects.filter(run__in=[pk for pk, *_ in tasks]).order_by("created_at"))
    replies = Step.objects.filter(task__conversation=conversation, reply__isnull=False).values_list("reply", flat=True)
    # An option that was merely clicked is still the model's wording.
    asked = (call for call in calls if call.tool == ask_employee.name and not call.error)
    typed = set(replies) - {option for call in asked for option in call.arguments["options"]}
    return History([*(said for _, *said in tasks), *typed], calls)
