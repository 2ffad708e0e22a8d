"""What the admin of a department may do. Whatever is not allowed here is an administrator's job."""

from functools import cached_property

from permissions.directory.departments import Tree
from permissions.grants import DataGrant, Grant, Rows
from permissions.models import Department, Pilot, Role, User
from permissions.rights import rights_of


def effective_rights(user: User) -> set[Grant | tuple[str, int]]:
    """Everything that a person can access, for comparing.

    Roles and departments are included because collections and connections are shared with them.
    """
    rights, own_rows = rights_of(user), Rows("owner", user.username)
    return {
        *(grant for grant in rights.grants if not (isinstance(grant, DataGrant) and grant.rows == own_rows)),
        *(("role", pk) for pk in rights.role_ids),
        *(("department", pk) for pk in rights.department_ids),
    }


class Delegation:
    def __init__(self, admin: User, root_id: int) -> None:
        self.admin, self.root_id = admin, root_id
        self.tree = Tree()
        self.department_ids = self.tree.subtree(root_id)

    @cached_property
    def grantable(self) -> set[Role]:
        return set(self.admin.grantable_roles.all())

    def may_change_person(self, person: User) -> bool:
        """Never themselves or another admin, so that two admins cannot widen each other's rights."""
        return person.department_id in self.department_ids and not (person.is_staff or person.is_superuser)

    def may_change_department(self, department: Department) -> bool:
        return department.pk in self.department_ids - {self.root_id} - {*self.tree.lineage(self.admin.department_id)}

    def may_reset_second_factor(self, person: User) -> bool:
        return (
            self.may_change_person(person)
            and person.is_active
            and effective_rights(person) <= effective_rights(self.admin)
        )

    def changes_pilots(self, old_id: int | None, new: Department) -> bool:
        """A move must not lead out of a pause, a shadow stage or a budget."""
        crossed = {*self.tree.lineage(old_id)} ^ {*self.tree.lineage(new.pk)}
        return bool(old_id) and Pilot.objects.filter(department__in=crossed).exists()

    def roles_gained(self, old_id: int | None, new: Department) -> set[Role]:
        """The roles that a move would add by inheritance.

        A new person or department starts from the top of the subtree.
        """
        roles = Role.objects.filter(departments__in=self.tree.lineage(new.pk))
        return set(roles.exclude(departments__in=self.tree.lineage(old_id or self.root_id)))
