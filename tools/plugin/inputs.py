"""What a tool takes."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar
from zoneinfo import available_timezones

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, GetJsonSchemaHandler

from common.translation.messages import Message

ALIASES = "x-aliases"
KIND = "x-kind"
DateT = TypeVar("DateT", date, datetime)


class Arguments(BaseModel):
    """Base class of a tool's input."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)
    given_schema: ClassVar[dict[str, Any] | None] = None


def arguments_from_schema(schema: dict[str, Any]) -> type[Arguments]:
    """For a tool that is described by a JSON schema with no references. Its values are in `model_extra`."""

    class Described(Arguments):
        model_config = ConfigDict(extra="allow", str_strip_whitespace=False)
        given_schema = {"type": "object", "properties": {}, "additionalProperties": False} | schema

    return Described


class Aliases:
    """Other names for a choice, as in `Annotated[Literal["east"], Aliases(east=["华东", "华东大区"])]`."""

    def __init__(self, **names: Iterable[str]) -> None:
        self.names = {choice: list(others) for choice, others in names.items()}

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(core) | {ALIASES: self.names}


zone_names = cache(available_timezones)


def _known_zone(name: str) -> str:
    if name not in zone_names():
        raise ValueError(Message("use a time zone name such as Asia/Shanghai or America/New_York"))
    return name


def _plausible(value: DateT) -> DateT:
    if not 1970 <= value.year <= 2100:
        raise ValueError(Message("give a year from 1970 to 2100"))
    return value


Day = Annotated[date, AfterValidator(_plausible)]
Moment = Annotated[AwareDatetime, AfterValidator(_plausible)]
# Where a tool has such an argument, times without a zone are in that one.
TimeZone = Annotated[
    str,
    Field(max_length=60, examples=["Europe/London"], json_schema_extra={KIND: "time-zone"}),
    AfterValidator(_known_zone),
]
ResultReference = Annotated[
    str, Field(pattern=r"^r-[0-9a-f]{10}$", examples=["r-0000000000"], json_schema_extra={KIND: "result"})
]
FileReference = Annotated[
    str, Field(pattern=r"^f-[0-9a-f]{10}$", examples=["f-0000000000"], json_schema_extra={KIND: "file"})
]
WebAddress = Annotated[
    str,
    Field(
        pattern=r"^https?://\S+$", max_length=2000, examples=["https://example.com/"], json_schema_extra={KIND: "url"}
    ),
]
