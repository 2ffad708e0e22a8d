"""Versions, enabling and granting. The callers hold a transaction, and then call `declare_labels`."""

import uuid
from collections.abc import Iterable
from typing import Any

from audit.chain import record
from common.translation.messages import Message, join
from permissions.models import Label, Role, User
from tools.catalogue.checks import problems_of
from tools.catalogue.registry import coded_tools
from tools.imported import restrictions
from tools.imported.catalogue import tool_of
from tools.imported.models import ImportedTool


def save_version(row: ImportedTool, note: str = "") -> list[str]:
    """Saves a row, as a new version if its calls now differ. Returns the problems that kept it from being enabled."""
    arguments = list(row.arguments.all())
    definition = row.definition(arguments)
    behaviour: dict[str, Any] = {
        "connection": row.connection_id,
        "method": definition.method,
        "path": definition.path,
        "body format": definition.media_type,
        "arguments": {one.name: one.model_dump(mode="json", exclude={"description"}) for one in definition.parameters},
        "effect": row.effect,
        "use of Idempotency-Key": row.idempotent,
    }
    changed = [part for part, now in behaviour.items() if row.behaviour.get(part, now) != now]
    if note or changed:
        row.notes.append(join(" ", [note, *(_what_changed(part, row, behaviour) for part in changed)]))
    row.behaviour, row.revision = behaviour, uuid.uuid4()
    row.label = row.label or f"imported.{row.name}"
    restrictions.share(row, acting_user=None)
    problems = [problem for _, problem in problems_of(tool_of(row, arguments))] if row.enabled else []
    if row.enabled and row.name in coded_tools():
        problems.append(Message("has the name of a coded tool."))
    if row.enabled and not row.domain and restrictions.restricted_domains(row):
        problems.append(Message("must name its data domain, because its connection has restricted data in several."))
    row.enabled = row.enabled and not problems
    row.save()
    return problems


def _what_changed(part: str, row: ImportedTool, behaviour: dict[str, Any]) -> str:
    before, after = row.behaviour[part], behaviour[part]
    if part == "arguments":
        names = [name for name in before | after if before.get(name) != after.get(name)]
        return Message("Arguments changed: {names}.", names=", ".join(names))
    value = row.connection if part == "connection" else after or "none"
    return {
        "connection": Message("The connection is now {value}.", value=value),
        "method": Message("The method is now {value}.", value=value),
        "path": Message("The path is now {value}.", value=value),
        "body format": Message("The body format is now {value}.", value=value),
        "effect": Message("The effect is now write.") if value == "write" else Message("The effect is now read."),
        "use of Idempotency-Key": Message("The use of Idempotency-Key is now {value}.", value=value),
    }[part]


def change(row: ImportedTool, *, acting_user: User, **values: Any) -> list[str]:
    before = {name: getattr(row, name) for name in values}
    for name, value in values.items():
        setattr(row, name, value)
    problems = save_version(row)
    if (after := {name: getattr(row, name) for name in values}) != before:
        details = {"name": row.name, "before": before, "after": after}
        record("admin.change", f"importedtool:{row.pk}", details, actor=acting_user)
    return problems


def grant(rows: Iterable[ImportedTool], roles: Iterable[Role], *, acting_user: User) -> None:
    labels = [Label.objects.get_or_create(name=name)[0] for name in sorted({row.label for row in rows})]
    for role in roles:
        role.labels.add(*labels)
        details = {"name": role.name, "granted": [label.name for label in labels]}
        record("admin.change", f"role:{role.pk}", details, actor=acting_user)
