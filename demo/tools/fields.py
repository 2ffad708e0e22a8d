"""Arguments and fields that the tools of several systems share."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from tools.plugin import Aliases, Arguments, Mark, Record

PAGE_SIZE = 25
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


class PageArguments(Arguments):
    page: int = Field(1, ge=1, le=1000, description=f"Each page holds {PAGE_SIZE}.")


class DateRange(Arguments):
    from_date: date | None = Field(None, description="The first day to include.")
    to_date: date | None = Field(None, description="The last day to include.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.from_date and self.to_date and self.to_date < self.from_date:
            raise ValueError("to_date is before from_date")
        return self


class RegionalRecord(Record):
    """The marks tell WorkMate whose row it is, so that each person sees only those that their role allows."""

    domain = "sales"

    region: Annotated[str, Mark.REGION]
    owner: Annotated[str, Mark.OWNER]
    department: Annotated[str, Mark.DEPARTMENT]


class _Id(BaseModel):
    id: str


class NumberedRecord(RegionalRecord, _Id):
    """The order of the bases puts `id` first, so that it is the first column of a table."""
