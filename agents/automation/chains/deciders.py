"""Who may decide a step, and who may see a request."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from agents.models import Deputy, Request, RequestStep
from audit.chain import record
from permissions.directory.people import holders_of, people, people_called
from permissions.models import User
from permissions.periods import end_of
from permissions.rights import rights_of


def approvers_of(step: RequestStep, requester: User) -> list[User]:
    found = holders_of(step.role_id) if step.role_id else people().filter(pk=step.manager_id or 0)
    return list(found.exclude(pk=requester.pk))


def deciders_of(step: RequestStep) -> list[User]:
    requester = step.request.requester
    own = {*approvers_of(step, requester), *step.escalated_to.filter(is_active=True)}
    deputies = people().filter(pk__in=_deputies().filter(person__in=own).values("deputy"))
    return [one for one in {*own, *deputies} if one != requester]


def _deputies() -> QuerySet[Deputy]:
    return Deputy.objects.filter(ends_at__gt=timezone.now(), person__is_active=True)


def steps_for(user: User) -> QuerySet[RequestStep]:
    """Those that are open to this person. Nobody decides their own request, nor lets a deputy do it."""
    steps = RequestStep.objects.filter(status=RequestStep.Status.OPEN).exclude(request__requester=user)
    if not (user.is_active and steps.exists()):
        return steps.none()
    theirs = Q()
    for person in (user, *(one.person for one in _deputies().filter(deputy=user).select_related("person"))):
        escalated = RequestStep.escalated_to.through.objects.filter(user=person).values("requeststep")
        named = Q(role__in=rights_of(person).role_ids) | Q(manager=person) | Q(pk__in=escalated)
        theirs |= named & ~Q(request__requester=person)
    return steps.filter(theirs)


def requests_for(user: User) -> QuerySet[Request]:
    decided = RequestStep.objects.filter(decided_by=user).values("request")
    involved = Q(requester=user) | Q(pk__in=decided) | Q(pk__in=steps_for(user).values("request"))
    return Request.objects.filter(involved) if user.is_active else Request.objects.none()


@transaction.atomic
def set_deputy(name: str, until: date | None, *, acting_user: User) -> None:
    """An empty name removes the deputy."""
    Deputy.objects.filter(person=acting_user).delete()
    details = {}
    if name:
        found = list(people_called(name).exclude(pk=acting_user.pk)[:2])
        if len(found) != 1:
            raise ValidationError("Give a colleague's exact name, username or mail address.")
        Deputy.objects.create(person=acting_user, deputy=found[0], ends_at=end_of(until, acting_user))
        details = {"deputy": found[0].username, "until": until}
    record("deputy.set", f"user:{acting_user.pk}", details, actor=acting_user)
