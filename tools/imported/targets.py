"""Keeps an imported write to the records that the person may see."""

from typing import Any

from common.translation.messages import Message
from tools.gateway.filtering import RightsFilter
from tools.imported.answers.parsing import data_of
from tools.imported.definitions import PLACEHOLDER, Definition
from tools.imported.http.requests import request_for
from tools.imported.models import ImportedTool, Kind
from tools.plugin import Context, ToolError


def require_visible(row: ImportedTool, definition: Definition, values: dict[str, Any], context: Context) -> None:
    """The record that the path names is read first. One that is forbidden looks missing."""
    is_placed = row.region_keys or row.department_keys or row.owner_keys
    if row.kind == Kind.MCP or not is_placed or not PLACEHOLDER.search(definition.path):
        return
    if context.rights.row_scope(row.domain).everything:
        return
    if not (read_path := _path_of_its_read(row, definition)):
        way = Message(
            "Ask an administrator to import the operation that reads one such record, and to declare it as a read."
        )
        raise ToolError.permission("WorkMate cannot check that this record is one of yours.", way)
    filled = request_for(definition, values, context.link.token_header).path.split("/")
    path = "/".join(filled[: len(_parts(read_path))]) + ("/" if read_path.endswith("/") else "")
    answer = context.http.get(path, headers={"Accept": "application/json"}).raise_for_status()
    if RightsFilter(context.rights).apply(data_of([answer.text], row.marks), row.marks) is None:
        raise ToolError.not_found()


def _path_of_its_read(row: ImportedTool, definition: Definition) -> str:
    """The path of the read that gives a write's record, as `/assets/{id}` is for `/assets/{id}/retire`."""
    reads = ImportedTool.objects.filter(connection=row.connection_id, domain=row.domain, effect="read")
    definitions = [one.definition([]) for one in reads]
    paths = {read.path: _parts(read.path) for read in definitions if read.method == "GET"}
    written = _parts(definition.path)
    above = [path for path, parts in paths.items() if parts == written[: len(parts)] and "{}" in parts[-1]]
    return max(above, key=lambda path: len(paths[path]), default="")


def _parts(path: str) -> list[str]:
    return PLACEHOLDER.sub("{}", path).rstrip("/").split("/")
