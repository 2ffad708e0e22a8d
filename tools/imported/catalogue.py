"""Makes each enabled row into the same kind of `Tool` as a coded one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit
from uuid import UUID

from pydantic import RootModel

from common.text import map_strings
from common.translation.messages import Message, labelled
from privacy.placeholders import REMOVED
from tools.gateway.filtering import RightsFilter
from tools.imported import clearing, targets
from tools.imported.answers.outcomes import outcome_of_write
from tools.imported.answers.pages import Headers, Listing
from tools.imported.answers.parsing import data_of
from tools.imported.answers.refusals import shown_to_the_person
from tools.imported.definitions import Definition
from tools.imported.http import calls as http_calls
from tools.imported.models import Argument, ImportedTool, Kind, split
from tools.imported.systems import HTTP_API, MCP_SERVER
from tools.plugin import (
    Arguments,
    Context,
    OutcomeUnknown,
    Preview,
    Result,
    SignIn,
    Tool,
    ToolError,
    arguments_from_schema,
)
from tools.plugin.cutting import Cutter
from tools.plugin.declarations import ALL_ARGUMENTS

FAILED = Message("The system took the request, but its answer says that it failed.")
PARTLY_DONE = Message(
    "The system's answer does not report success for all of it. Check in the system itself what is missing."
)
_built: dict[tuple[UUID, str, bool], Tool] = {}


def enabled_tools() -> list[Tool]:
    """One query, unless a row has changed."""
    global _built
    known = _built
    enabled = ImportedTool.objects.filter(enabled=True)
    revisions = enabled.values_list("revision", "connection__name", "connection__options__inside_company")
    wanted = [(revision, name, bool(inside)) for revision, name, inside in revisions]
    found = {key: known[key] for key in wanted if key in known}
    if missing := [key[0] for key in wanted if key not in found]:
        changed = ImportedTool.objects.filter(enabled=True, revision__in=missing)
        for row in changed.select_related("connection").prefetch_related("arguments"):
            key = (row.revision, row.connection.name, bool(row.connection.options.get("inside_company")))
            found[key] = tool_of(row, row.arguments.all())
    _built = found
    return list(found.values())


def tool_of(row: ImportedTool, arguments: Iterable[Argument]) -> Tool:
    caller = _Caller(row, row.definition(arguments))
    effect: Literal["read", "write"] = "read" if row.effect == "read" else "write"
    return Tool(
        function=caller.run,
        preview=caller.preview if effect == "write" else None,
        input=arguments_from_schema(caller.schema),
        output=RootModel[dict[str, Any]],
        name=row.name,
        title=row.title,
        does=row.does,
        use_when=row.use_when,
        cannot=row.cannot,
        aliases=tuple(split(row.aliases)),
        group=row.group or row.connection.name,
        version=row.version,
        changes=dict(enumerate(row.notes, 2)),
        label=row.label,
        effect=effect,
        idempotent=caller.is_idempotent,
        marks=row.marks,
        if_empty=Message("The system returned nothing that you may see. Try other arguments."),
        system=MCP_SERVER if row.kind == Kind.MCP else HTTP_API,
        connection=row.connection.name,
        sends_out=ALL_ARGUMENTS if effect == "read" and not row.connection.options.get("inside_company") else "",
        shaped=True,
        outside=True,
    )


def _without_credential(value: Any, context: Context) -> Any:
    """A system may quote the request, with the connection's password or token. A short one would match too much."""
    secret = context.link.secret if value and context.link.sign_in != SignIn.NONE else ""
    return map_strings(value, lambda text: text.replace(secret, REMOVED)) if len(secret) >= 8 else value


@dataclass(frozen=True)
class _Caller:
    row: ImportedTool
    definition: Definition

    @property
    def schema(self) -> dict[str, Any]:
        if self.row.effect == "read":
            return self.definition.arguments_schema
        return clearing.schema_of_write(self.definition, is_hand_made=self.row.kind == Kind.ENDPOINT)

    @property
    def is_idempotent(self) -> bool:
        return self.row.idempotent and self.row.effect == "write" and self.row.kind != Kind.MCP

    def run(self, arguments: Arguments, context: Context) -> Result[Any]:
        values, is_write = arguments.model_extra or {}, self.row.effect == "write"
        try:
            parts, note, headers = self._call(values, context)
        except (ToolError, OutcomeUnknown) as error:
            error.reason = shown_to_the_person(
                _without_credential(error.reason, context), self.row.marks, context.rights
            )
            raise
        data = data_of(parts, self.row.marks) or ({"note": note} if note else {})
        if not is_write and (page := Listing(data, self.definition, values, headers).result()):
            return page
        outcome = "done"
        if is_write:
            data = _without_credential(data, context)
            outcome = outcome_of_write(parts, values, is_multi_status=note == http_calls.MULTI_STATUS)
        return Result[Any](
            data,
            next_actions=(note,) if note else (),
            object=self._id_in(data, context) if is_write else "",
            not_done=(PARTLY_DONE,) if outcome == "partly done" else (),
            failure=FAILED if outcome == "failed" else "",
        )

    def _call(self, values: dict[str, Any], context: Context) -> tuple[list[Any], str, Headers]:
        if self.row.kind == Kind.MCP:
            from tools.imported.mcp import tools as mcp_tools

            parts, note = mcp_tools.call(self.definition, values, context.link, is_write=self.row.effect == "write")
            return parts, note, Headers()
        return http_calls.call(self.definition, values, context, idempotent=self.is_idempotent)

    def preview(self, arguments: Arguments, context: Context) -> Preview:
        targets.require_visible(self.row, self.definition, arguments.model_extra or {}, context)
        if self.row.kind == Kind.MCP:
            host = urlsplit(context.link.address).netloc.rpartition("@")[2]
            where: str = Message("the tool {tool} of the MCP server at {host}", tool=self.definition.key, host=host)
        else:
            where = http_calls.destination(self.definition, arguments.model_extra or {}, context)
        return Preview(
            action=labelled(context.link.name, self.row.title),
            affects=[
                Message("These values are sent to {where}.", where=where),
                *clearing.card_warnings(arguments.model_extra or {}, self.schema),
                "WorkMate cannot see beforehand what that changes.",
            ],
            reversible=False,
            undo_note=Message("Any correction must be made in {system}.", system=context.link.name),
        )

    def _id_in(self, data: dict[str, Any], context: Context) -> str:
        """The gateway does not filter a result's `object`."""
        seen = RightsFilter(context.rights).apply(data, self.row.marks) or {}
        return Cutter(context).start_of(str(seen["id"]), 100) if isinstance(seen.get("id"), str | int) else ""
