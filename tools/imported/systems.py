"""The two kinds of system that an administrator can connect without code."""

from pydantic import Field

from common.translation.messages import Message
from tools.imported.models import ImportedTool, Kind
from tools.plugin import Access, Context, Options, System


class ImportOptions(Options):
    inside_company: bool = Field(
        False, description="It may get company data unasked. Otherwise a read that could carry any gets a card."
    )


class HttpOptions(ImportOptions):
    test_path: str = Field(
        "", max_length=300, description="A path that answers a GET only when signed in, such as /me. The test uses it."
    )


def _probe_http(context: Context) -> Access:
    options = context.link.options
    assert isinstance(options, HttpOptions)
    if "?" in context.link.address:
        return Access(warnings=("Take the query out of the address, since each tool's path is added to its end.",))
    answer = context.http.get(options.test_path)
    if options.test_path or answer.status_code == 401 or answer.is_server_error:
        answer.raise_for_status()
        return Access(can_read=True)
    return Access(notes=("The address answers. Give a test path to have the credentials checked too.",))


def _probe_mcp(context: Context) -> Access:
    from tools.imported.mcp.tools import tools_of

    listed = {one.key: one for one in tools_of(context.link)}
    warnings = []
    for row in ImportedTool.objects.filter(connection__name=context.link.name, kind=Kind.MCP):
        if row.key not in listed:
            warnings.append(
                Message("The server no longer offers {key}, which {name} calls.", key=row.key, name=row.name)
            )
        elif not row.was_imported_as(listed[row.key]):
            warnings.append(
                Message("The server has changed {key}. Import it again to update {name}.", key=row.key, name=row.name)
            )
    return Access(
        notes=(Message("Tools that the server offers: {count}.", count=len(listed)),), warnings=tuple(warnings)
    )


IMPORTING = "admin:imported_importedtool_import"
HTTP_API = System(name="http", title="HTTP API", options=HttpOptions, probe=_probe_http, next_page=IMPORTING)
MCP_SERVER = System(
    name="mcp",
    title="MCP server",
    options=ImportOptions,
    address_example="https://system.example.com/mcp",
    probe=_probe_mcp,
    next_page=IMPORTING,
)
