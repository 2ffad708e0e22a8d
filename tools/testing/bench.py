from collections.abc import Iterable, Mapping
from typing import Any

from permissions.models import Department, User
from tools.catalogue.checks import problems_of
from tools.gateway import envelopes, stages
from tools.gateway.envelopes import Envelope
from tools.gateway.states import AuthorisedCall, CallFailed, ProposedCall
from tools.models import Call
from tools.models.kept import new_file_reference
from tools.plugin import Context, File, Link, Recalled, Rights, RowScope, SignIn, Tool
from tools.plugin.cutting import Cutter

EVERYTHING = RowScope(everything=True)


class Bench:
    """One person, with connections to the addresses given. They see no row or sensitive field unless it is listed."""

    def __init__(
        self,
        address: str | Mapping[str, str] = "",
        *,
        username: str = "",
        secret: str = "",
        options: Mapping[str, Any] | None = None,
        rows: Mapping[str, RowScope] | None = None,
        fields: Iterable[tuple[str, str]] = (),
        user: str = "tester",
        department: str = "Testing",
        time_zone: str = "UTC",
    ) -> None:
        self.addresses = {"test": address} if isinstance(address, str) else address
        self.username, self.secret, self.options = username, secret, options or {}
        self.rights = Rights(rows=dict(rows or {}), fields={one: [("show", EVERYTHING)] for one in fields})
        self.user = User(username=user, email=f"{user}@example.com", time_zone=time_zone)
        self.user.department = Department(name=department)
        self.results: dict[str, Recalled] = {}
        self.files: dict[str, File] = {}

    def run(self, tool: Tool, /, **arguments: Any) -> Envelope:
        """The envelope that the model would get. A write is previewed, and then done as if approved."""
        authorised = self._authorised(tool, arguments)
        try:
            validated = stages.validate(stages.normalise(authorised))
            if tool.effect == "write":
                stages.preview(validated)
            filtered = stages.filter_rows_and_fields(stages.execute(validated))
        except CallFailed as failure:
            if failure.error.code != "tool_error":
                return envelopes.failure(failure.error, Cutter(authorised.context).start_of)
            raise failure.cause from failure.cause.__cause__
        whole = filtered.envelope
        recalled = Recalled(tool.name, whole["data"] or {}, whole["truncated"], frozenset(filtered.personal))
        self.results[filtered.call.reference] = recalled
        envelope = stages.trim(filtered).envelope
        if files := filtered.result.files:
            envelope["files"] = [{"reference": self.attach(one.name, one.content), "name": one.name} for one in files]
        return envelope

    def preview(self, tool: Tool, /, **arguments: Any) -> dict[str, Any]:
        """What the card would say."""
        try:
            return stages.preview(stages.validate(stages.normalise(self._authorised(tool, arguments)))).preview
        except CallFailed as failure:
            raise failure.cause from failure.cause.__cause__

    def context(self, tool: Tool, idempotency_key: str = "test") -> Context:
        """For calling a tool's `function`, `reconcile` or `probe` directly."""
        if not tool.system:
            return Context(self.user, self.rights, idempotency_key, self)
        signed_in: dict[str, Any] = {
            "options": tool.system.options.model_validate(self.options),
            "sign_in": SignIn.PASSWORD if self.username else SignIn.TOKEN,
            "username": self.username,
            "read_secret": lambda: self.secret,
        }
        links = tuple(Link(name=name, address=address, **signed_in) for name, address in self.addresses.items())
        return Context(self.user, self.rights, idempotency_key, self, links)

    def attach(self, name: str, content: bytes) -> str:
        reference = new_file_reference()
        self.files[reference] = File(name, content)
        return reference

    def result(self, reference: str) -> Recalled | None:
        return self.results.get(reference)

    def file(self, reference: str) -> File | None:
        return self.files.get(reference)

    def _authorised(self, tool: Tool, arguments: dict[str, Any]) -> AuthorisedCall:
        if problems := [problem for _, problem in problems_of(tool)]:
            raise AssertionError(f"The tool {tool.name} {' It '.join(problems)}")
        call = Call(tool=tool.name)
        return AuthorisedCall(ProposedCall(call, arguments), tool, self.context(tool, str(call.pk)))
