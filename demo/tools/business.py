"""What the tools of the business systems share: choices, paging, and the way that their APIs are called."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal, Self, TypeVar

import httpx2
from pydantic import AfterValidator, BaseModel, Field, model_validator

from tools.plugin import Access, Aliases, Arguments, Context, Mark, Record, Result, System, ToolError
from tools.plugin.pages import page_of

PAGE_SIZE = 25
ModelT = TypeVar("ModelT", bound=BaseModel)
PartT = TypeVar("PartT", bound="Subtotal")
Refusals = Mapping[str, tuple[str, str]]  # For each rule that an API may name: what it says, and the way forward.

Region = Annotated[
    Literal["east", "south", "north", "west"],
    Aliases(
        east=["东区", "东部", "华东", "华东区", "华东大区", "eastern", "east region", "east china"],
        south=["南区", "南部", "华南", "华南区", "华南大区", "southern", "south region", "south china"],
        north=["北区", "北部", "华北", "华北区", "华北大区", "northern", "north region", "north china"],
        west=["西区", "西部", "华西", "西部大区", "华西大区", "western", "west region", "west china"],
    ),
]


def _whole_cents(amount: float) -> float:
    if round(amount, 2) != amount:
        raise ValueError("give at most two decimals")
    return amount


Yuan = Annotated[float, Field(gt=0, le=100_000_000), AfterValidator(_whole_cents)]


def record_id(prefix: str, digits: int = 6) -> Any:
    return Field(pattern=f"^{prefix}-[0-9]{{{digits}}}$", examples=[f"{prefix}-{'0' * digits}"])


class Paged(Arguments):
    page: int = Field(1, ge=1, le=1000, description=f"Each page holds {PAGE_SIZE}.")


class Dated(Arguments):
    from_date: date | None = Field(None, description="The first day to include.")
    to_date: date | None = Field(None, description="The last day to include.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.from_date and self.to_date and self.to_date < self.from_date:
            raise ValueError("to_date is before from_date")
        return self


class Regional(Record):
    domain = "sales"

    region: Annotated[str, Mark.REGION]
    owner: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]


class _Id(BaseModel):
    id: str


class Numbered(Regional, _Id):
    """Its id comes first, as the first column of a table."""


class Subtotal(BaseModel):
    """The part of a group's total that belongs to one place."""

    group: str
    region: str
    owner: str
    department: str


def probe(context: Context) -> Access:
    rights = context.http.get("access").raise_for_status().json()
    return Access(can_read=rights.get("can_read"), can_write=rights.get("can_write"))


def business_system(name: str, title: str) -> System:
    return System(name=name, title=title, probe=probe)


def given(arguments: Arguments, *leaving_out: str) -> dict[str, Any]:
    return arguments.model_dump(mode="json", exclude_none=True, exclude=set(leaving_out))


def refused(rule: str, refusals: Refusals) -> ToolError:
    message, way_forward = refusals[rule]
    return ToolError("refused", message, way_forward=way_forward)


def answer_of(response: httpx2.Response, refusals: Refusals | None = None) -> Any:
    """A refusal is put in the tool's own words, since the system's were not filtered."""
    if refusals and (rule := response.headers.get("Broken-Rule", "")) in refusals:
        raise refused(rule, refusals)
    return response.raise_for_status().json()


def read(context: Context, path: str, domain: str, **query: Any) -> Any:
    """The system is told which rows the person sees, and answers for any other as for a missing one."""
    return answer_of(context.http.get(path, params=query | context.visible_rows(domain)))


def write(
    context: Context, method: str, path: str, domain: str, body: dict[str, Any], refusals: Refusals | None = None
) -> Any:
    key = {"Idempotency-Key": context.idempotency_key}
    response = context.http.request(method, path, params=context.visible_rows(domain), json=body, headers=key)
    return answer_of(response, refusals)


def read_page(
    context: Context, path: str, domain: str, arguments: Paged, output: type[ModelT], **query: Any
) -> Result[ModelT]:
    answer = read(context, path, domain, **{"page_size": PAGE_SIZE} | given(arguments) | query)
    return page_of(output.model_validate(answer), arguments.page, has_more=bool(answer.get("more")))


def is_visible(context: Context, domain: str, row: Regional | Subtotal) -> bool:
    return context.rights.row_scope(domain).allows(region=row.region, department=row.department, owner=row.owner)


def visible_groups(context: Context, domain: str, parts: list[PartT]) -> dict[str, list[PartT]]:
    """The gateway cannot filter a sum, so its parts are checked before they are added."""
    groups = defaultdict(list)
    for part in parts:
        if is_visible(context, domain, part):
            groups[part.group].append(part)
    return groups


def requester_of(context: Context) -> dict[str, str]:
    return {"requester": context.user.username, "department": str(context.user.department or "")}


class Changed(BaseModel):
    """An API's answer to a change. The gateway adds the earlier state from the approved card."""

    after: dict[str, Any]


def after(answer: Any, model: type[ModelT]) -> ModelT:
    return model.model_validate(Changed.model_validate(answer).after)
