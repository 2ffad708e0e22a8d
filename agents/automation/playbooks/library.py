"""Saving, sharing, deleting and starting playbooks."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from agents.automation.playbooks.definitions import Definition, input_values, read_definition, with_defaults
from agents.automation.playbooks.expressions import days_at
from agents.conversations.tasks import start_task
from agents.models import Playbook, Task
from agents.models.commands import PlaybookCommand
from agents.models.playbooks import USE_PLAYBOOKS
from audit.chain import record
from common.translation.messages import Message
from permissions.models import Department, User
from permissions.rights import rights_of
from tools.catalogue.registry import offers_to
from tools.gateway.arguments.validation import read_arguments
from tools.plugin import ToolError

MAX_PLAYBOOKS, MAX_VERSIONS = 200, 1000


class NewerVersion(Exception):
    def __init__(self, number: int) -> None:
        super().__init__(Message("This playbook was changed after you opened it, so nothing was saved."))
        self.number = number


def days_of(user: User, at: datetime | None = None) -> dict[str, str]:
    return days_at(timezone.localtime(at, user.zone))


def definition_of(playbook: Playbook, version: int | None = None) -> Definition:
    return Definition.model_validate(playbook.versions.get(number=version or playbook.version).definition)


def own(user: User) -> QuerySet[Playbook]:
    return Playbook.objects.visible_to(user).filter(owner=user)


@transaction.atomic
def save(raw: Any, *, playbook_id: UUID | None = None, replaces: int | None = None, acting_user: User) -> Playbook:
    """A change makes a new version. `replaces` is the version that the person takes to be the newest."""
    playbook = own(acting_user).select_for_update(no_key=True).get(pk=playbook_id) if playbook_id else None
    rights = rights_of(acting_user)
    if USE_PLAYBOOKS not in rights.labels:
        raise PermissionDenied("An administrator can let you use playbooks.")
    definition = read_definition(raw, offers_to(rights), days_of(acting_user), acting_user.zone)
    if playbook and definition_of(playbook) == definition:
        return playbook
    if playbook and replaces not in (None, playbook.version):
        raise NewerVersion(playbook.version)
    others = acting_user.playbooks.exclude(pk=playbook_id) if playbook_id else acting_user.playbooks.all()
    if others.filter(name__iexact=definition.name).exists():
        raise ValidationError("You already have a playbook of this name.")
    playbook = playbook or Playbook(owner=acting_user)
    if others.count() >= MAX_PLAYBOOKS or playbook.version >= MAX_VERSIONS:
        raise ValidationError(
            Message(
                "The limit is {count} playbooks, of {versions:,} versions each.",
                count=MAX_PLAYBOOKS,
                versions=MAX_VERSIONS,
            )
        )
    playbook.name, playbook.version = definition.name, playbook.version + 1
    playbook.save()
    playbook.versions.create(number=playbook.version, definition=definition.stored)
    details = {"version": playbook.version, "tools": [step.tool for step in definition.steps if step.tool]}
    record("playbook.save", f"playbook:{playbook.pk}", details, actor=acting_user)
    return playbook


def audiences(user: User) -> QuerySet[Department]:
    """Their own department, and those above it."""
    return Department.objects.filter(pk__in=rights_of(user).department_ids)


@transaction.atomic
def share(playbook_id: UUID, department: str | None, *, acting_user: User) -> Playbook:
    playbook = own(acting_user).get(pk=playbook_id)
    playbook.shared_with = audiences(acting_user).filter(name=department).first() if department else None
    if department and not playbook.shared_with:
        raise ValidationError("Choose your own department, or one above it.")
    playbook.save(update_fields=["shared_with"])
    record("playbook.share", f"playbook:{playbook.pk}", {"department": department}, actor=acting_user)
    return playbook


@transaction.atomic
def delete(playbook_id: UUID, *, acting_user: User) -> None:
    own(acting_user).get(pk=playbook_id).delete()
    record("playbook.delete", f"playbook:{playbook_id}", {}, actor=acting_user)


def named(name: str, user: User) -> Playbook:
    """By id or name. One's own comes before a colleague's."""
    visible = list(Playbook.objects.visible_to(user).order_by("name"))
    found = [one for one in visible if name.casefold() in (one.name.casefold(), str(one.pk))]
    match [one for one in found if one.owner_id == user.pk] or found:
        case [playbook]:
            return playbook
        case []:
            raise ToolError("not_found", "There is no such playbook.", way_forward="list_playbooks names them.")
    raise ToolError.argument("Several playbooks have this name.", "Use the id that list_playbooks gives.")


def command_for(
    playbook: Playbook, inputs: Any, user: User, *, version: int = 0, is_dry: bool = False
) -> PlaybookCommand:
    """Raises a `ToolError` if the inputs do not fit. They are kept as given, so `yesterday` moves with each run."""
    definition, given = definition_of(playbook, version), read_arguments(inputs)
    if isinstance(given, str):
        raise ToolError.argument("The inputs must be one small JSON object.")
    input_values(definition.inputs, given, days_of(user), user.zone)
    return PlaybookCommand(
        playbook=playbook.pk,
        version=version or playbook.version,
        dry=is_dry,
        given=with_defaults([], given),
        inputs=with_defaults(definition.inputs, given),
    )


def start(playbook_id: UUID, inputs: Any, *, dry_run: bool = False, acting_user: User, **more: Any) -> Task:
    playbook = Playbook.objects.visible_to(acting_user).get(pk=playbook_id)
    try:
        command = command_for(playbook, inputs, acting_user, is_dry=dry_run)
    except ToolError as error:
        raise ValidationError(str(error)) from None
    return start_task(playbook.name, command=command, acting_user=acting_user, **more)
