"""What is still to do before a department can start. With `is_live`, each part is really tried."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Count, Q
from django.utils.translation import gettext as _
from redis import RedisError

from agents.llm.endpoints import all_endpoints, configured_endpoint
from agents.llm.health_check import WORKS, problem_with
from agents.models import ModelProfile
from common.translation.sentences import translated
from insights.rollout.pilot_check import Note, notes_on
from knowledge.inference import client as inference
from knowledge.models import Collection, Document
from permissions.models import Pilot, Provider, User
from permissions.sign_in import oidc
from permissions.sign_in.invitations import awaiting_a_password
from tools.catalogue.registry import systems
from tools.connections.trial import try_connection
from tools.models import Connection

LAST_TRY = "checklist:faults"


@dataclass(frozen=True)
class Item:
    key: str
    title: str
    notes: list[Note]  # None at all means that it has not been begun.

    @property
    def state(self) -> str:
        return "to-do" if not self.notes else "attention" if any(one.is_problem for one in self.notes) else "done"


def checklist(*, is_live: bool, acting_user: User) -> list[Item]:
    items = [
        Item("model", _("Connect a model"), [*_models(is_live)]),
        Item("people", _("Add people"), [*_people(is_live)]),
        Item("knowledge", _("Add knowledge"), [*_knowledge(is_live)]),
        Item("connections", _("Connect your systems"), [*_connections(is_live, acting_user)]),
        Item("pilot", _("Start a pilot"), [*_first_pilot()]),
    ]
    with suppress(RedisError):
        if is_live:
            cache.set(LAST_TRY, {one.key for one in items if one.state == "attention"} & {"model", "connections"}, None)
        for item in items:
            if not is_live and item.notes and item.key in cache.get(LAST_TRY, ()):
                item.notes.append(Note(_("This had a fault when it was last tried. Try everything again."), True))
    return items


def _named(name: object, finding: str, *, is_problem: bool) -> Note:
    return Note(_("%(tool)s: %(outcome)s") % {"tool": name, "outcome": translated(finding)}, is_problem)


def _models(is_live: bool) -> Iterator[Note]:
    endpoints = all_endpoints()
    for endpoint in endpoints:
        problem = problem_with(endpoint) if is_live else ""
        yield _named(
            endpoint.name,
            problem or WORKS if is_live else endpoint.base_url.rpartition("@")[2],
            is_problem=bool(problem),
        )
    in_use = ModelProfile.objects.filter(ModelProfile.usable(), Q(is_default=True) | Q(departments__isnull=False))
    if endpoints and not (configured_endpoint() or in_use.exists()):
        yield Note(_("Nobody uses it yet. Make a profile the default, or choose it in a pilot."), True)


def _people(is_live: bool) -> Iterator[Note]:
    counts = User.objects.filter(is_active=True, is_superuser=False).aggregate(
        people=Count("pk"), departments=Count("department", distinct=True)
    )
    if counts["people"]:
        yield Note(_("People: %(people)d. Their departments: %(departments)d.") % counts)
    if waiting := awaiting_a_password().count():
        yield Note(
            _("Not yet able to sign in: %d. Send each their invitation link.") % waiting, waiting >= counts["people"]
        )
    for provider in Provider.objects.filter(Provider.usable()):
        try:
            found = is_live and oidc.discover(provider)
            yield _named(provider, _("Single sign-on answers.") if found else provider.issuer, is_problem=False)
        except oidc.Failed as error:
            yield _named(provider, str(error), is_problem=True)


def _knowledge(is_live: bool) -> Iterator[Note]:
    counts = dict(Document.objects.values_list("status").annotate(Count("status")))
    if ready := counts.pop(Document.Status.READY, 0):
        yield Note(_("Documents that are ready: %d.") % ready)
    if failed := counts.pop(Document.Status.FAILED, 0):
        yield Note(_("Documents that could not be read: %d.") % failed, not ready)
    if counts:
        yield Note(_("Documents that are being indexed: %d.") % sum(counts.values()))
    is_shared = Q(everyone=True) | Q(departments__isnull=False) | Q(roles__isnull=False) | Q(users__isnull=False)
    if not Collection.objects.filter(is_shared).exists() and (ready or counts):
        yield Note(_("No collection is shared with anyone yet."), True)
    if is_live and (ready or counts):
        try:
            inference.is_up()
            yield Note(_("Search answers."))
        except inference.InferenceUnavailable as error:
            yield Note(translated(str(error)), True)


def _connections(is_live: bool, user: User) -> Iterator[Note]:
    connections = [one for one in Connection.objects.all() if one.system in systems()]
    if connections and not is_live:
        yield Note(", ".join(map(str, connections)))
    for connection in connections if is_live else ():
        for finding in try_connection(connection, systems()[connection.system], acting_user=user):
            yield _named(connection, finding.text, is_problem=finding.is_problem)


def _first_pilot() -> Iterator[Note]:
    if pilot := Pilot.objects.select_related("department").order_by("pk").first():
        yield _named(pilot, pilot.get_stage_display(), is_problem=False)
        yield from notes_on(pilot)
