"""Why a person has, or lacks, a tool, a field or a document. Each verdict comes from the check that really decides."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from common.translation.sentences import translated
from knowledge.models import Collection, Document, Partition
from permissions.directory.departments import Tree
from permissions.models import DomainGrant, FieldPolicy, Pilot, Role, User
from permissions.rights import RowScope, rights_of
from tools.catalogue.labels import marks_of
from tools.catalogue.registry import offers_to, switched_off
from tools.connections.permitted import permitted_connections
from tools.models import Connection, ToolSwitch
from tools.plugin import Tool


@dataclass(frozen=True)
class Reason:
    allows: bool | None  # None for what only qualifies the answer.
    text: str


@dataclass(frozen=True)
class Explanation:
    has_access: bool
    reasons: list[Reason]


class Explainer:
    def __init__(self, person: User) -> None:
        self.person, self.rights, self.tree = person, rights_of(person), Tree()
        self.roles = Role.objects.in_bulk(self.rights.role_ids)
        inherited = Role.departments.through.objects.filter(department__in=self.rights.department_ids)
        self.through = dict(inherited.values_list("role", "department__name"))

    def overview(self) -> Explanation:
        tools = [translated(offer.tool.title) for offer in offers_to(self.rights).values()]
        collections = Collection.objects.visible_to(self.person).order_by("name").values_list("name", flat=True)
        held = [_("Role: %s") % self._role(pk) for pk in self.roles]
        held += [_("Tools: %s") % (", ".join(tools) or "–"), _("Collections: %s") % (", ".join(collections) or "–")]
        return self._explained(bool(tools), (Reason(None, text) for text in held))

    def tool(self, tool: Tool) -> Explanation:
        has_it = tool.name in offers_to(self.rights, only=tool.name)
        return self._explained(has_it, self._for_tool(tool))

    def field(self, domain: str, name: str) -> Explanation:
        rows = self.rights.row_scope(domain)
        shared = (
            rows.everything or scope.everything or {*rows.parts} & {*scope.parts}
            for _access, scope in self.rights.policies(domain, name)
            if scope.parts
        )
        return self._explained(
            bool(rows.parts) and any(shared) and not self.rights.pilot.refusal, self._for_field(domain, name)
        )

    def document(self, document: Document) -> Explanation:
        is_visible = Document.objects.visible_to(self.person).filter(pk=document.pk).exists()
        return self._explained(is_visible, self._for_document(document))

    def _explained(self, has_access: bool, reasons: Iterator[Reason]) -> Explanation:
        if not self.rights.is_active:
            return Explanation(False, [Reason(False, _("The account is disabled."))])
        return Explanation(has_access, [self._pilot(), *reasons])

    def _role(self, pk: int) -> str:
        if pk in self.through:
            return _("“%(role)s”, held through %(department)s") % {
                "role": self.roles[pk],
                "department": self.through[pk],
            }
        return _("“%s”, given to them directly") % self.roles[pk]

    def _pilot(self) -> Reason:
        if pilot := Pilot.objects.select_related("department").filter(pk=self.rights.pilot.pilot_id or 0).first():
            named = {"pilot": pilot, "stage": pilot.get_stage_display()}
            return Reason(
                not self.rights.pilot.refusal, _("They are in the pilot “%(pilot)s”, at the stage %(stage)s.") % named
            )
        if self.rights.pilot.refusal:
            return Reason(False, _("They are in no pilot."))
        return Reason(True, _("As an administrator, they need no pilot."))

    def _for_tool(self, tool: Tool) -> Iterator[Reason]:
        granting = list(Role.objects.filter(labels__name=tool.label))
        held = [role for role in granting if role.pk in self.roles]
        for role in held:
            yield Reason(
                True,
                _("The label %(label)s comes from the role %(role)s.")
                % {"label": tool.label, "role": self._role(role.pk)},
            )
        if not held:
            named = {"label": tool.label, "roles": ", ".join(map(str, granting)) or "–"}
            yield Reason(False, _("None of their roles has the label %(label)s. Roles that have it: %(roles)s") % named)
        if self.rights.pilot.tool_groups and tool.group not in self.rights.pilot.tool_groups:
            yield Reason(False, _("Their pilot leaves out the tool group “%s”.") % translated(tool.group.capitalize()))
        if tool.name in (off := switched_off()):
            yield Reason(False, _("The tool is switched off for everyone."))
        if tool.effect == "write" and ToolSwitch.ALL_WRITES in off:
            yield Reason(None, _("All writes are stopped for now."))
        if tool.effect == "write" and self.rights.pilot.stage == Pilot.Stage.SHADOW:
            yield Reason(None, _("At the shadow stage its writes are only previewed."))
        if tool.system:
            yield from self._connections(tool, tool.system.name)
        for domain in sorted({marks.domain for marks in marks_of(tool)}):
            yield from self._rows(domain, decides=False)

    def _connections(self, tool: Tool, system: str) -> Iterator[Reason]:
        own = {one.pk: one.is_ready for one in permitted_connections(self.rights, [system])}
        fitting = [one for one in Connection.objects.filter(system=system) if tool.connection in ("", one.name)]
        lack = None if any(own.get(one.pk) for one in fitting) else False
        for one in fitting:
            if own.get(one.pk):
                yield Reason(True, _("They can use the connection “%s”.") % one)
            elif one.environment != settings.ENVIRONMENT or not one.base_url:
                yield Reason(lack, _("The connection “%s” is not set up for this environment.") % one)
            elif one.pk in own:
                yield Reason(lack, _("They have not yet connected their own account to “%s”.") % one)
            else:
                yield Reason(lack, _("The connection “%s” is limited to roles that they do not have.") % one)
        if not fitting:
            yield Reason(False, _("The system that it needs has no connection."))

    def _rows(self, domain: str, *, decides: bool = True) -> Iterator[Reason]:
        grants = list(DomainGrant.objects.filter(domain__name=domain, role__in=self.roles))
        for grant in grants:
            named = {"domain": domain, "role": self._role(grant.role_id), "rows": grant.get_scope_display()}
            yield Reason(None, _("In %(domain)s, the role %(role)s gives: %(rows)s.") % named)
        if not self.rights.row_scope(domain).parts:
            lack = (
                _("Their department has no region, so they see no rows of %s.")
                if grants
                else _("No role gives them any rows of %s.")
            )
            yield Reason(False if decides else None, lack % domain)

    def _for_field(self, domain: str, name: str) -> Iterator[Reason]:
        yield from self._rows(domain)
        policies = list(FieldPolicy.objects.filter(domain__name=domain, field=name).select_related("role"))
        held = [one for one in policies if one.role_id in self.roles]
        for policy in held:
            if policy.access == FieldPolicy.Access.SHOW:
                yield Reason(True, _("The role %s shows this field, on that role's rows.") % self._role(policy.role_id))
            else:
                yield Reason(
                    True,
                    _("The role %s shows at most its last four characters, on that role's rows.")
                    % self._role(policy.role_id),
                )
        if not held:
            roles = ", ".join(str(one.role) for one in policies) or "–"
            yield Reason(False, _("None of their roles has a policy for this field. Roles that have one: %s") % roles)

    def _for_document(self, document: Document) -> Iterator[Reason]:
        collection, place = document.collection, document.partition
        is_owner = collection.owner_id == self.person.pk
        found, name = [], {"collection": collection}
        if is_owner:
            found.append(_("They own the collection “%(collection)s”.") % name)
        if collection.everyone:
            found.append(_("“%(collection)s” is shared with everyone.") % name)
        if collection.users.filter(pk=self.person.pk).exists():
            found.append(_("“%(collection)s” is shared with them by name.") % name)
        for role in collection.roles.filter(pk__in=self.roles):
            found.append(
                _("“%(collection)s” is shared with the role %(role)s.")
                % {"collection": collection, "role": self._role(role.pk)}
            )
        for department in collection.departments.filter(pk__in=self.rights.department_ids):
            found.append(
                _("“%(collection)s” is shared with %(department)s, which they belong to.")
                % {"collection": collection, "department": department}
            )
        yield from (Reason(True, way) for way in found)
        if not found:
            yield Reason(False, _("“%s” is not shared with them, their roles or their departments.") % collection)
        if not is_owner and self.rights.pilot.collections and str(collection.pk) not in self.rights.pilot.collections:
            yield Reason(False, _("Their pilot leaves out the collection “%s”.") % collection)
        if not document.published:
            yield Reason(
                None if is_owner else False,
                _("It is unpublished, so search leaves it out and only its collection's owner can open it."),
            )
        if place.domain:
            yield from self._rows(place.domain)
            yield _placed(self.rights.row_scope(place.domain), place)


def _placed(rows: RowScope, place: Partition) -> Reason:
    where = {"region": place.region, "department": place.department, "owner": place.owner}
    named = {"domain": place.domain, "place": ", ".join(filter(None, where.values())) or "–"}
    if rows.allows(**where):
        return Reason(True, _("It is a record of %(domain)s (%(place)s), within those rows.") % named)
    return Reason(False, _("It is a record of %(domain)s (%(place)s), outside those rows.") % named)
