"""The department tree, read once."""

from collections import defaultdict
from collections.abc import Iterator

from permissions.models import Department


class Tree:
    """None stands for the whole company, above every department."""

    def __init__(self) -> None:
        rows = list(Department.objects.values_list("pk", "parent_id", "name"))
        self.names = {pk: name for pk, _, name in rows}
        self._parents = {pk: parent for pk, parent, _ in rows}
        self._children: dict[int | None, list[int]] = defaultdict(list)
        for pk, parent, _ in rows:
            self._children[parent].append(pk)

    def lineage(self, department: int | None) -> list[int]:
        """The department, then its parent, and so on up to the top."""
        line: list[int] = []
        while department and department not in line:
            line.append(department)
            department = self._parents.get(department)
        return line

    def walk(self, root: int | None) -> Iterator[tuple[int, int]]:
        """The department and each one below it, with its depth, in outline order."""
        waiting, seen = [(pk, 0) for pk in reversed([root] if root else self._children[None])], set()
        while waiting:
            pk, depth = waiting.pop()
            if pk not in seen:
                seen.add(pk)
                yield pk, depth
                waiting += [(child, depth + 1) for child in reversed(self._children[pk])]

    def subtree(self, root: int | None) -> set[int]:
        return {pk for pk, _ in self.walk(root)}
