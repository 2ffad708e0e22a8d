"""Makes tools from definitions, and brings them up to date."""

from collections.abc import Container, Iterable

from django.db import transaction

from audit.chain import record
from common.translation.messages import Message
from permissions.models import User
from tools.catalogue.labels import declare_labels
from tools.catalogue.registry import coded_tools
from tools.imported.changes import save_version
from tools.imported.definitions import Definition, free_name, one_line, snake_case
from tools.imported.models import Argument, ImportedTool, Kind
from tools.imported.systems import MCP_SERVER
from tools.models import Connection


@transaction.atomic
def import_tools(connection: Connection, definitions: Iterable[Definition], *, acting_user: User) -> list[ImportedTool]:
    """Returns those that are new or changed. All of these are disabled."""
    known = {row.key: row for row in connection.imported_tools.select_for_update()}
    taken = {*coded_tools(), *ImportedTool.objects.values_list("name", flat=True)}
    touched = []
    for definition in definitions:
        if (row := known.get(definition.key)) is None:
            row = known[definition.key] = new_row(connection, definition, taken)
            row.save()
            taken.add(row.name)
            Argument.objects.bulk_create(arguments_for(row))
            save_version(row)
        elif row.was_imported_as(definition):
            continue
        else:
            _update(row, definition)
        details = {"name": row.name, "connection": connection.name, "calls": row.key, "version": row.version}
        record("tool.import", f"importedtool:{row.pk}", details, actor=acting_user)
        touched.append(row)
    declare_labels()
    return touched


def new_row(connection: Connection, definition: Definition, taken: Container[str] = ()) -> ImportedTool:
    prefix, name = snake_case(connection.name)[:20], snake_case(definition.name) or "tool"
    name = free_name(f"{prefix}_{name.removeprefix(f'{prefix}_')}".strip("_"), taken)
    return ImportedTool(
        connection=connection,
        kind=Kind.MCP if connection.system == MCP_SERVER.name else Kind.OPENAPI,
        key=definition.key,
        imported=definition.model_dump(mode="json"),
        name=name,
        label=f"imported.{name}",
        use_when=f"someone asks for this in {connection.name}.",
        cannot="do more than this one call.",
        **_wording(definition),
    )


def arguments_for(row: ImportedTool) -> list[Argument]:
    return [
        Argument(importedtool=row, name=one.name, place=one.place, description=one.description, required=one.required)
        for one in Definition.model_validate(row.imported).parameters
    ]


def _wording(definition: Definition) -> dict[str, str]:
    title = definition.title or one_line(snake_case(definition.name).replace("_", " ") or definition.key, 100)
    does = definition.description or title
    return {"title": title[0].upper() + title[1:], "does": f"{does}." if does[-1].isalnum() else does}


def _update(row: ImportedTool, definition: Definition) -> None:
    """Wording that the administrator left alone follows the source. The rest stays."""
    earlier = Definition.model_validate(row.imported)
    for name, text in _wording(definition).items():
        if getattr(row, name) == _wording(earlier)[name]:
            setattr(row, name, text)
    given = {one.name: one.description for one in earlier.parameters}
    edited = {one.name: one for one in row.arguments.all()}
    row.imported, row.enabled = definition.model_dump(mode="json"), False
    arguments = arguments_for(row)
    for argument in arguments:
        if old := edited.get(argument.name):
            argument.hidden = old.hidden and not argument.required
            if old.description != given[argument.name]:
                argument.description = old.description
    row.arguments.all().delete()
    Argument.objects.bulk_create(arguments)
    save_version(row, Message("Imported again, since its source had changed."))
