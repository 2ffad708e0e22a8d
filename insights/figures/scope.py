"""The part of the company that a page is about."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _

from permissions.directory.departments import Tree
from permissions.models import Department, User


@dataclass(frozen=True)
class Scope:
    tree: Tree
    root: int | None  # None for the whole company.
    widest: int | None = None

    @classmethod
    def of(cls, user: User, wanted: int | None = None) -> "Scope":
        """A department's admin may choose only within their department. Any other looks as if it did not exist."""
        tree, widest = Tree(), None if user.is_superuser else user.administers_id
        if not (user.is_superuser or widest) or (wanted and wanted not in tree.subtree(widest)):
            raise Department.DoesNotExist
        return cls(tree, wanted or widest, widest)

    def __str__(self) -> str:
        return self.tree.names[self.root] if self.root else _("Whole company")

    @cached_property
    def departments(self) -> set[int]:
        return self.tree.subtree(self.root)

    def filter_on(self, department_field: str) -> Q:
        return Q((f"{department_field}__in", self.departments)) if self.root else Q()

    @property
    def choices(self) -> list[tuple[int | None, str]]:
        outline = [(pk, "\N{EM SPACE}" * depth + self.tree.names[pk]) for pk, depth in self.tree.walk(self.widest)]
        return [*outline] if self.widest else [(None, _("Whole company")), *outline]
