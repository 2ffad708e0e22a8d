"""An MCP client's calls, as ordinary tasks. The client is someone else's model, so it gets masked text."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from agents.automation.conversations import conversation_id_for, conversation_named
from agents.conversations.tasks import start_unattended
from agents.models import Task
from agents.models.commands import ToolCommand
from agents.prompt.earlier_turn import WITHHELD
from agents.prompt.personal_values import masker_for
from agents.runtime.progress import Progress
from permissions.models import ApiToken
from permissions.rights import USE_MCP, rights_of
from permissions.sign_in.accounts import find_token
from privacy.placeholders import unrestored_in
from tools.catalogue.registry import offer_to, offers_to
from tools.gateway.arguments.validation import read_arguments
from tools.models import Call
from tools.results.access import ResultAccess

RESULTS_RESTORED_FROM = 100
OUTCOME = {
    "name": "workmate_outcome",
    "description": "Says what came of a call that was waiting. Use it once the person has decided its card.",
    "parameters": {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]},
}


def caller(secret: str) -> ApiToken:
    token = find_token(secret)
    if not token or token.scopes != [ApiToken.Scope.MCP] or USE_MCP not in rights_of(token.user).labels:
        raise PermissionDenied
    return token


def _conversation_name(token: ApiToken) -> str:
    """One conversation for each token and day."""
    return f"mcp {token.pk} {timezone.localdate()}"


def declarations(token: ApiToken) -> list[tuple[dict[str, Any], bool]]:
    """Each tool's declaration, and whether the tool only reads."""
    offers = [one for one in offers_to(rights_of(token.user)).values() if not one.tool.starts_a_task]
    conversation = conversation_id_for(_conversation_name(token), token.user)
    masked = masker_for(conversation).mask_declarations([one.declaration for one in offers])
    return [*zip(masked, (one.tool.effect == "read" for one in offers), strict=True), (OUTCOME, True)]


def start(token: ApiToken, name: str, raw: Any) -> Task:
    arguments, title = read_arguments(raw), f"{token.name} (MCP), {timezone.localdate()}"
    conversation = conversation_named(_conversation_name(token), title, token.user)
    if unrestored_in(arguments):  # Masking the same text again is how a placeholder gets its value back.
        masker = masker_for(conversation)
        masker.mask_declarations([one.declaration for one in offers_to(rights_of(token.user)).values()])
        latest = Call.objects.filter(user=token.user, conversation=conversation).order_by("-created_at")
        masker.mask(list(latest.values_list("result", flat=True)[:RESULTS_RESTORED_FROM]))
        arguments = masker.restore(arguments)
    offer = offer_to(token.user, name)
    return start_unattended(
        offer.tool.title if offer else name,
        conversation=conversation,
        command=ToolCommand(tool=name, arguments=arguments),
        origin=Task.Origin.MCP,
        acting_user=token.user,
    )


def earlier_task(token: ApiToken, arguments: dict[str, Any]) -> Task:
    return Task.objects.visible_to(token.user).get(pk=str(arguments.get("task")), origin=Task.Origin.MCP)


def outcome(token: ApiToken, task_id: UUID, site: str) -> dict[str, Any] | None:
    """None while the task works."""
    task = Task.objects.visible_to(token.user).get(pk=task_id)
    if task.is_working:
        return None
    call = next(iter(Progress.of(task).calls), None)
    if not (call and call.result):
        if task.finished_at:
            return {"status": "error", "error": {"code": task.reason, "message": task.notice}}
        way = f"Nothing is done yet. Tell the person to decide the card at this url. Then call {OUTCOME['name']}."
        url = f"{site}/c/{task.conversation_id}/#task-{task.pk}"
        return {"status": "waiting", "task": str(task.pk), "url": url, "next_actions": [way]}
    if not ResultAccess(token.user, rights_of(token.user)).covers(call.grants):
        return {"status": call.envelope["status"], "data": {"note": WITHHELD}}
    return dict(masker_for(task.conversation_id).mask(call.envelope, restored=call.effect != "read"))
