from collections.abc import Iterable, Mapping
from typing import Any

from permissions.models import Department, User
from tools.catalogue.checks import problems_of
from tools.gateway import envelopes, stages
from tools.gateway.envelopes import Envelope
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
        passage = self._admitted(tool, arguments)
        try:
            previewing = [stages.preview] * (tool.effect == "write")
            for stage in (stages.normalise, stages.validate, *previewing, stages.execute):
                stage(passage)
        except Exception as error:
            if (explained := envelopes.explain(error)).code == "tool_error":
                raise
            return envelopes.failure(explained, Cutter(passage.context).start_of)
        stages.filter_rows_and_fields(passage)
        envelope = passage.envelope
        whole = Recalled(tool.name, envelope["data"] or {}, envelope["truncated"], frozenset(passage.personal))
        self.results[passage.call.reference] = whole
        stages.trim(passage)
        if files := passage.result.files:
            envelope["files"] = [{"reference": self.attach(one.name, one.content), "name": one.name} for one in files]
        return envelope

    def preview(self, tool: Tool, /, **arguments: Any) -> dict[str, Any]:
        """What the card would say."""
        passage = self._admitted(tool, arguments)
        for stage in (stages.normalise, stages.validate, stages.preview):
            stage(passage)
        return passage.preview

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
        self.files[reference := new_file_reference()] = File(name, content)
        return reference

    def result(self, reference: str) -> Recalled | None:
        return self.results.get(reference)

    def file(self, reference: str) -> File | None:
        return self.files.get(reference)

    def _admitted(self, tool: Tool, arguments: dict[str, Any]) -> stages.GatewayCall:
        if problems := [problem for _, problem in problems_of(tool)]:
            raise AssertionError(f"The tool {tool.name} {' It '.join(problems)}")
        passage = stages.GatewayCall(Call(tool=tool.name), arguments)
        passage.tool, passage.context = tool, self.context(tool, str(passage.call.pk))
        return passage
