"""Compares what a connection's tools are declared to do with what its account really can. It changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from common.translation.messages import Message, join
from permissions.models import User
from tools.catalogue.registry import all_tools, switched_off
from tools.connections.links import context_for
from tools.gateway import envelopes
from tools.models import Account, Connection
from tools.plugin import Access, Context, SignIn, System, Tool, ToolError

READS_TRIED = 5


@dataclass(frozen=True)
class Finding:
    text: str
    is_problem: bool = True


def try_connection(connection: Connection, system: System, *, acting_user: User) -> list[Finding]:
    try:
        context = context_for(connection, system, acting_user)
    except Account.DoesNotExist:
        return [Finding("Each person signs in to it. Connect your own account under Connected accounts, then test it.")]
    except ToolError as error:
        return [Finding(str(error))]
    off = switched_off()
    tools = [
        tool
        for name, tool in all_tools().items()
        if tool.system
        and tool.system.name == system.name
        and tool.connection in ("", connection.name)
        and name not in off
    ]
    reads = [tool for tool in tools if tool.effect == "read" and not tool.schema.get("required")][:READS_TRIED]
    try:
        access = system.probe(context) if system.probe else Access() if reads else _answers_at_all(context)
    except Exception as error:
        explained = envelopes.explain(error)
        return [Finding(Message("It does not work. {cause}", cause=explained))]

    findings = [*_refused_reads(reads, context), *_differences(access, tools), *_scopes(connection, acting_user)]
    findings += map(Finding, access.warnings)
    if not findings and (reads or access.can_read or access.can_write):
        unknown = access.can_write is None and any(tool.effect == "write" for tool in tools)
        verdict = (
            Message("Whether it may write shows only at the first write.")
            if unknown
            else Message("Its rights fit its tools.")
        )
        findings.append(Finding(join(" ", [Message("It works."), verdict]), is_problem=False))
    return findings + [Finding(note, is_problem=False) for note in access.notes]


def _answers_at_all(context: Context) -> Access:
    if (answer := context.http.get("")).status_code in (401, 403) or answer.is_server_error:
        answer.raise_for_status()
    return Access(notes=("It answers. It does not say what the account may do.",))


def _refused_reads(reads: list[Tool], context: Context) -> Iterator[Finding]:
    for tool in reads:
        try:
            tool.function(tool.input(), context)
        except Exception as error:
            explained = envelopes.explain(error)
            yield Finding(Message("“{title}” does not work. {cause}", title=Message(tool.title), cause=explained))
            if explained.retryable:
                return


def _differences(access: Access, tools: list[Tool]) -> Iterator[Finding]:
    reads, writes = (join(", ", (one.title for one in tools if one.effect == kind)) for kind in ("read", "write"))
    if reads and access.can_read is False:
        yield Finding(Message("The account cannot read, so these tools will fail: {titles}.", titles=reads))
    if writes and access.can_write is False:
        yield Finding(Message("The account cannot write, so these tools will fail: {titles}.", titles=writes))
    if access.can_write and not writes:
        yield Finding("The account can write, though its tools only read. A read-only account is safer.")


def _scopes(connection: Connection, user: User) -> Iterator[Finding]:
    account = connection.accounts.filter(user=user if connection.per_person else None).first()
    if account and connection.sign_in == SignIn.OAUTH:
        asked, granted = set(connection.scopes.split()), set(account.scopes.replace(",", " ").split())
        if asked - granted:
            yield Finding(
                Message(
                    "These scopes were asked for but not granted: {scopes}.", scopes=", ".join(sorted(asked - granted))
                )
            )
        if granted - asked:
            yield Finding(
                Message(
                    "These scopes were granted without being asked for: {scopes}.",
                    scopes=", ".join(sorted(granted - asked)),
                )
            )
