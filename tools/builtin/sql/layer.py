"""A semantic layer as plain data: what queries are checked against, and what a YAML file holds."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from common.translation.messages import Message

Name = Annotated[str, Field(min_length=1, max_length=200)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, from_attributes=True)


class Column(Part):
    kind: Literal["text", "number", "date", "boolean", "other"] = "text"
    exposed: bool = True
    description: str = ""
    meanings: dict[str, str] = {}
    joins: str = Field("", max_length=401)  # As `table.column`.
    places: Literal["", "region", "department", "owner"] = ""
    sensitive: bool = False
    personal: bool = False


class Metric(Part):
    sql: str
    description: str = ""


class Table(Part):
    exposed: bool = True
    description: str = ""
    domain: str = Field("", max_length=100)
    open_to_all: bool = False
    follows: str = ""  # The column whose `joins` names the parent row.
    columns: dict[Name, Column] = {}
    metrics: dict[Annotated[str, Field(pattern=r"^[^\W\d]\w*$", max_length=50)], Metric] = {}

    @property
    def parent(self) -> tuple[str, str]:
        """The table and column that `follows` leads to."""
        table, _, column = self.columns.get(self.follows, Column()).joins.rpartition(".")
        return table, column

    @model_validator(mode="after")
    def _has_one_rule(self) -> Self:
        rules = bool(self.domain) + self.open_to_all + bool(self.follows)
        if rules > 1 or (self.exposed and not rules):
            raise ValueError(Message("Choose one of these: a data domain, a column to follow, or open to all."))
        if self.follows and not all(self.parent):
            raise ValueError(
                Message("To be followed, {name} must be a column that joins a table.column.", name=self.follows)
            )
        if not self.domain and any(column.places for column in self.columns.values()):
            raise ValueError(
                Message("Give the table a data domain before marking a column as its region, department or owner.")
            )
        if self.open_to_all and any(column.sensitive for column in self.columns.values()):
            raise ValueError(Message("A sensitive column needs a data domain, so its table cannot be open to all."))
        return self


class Layer(Part):
    tables: dict[Name, Table] = {}

    def root_of(self, name: str) -> Table | None:
        """The table whose rule decides who sees this one's rows. None where the line of parents breaks or loops."""
        passed = set()
        while (table := self.tables.get(name)) and table.follows and name not in passed:
            passed.add(name)
            name, key = table.parent
            if name not in self.tables or key not in self.tables[name].columns:
                return None
        return table if table and not table.follows else None
