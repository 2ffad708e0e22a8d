"""Erases one person's content. The account's row stays, because the audit chain names it."""

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext_lazy as _

from agents.conversations.deletion import remove_calls, remove_conversations, remove_files
from agents.models import RequestStep, Task
from agents.runtime import states
from audit.chain import record
from audit.erasing import erasable, erase_details
from audit.models import Event
from common.translation.messages import MessageError
from insights.figures import gaps
from insights.retention import personal_data
from knowledge import library
from knowledge.indexing import index
from permissions.models import User
from permissions.sign_in.administrators import NoAdministratorLeft, keeping_an_administrator
from tools.models import Call, StoredFile

CONSEQUENCES = _(
    "The account is disabled and loses its name, mail address, password, department and roles. Unfinished tasks are "
    "cancelled. The username stays in the audit chain, and collections shared with others stay. This cannot be undone."
)


class CannotErase(MessageError):
    pass


def erase_person(person: User, *, acting_user: User | None) -> None:
    """Two transactions, so that nothing new arrives during the long one. If that one fails, it can be run again."""
    try:
        with keeping_an_administrator():
            _disable_and_stop(person, acting_user)
    except NoAdministratorLeft:
        raise CannotErase("{name} is the only administrator. Appoint another first.", name=person.username) from None
    _erase(person, acting_user)


def _disable_and_stop(person: User, acting_user: User | None) -> None:
    if person == acting_user:
        raise CannotErase("Another administrator must erase your account.")
    # A write begins under its task's lock, so none can begin after this check.
    unfinished = list(Task.objects.filter(user=person, finished_at=None).order_by("created_at").select_for_update())
    if Call.objects.filter(user=person, status=Call.Status.EXECUTING).exists():
        raise CannotErase(
            "A write by {name} is in flight. Nothing was erased. Try again when it has ended.", name=person.username
        )
    User.objects.filter(pk=person.pk).update(is_active=False)
    for task in unfinished:
        if not task.parent_id:
            states.stop(task, "", acting_user)
    record("user.disable", f"user:{person.pk}", {}, actor=acting_user)


@transaction.atomic
def _erase(person: User, acting_user: User | None) -> None:
    collections = list(personal_data.private_collections(person).order_by("pk"))
    for collection in collections:
        index.lock(collection.pk)
    removed, details, private = (
        personal_data.inventory(person),
        personal_data.details_of(person),
        personal_data.private_targets(person),
    )

    remove_conversations(person.conversations.all())
    remove_calls(Call.objects.filter(user=person))
    remove_files(StoredFile.objects.filter(user=person))
    admin_history = LogEntry.objects.alias(
        target=Concat("content_type__model", Value(":"), "object_id", output_field=CharField())
    )
    for rows in (
        *personal_data.dependent_rows(person),
        personal_data.sessions_of(person),
        admin_history.filter(target__in=private),
    ):
        rows.delete()
    RequestStep.objects.filter(decided_by=person).update(comment="")
    _clear_account(person)

    # From here on the chain is locked. Deleting a document records its name, which must go too.
    gaps.delete_old()
    for collection in collections:
        library.delete_collection(collection, acting_user=None)
    details = sorted({*details, *erasable(Event.objects.filter(target__in=private))})
    erase_details(details, f"user:{person.pk}", acting_user=acting_user)
    record("user.erase", f"user:{person.pk}", {"username": person.username, "removed": removed}, actor=acting_user)


def _clear_account(person: User) -> None:
    person.managed_departments.clear()
    person.name = person.email = person.time_zone = ""
    person.department = person.administers = person.last_login = None
    person.is_active = person.is_staff = person.is_superuser = False
    person.set_unusable_password()
    person.save()
