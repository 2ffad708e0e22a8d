"""What a list of people would change, and making those changes. Nothing is ever taken away."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from audit.chain import record
from common.pubsub import announce_access_change
from insights.people_import.reading import Entry
from permissions.models import Department, Role, User

_NO_VALUE = {"", "-", "–", "—", "/", "n/a", "none", "无"}


@dataclass
class Change:
    entry: Entry
    person: User
    before: dict[str, str]  # Empty for someone new.
    department: Department | None = None
    roles: list[Role] = field(default_factory=list)
    problem: str = ""

    @property
    def after(self) -> dict[str, str]:
        return {"name": self.person.name, "email": self.person.email, "department": str(self.department or "")}

    @property
    def sides(self) -> list[tuple[str, str]]:
        return [(self.before.get(name, ""), value) for name, value in self.after.items()]

    @property
    def kind(self) -> str:
        if self.problem or not self.before:
            return "problem" if self.problem else "new"
        return "changed" if self.roles or self.before != self.after else "same"


class Plan:
    def __init__(self, entries: Sequence[Entry], for_all: Sequence[Role] = ()) -> None:
        people = list(User.objects.select_related("department").prefetch_related("roles"))
        self.by_username = {one.username.casefold(): one for one in people}
        self.by_email = {one.email.casefold(): one for one in people if one.email}
        self.departments = {one.name.casefold(): one for one in Department.objects.select_related("parent")}
        self.roles, self.for_all = {one.name.casefold(): one for one in Role.objects.all()}, for_all
        self.new_departments: list[Department] = []
        self.listed_at: dict[str, str] = {}
        self.changes = list(map(self._change, entries))

    @property
    def digest(self) -> str:
        """A digest of what the preview shows, which tells whether anyone was changed since."""
        shown = [(one.kind, one.person.username, one.sides) for one in self.changes]
        return hashlib.sha256(repr(shown).encode()).hexdigest()

    @property
    def problems(self) -> list[Change]:
        return [one for one in self.changes if one.problem]

    def _change(self, entry: Entry) -> Change:
        email = unicodedata.normalize("NFKC", entry.email).casefold().removeprefix("mailto:")
        username = User.normalize_username(entry.username).casefold()
        known = self.by_username.get(username) if username else self.by_email.get(email)
        person = known or User(username=username or email.partition("@")[0])
        before = {"name": person.name, "email": person.email, "department": str(person.department or "")}
        change = Change(entry, person, before if known else {}, person.department)
        try:
            self._require_own(change, email)
            person.name = entry.name or person.name
            person.email = person.email if email in ("", person.email.casefold()) else email
            _require_valid(person)
            change.department = self._department(entry.department) or person.department
            held = set(known.roles.all()) if known else set()
            change.roles = [one for one in dict.fromkeys([*self.for_all, *self._roles(entry.roles)]) if one not in held]
        except ValidationError as error:
            change.problem = " ".join(error.messages)
        return change

    def _require_own(self, change: Change, email: str) -> None:
        person = change.person
        if not person.username:
            raise ValidationError(_("It has neither a username nor a mail address."))
        for name in dict.fromkeys(filter(None, [person.username.casefold(), email])):
            if name in self.listed_at:
                raise ValidationError(
                    _("%(name)s is also in %(place)s.") % {"name": name, "place": self.listed_at[name]}
                )
            self.listed_at[name] = change.entry.place
        for name, holder in (
            (person.username, self.by_username.get(person.username.casefold())),
            (email, self.by_email.get(email)),
        ):
            if holder and holder != person and (name != email or email != person.email.casefold()):
                raise ValidationError(
                    _("%(name)s already belongs to the account %(holder)s.") % {"name": name, "holder": holder}
                )
        if not person.is_active:
            raise ValidationError(_("This account is disabled. Enable it on its own page, or take it out of the file."))

    def _department(self, path: str) -> Department | None:
        if path.casefold() in _NO_VALUE:
            return None
        names = (
            [path]
            if path.casefold() in self.departments
            else [*filter(None, map(str.strip, re.split("[/>／＞]", path)))]
        )
        above = None
        for name in names:
            if not (department := self.departments.get(name.casefold())):
                if len(name) > 100:
                    raise ValidationError(_("A department's name may have at most 100 characters."))
                department = self.departments[name.casefold()] = Department(name=name, parent=above)
                self.new_departments.append(department)
            elif above and not department.pk and not department.parent and not _is_within(above, department):
                department.parent = above  # An earlier row named it without its path.
            elif above and department.parent != above:
                raise ValidationError(
                    _("The department %(name)s exists, but not below %(above)s. Two cannot have one name.")
                    % {"name": department, "above": above}
                )
            above = department
        return above

    def _roles(self, cell: str) -> list[Role]:
        if cell.casefold() in _NO_VALUE:
            return []
        names = (
            [cell] if cell.casefold() in self.roles else [*filter(None, map(str.strip, re.split("[,;|，；、]", cell)))]
        )
        if unknown := [name for name in names if name.casefold() not in self.roles]:
            known = {"name": unknown[0], "roles": ", ".join(map(str, self.roles.values()))[:300]}
            raise ValidationError(_("There is no role “%(name)s”. The roles are: %(roles)s") % known)
        return [self.roles[name.casefold()] for name in names]


def _is_within(department: Department | None, other: Department) -> bool:
    return bool(department and (department is other or _is_within(department.parent, other)))


def _require_valid(person: User) -> None:
    try:
        person.clean_fields(
            exclude=[one.name for one in User._meta.fields if one.name not in ("username", "name", "email")]
        )
    except ValidationError as error:
        raise ValidationError(
            [f"“{getattr(person, name)}”: {said[0]}" for name, said in error.message_dict.items()]
        ) from None


@transaction.atomic
def apply_plan(plan: Plan, *, acting_user: User | None) -> list[User]:
    """Returns the accounts that were created."""
    if plan.problems:
        raise ValidationError(_("Nothing was imported, because some rows have problems."))
    for department in plan.new_departments:
        _save_with_ancestors(department)
    changes = [one for one in plan.changes if one.kind != "same"]
    for change in changes:
        change.person.department = change.department
        if not change.before:
            change.person.set_unusable_password()
    new = User.objects.bulk_create(one.person for one in changes if not one.before)
    User.objects.bulk_update([one.person for one in changes if one.before], ["name", "email", "department"], 500)
    held = User.roles.through
    held.objects.bulk_create(held(user=one.person, role=role) for one in changes for role in one.roles)
    for department in plan.new_departments:
        details = {"name": department.name, "parent": department.parent_id}
        record("department.create", f"department:{department.pk}", details, actor=acting_user)
    for change in changes:
        said = {"username": change.person.username, "before": change.before, "after": change.after}
        record(
            "user.import", f"user:{change.person.pk}", said | {"roles": [*map(str, change.roles)]}, actor=acting_user
        )
        announce_access_change(change.person.pk)
    return new


def _save_with_ancestors(department: Department | None) -> None:
    if department and not department.pk:
        _save_with_ancestors(department.parent)
        department.save()
