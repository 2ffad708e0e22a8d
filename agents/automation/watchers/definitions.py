"""What a watcher looks at, and which rows call for a reminder."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from agents.automation.playbooks.expressions import Condition, as_text, complete_list, first_name, look_up
from agents.runtime.errors import StepFailed
from tools.plugin import Arguments

Row = dict[str, Any]


class Watch(Arguments):
    name: str = Field(max_length=80, description="As it is listed.")
    tool: str = Field(max_length=64, description="The read to repeat. Call it once first, to see its fields.")
    arguments: dict[str, Any] = Field({}, description="The tool's. A date can be a placeholder, such as {{ today-7 }}.")
    only_if: list[Annotated[str, Field(max_length=200)]] = Field(
        min_length=1,
        max_length=10,
        description="Conditions on a row that must all hold, such as rate_percent < 80 or requested_on <= today-3.",
    )
    key: str = Field("", max_length=60, description="The field that tells rows apart. Left out: id, or the first.")
    responsible: str = Field(
        "", max_length=254, description="A colleague, or the field that names one. Left out, you are reminded."
    )
    message: str = Field(max_length=500, description="The reminder. It is sent as written, so put no figures in it.")
    their_arguments: dict[str, Any] | None = Field(
        None, description="How the responsible person finds the row with their own rights, if not the same way."
    )
    action: str = Field("", max_length=64, description="A tool to propose to them.")
    action_arguments: dict[str, Any] = Field({}, description="To fill its form. They may hold fields, as {{ id }}.")

    def rows_in(self, data: Row) -> list[Row]:
        """The result itself if it has the first condition's field, and otherwise the list whose rows have."""
        if (field := first_name(Condition.read(self.only_if[0]).path)) in data:
            return [data]
        lists = {name: rows for name, rows in data.items() if isinstance(rows, list)}
        tables = {name: rows for name, rows in lists.items() if rows and isinstance(rows[0], dict)}
        if name := next((name for name, rows in tables.items() if any(field in row for row in rows)), None):
            return [row for row in complete_list(tables[name], name) if field in row]
        if tables and all(lists.values()):
            fields = ", ".join(dict.fromkeys(name for rows in tables.values() for name in rows[0]))
            raise StepFailed("{path} has no value. The fields there are: {names}.", path=field, names=fields)
        return []

    def holds_for(self, row: Row, days: Mapping[str, str]) -> bool:
        return all(Condition.read(text).holds({**days, **row}) for text in self.only_if)

    def key_of(self, row: Row, data: Row) -> str:
        if row is data:
            return ""
        return as_text(look_up(self.key or ("id" if "id" in row else next(iter(row))), row))
