"""Checks a pilot's set-up. A pilot grants no rights, so its members may still lack roles or collections."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from agents.llm import budgets
from agents.llm.endpoints import endpoints_for
from common.translation.sentences import translated
from knowledge.models import Collection
from permissions.directory.departments import Tree
from permissions.models import DomainGrant, Label, Pilot, Role, User
from permissions.pilots import memberships
from permissions.rights import Rights
from tools.catalogue.labels import marks_of
from tools.catalogue.registry import working_tools
from tools.models import Connection


@dataclass(frozen=True)
class Note:
    text: str
    is_problem: bool = False


def notes_on(pilot: Pilot) -> Iterator[Note]:
    tree = Tree()
    lines = {user: tree.lineage(place) for user, (place, its) in memberships(tree).items() if its.pilot_id == pilot.pk}
    yield Note(_("People in it: %d.") % len(lines), not lines)
    if not lines:
        return
    yield from _on_budget(pilot)
    own, inherited = defaultdict(set), defaultdict(set)
    for user, role in User.roles.through.objects.filter(user__in=lines).values_list("user", "role"):
        own[user].add(role)
    for department, role in Role.departments.through.objects.values_list("department", "role"):
        inherited[department].add(role)
    held = [own[user].union(*(inherited[place] for place in line)) for user, line in lines.items()]
    if without := held.count(set()):
        yield Note(_("People with no role, and so no tool: %d. Give their department a role.") % without, True)
    roles = set().union(*held)
    yield from _on_tools(pilot, roles)

    departments = {place for line in lines.values() for place in line}
    sharing: list[dict[str, object]] = [
        {"everyone": True},
        {"departments__in": departments},
        {"roles__in": roles},
        {"users__in": [*lines]},
    ]
    is_shared = Q(*(Q(pk__in=Collection.objects.filter(**way)) for way in sharing), _connector=Q.OR)
    if unshared := list(Collection.objects.filter(pk__in=pilot.collections).exclude(is_shared)):
        yield Note(
            _("Not shared with anyone in it: %s. Share each on its own page.") % ", ".join(map(str, unshared)), True
        )


def _on_budget(pilot: Pilot) -> Iterator[Note]:
    for budget in budgets.budgets_of(Pilot.objects.filter(pk=pilot.pk), budgets.this_month()):
        used = _("Of this month's budget, %d%% is used.") % budget.percent
        yield Note(f"{used} {_('Its model is stopped.')}" if budget.is_used_up else used, budget.is_near)
        endpoints = endpoints_for(Rights(department_ids=tuple(Tree().lineage(pilot.department_id))))
        if pilot.monthly_cost and not all(any(one.prices) for one in endpoints):
            yield Note(_("Its model has no prices, so a budget in money will never stop it."), True)


def _on_tools(pilot: Pilot, roles: set[int]) -> Iterator[Note]:
    labels = set(Label.objects.filter(roles__in=roles).values_list("name", flat=True))
    connected = set(Connection.objects.filter(environment=settings.ENVIRONMENT).values_list("system", flat=True))
    chosen = [one for one in working_tools().values() if not pilot.tool_groups or one.group in pilot.tool_groups]
    usable = [one for one in chosen if not one.system or one.system.name in connected]
    granted = [one for one in usable if one.label in labels]
    yield Note(_("Tools that its people hold: %d.") % len(granted), not granted)
    for group in pilot.tool_groups:
        named = {"group": translated(group.capitalize())}
        if not (needed := sorted({one.label for one in usable if one.group == group})):
            yield Note(_("The tools of “%(group)s” have no connection.") % named, True)
        elif not labels.intersection(needed):
            named["labels"] = ", ".join(needed)
            yield Note(
                _("Nobody in it holds a tool of “%(group)s”. Add some of these labels to a role of theirs: %(labels)s")
                % named,
                True,
            )
    with_rows = set(DomainGrant.objects.filter(role__in=roles).values_list("domain__name", flat=True))
    if empty := sorted({marks.domain for one in granted for marks in marks_of(one)} - with_rows):
        yield Note(
            _("Its tools will find no rows of: %s. Add a domain grant to a role of theirs.") % ", ".join(empty), True
        )
