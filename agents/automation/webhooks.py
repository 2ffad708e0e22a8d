"""Starting a playbook from another system, with a request that is signed as Standard Webhooks lays down."""

import base64
import hmac
import secrets
import time
from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID, uuid5

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from agents.automation.conversations import monthly_conversation
from agents.automation.playbooks import library
from agents.conversations.tasks import TooManyTasks, start_unattended
from agents.models import Playbook, Task, Webhook
from agents.models.playbooks import USE_SCHEDULES
from audit.chain import record
from permissions.models import User
from permissions.rights import rights_of
from tools.gateway.arguments.validation import read_arguments
from tools.plugin import ToolError

PREFIX = "whsec_"
TOLERANCE_SECONDS = 300
RUNS_PER_MINUTE = 60


@transaction.atomic
def create(playbook_id: UUID, *, acting_user: User) -> Webhook:
    """It takes the place of the person's earlier one for this playbook."""
    playbook = Playbook.objects.visible_to(acting_user).get(pk=playbook_id)
    if USE_SCHEDULES not in rights_of(acting_user).labels:
        raise ValidationError("You may no longer use schedules.")
    remove(playbook_id, acting_user=acting_user)
    webhook = Webhook(owner=acting_user, playbook=playbook, version=playbook.version)
    webhook.token = PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    webhook.save()
    record("webhook.create", f"playbook:{playbook.pk}", {"webhook": webhook.pk}, actor=acting_user)
    return webhook


@transaction.atomic
def remove(playbook_id: UUID, *, acting_user: User) -> None:
    if Webhook.objects.filter(playbook=playbook_id, owner=acting_user).delete()[0]:
        record("webhook.delete", f"playbook:{playbook_id}", {}, actor=acting_user)


def receive(webhook_id: UUID, headers: Mapping[str, str], body: bytes) -> Task:
    """A wrong signature looks like a missing webhook. A delivery that is sent again starts nothing new."""
    webhook = Webhook.objects.select_related("owner").get(pk=webhook_id)
    owner = webhook.owner
    if not _is_signed(webhook.token, headers, body) or USE_SCHEDULES not in rights_of(owner).labels:
        raise Webhook.DoesNotExist
    playbook = Playbook.objects.visible_to(owner).get(pk=webhook.playbook_id)
    version = playbook.version_for(owner, webhook.version)
    posted = read_arguments(body.decode(errors="replace"))
    if isinstance(posted, str):
        raise ValidationError("The inputs must be one small JSON object.")
    inputs = {one.name: posted.get(one.name) for one in library.definition_of(playbook, version).inputs}
    try:
        command = library.command_for(playbook, inputs, owner, version=version)
    except ToolError as error:
        raise ValidationError(str(error)) from None
    runs = Task.objects.filter(user=owner, origin=Task.Origin.WEBHOOK)
    if runs.filter(created_at__gt=timezone.now() - timedelta(minutes=1)).count() >= RUNS_PER_MINUTE:
        raise TooManyTasks("Webhooks may start {count} runs a minute for one person.", count=RUNS_PER_MINUTE)
    return start_unattended(
        playbook.name,
        conversation=monthly_conversation(playbook.pk, playbook.name, owner),
        key=uuid5(webhook.pk, headers["webhook-id"]),
        command=command,
        origin=Task.Origin.WEBHOOK,
        from_page=True,
        acting_user=owner,
    )


def _is_signed(secret: str, headers: Mapping[str, str], body: bytes) -> bool:
    delivery, sent_at = headers.get("webhook-id", ""), headers.get("webhook-timestamp", "")
    is_recent = sent_at.isdecimal() and len(sent_at) < 12 and abs(time.time() - int(sent_at)) <= TOLERANCE_SECONDS
    if not (delivery and is_recent):
        return False
    key = base64.b64decode(secret.removeprefix(PREFIX))
    digest = hmac.digest(key, f"{delivery}.{sent_at}.".encode() + body, "sha256")
    expected = b"v1," + base64.b64encode(digest)
    return any(hmac.compare_digest(expected, one) for one in headers.get("webhook-signature", "").encode().split())
