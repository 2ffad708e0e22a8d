"""The logs of the company's online services."""

from typing import Annotated, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, model_validator

from demo.tools import api
from demo.tools.fields import PageArguments
from tools.plugin import Aliases, Context, Record, Result, tool

LOGS = api.system("logs", "Service logs")
Service = Annotated[
    Literal["web", "orders", "payments", "warehouse"],
    Aliases(
        web=["website", "网站", "官网"],
        orders=["order", "订单", "订单服务"],
        payments=["payment", "支付", "支付服务"],
        warehouse=["仓库", "仓储"],
    ),
]
Level = Annotated[
    Literal["info", "warning", "error"],
    Aliases(info=["信息"], warning=["warn", "warnings", "警告"], error=["err", "errors", "错误", "报错"]),
]


class LogQuery(PageArguments):
    service: Service | None = Field(None, description="The service that wrote the lines.")
    level: Level | None = Field(None, description="Only lines of exactly this level.")
    from_time: AwareDatetime | None = Field(None, description="The earliest time.")
    to_time: AwareDatetime | None = Field(None, description="The latest time.")
    query: str | None = Field(None, max_length=200, description="Words that a line must hold.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.from_time and self.to_time and self.to_time < self.from_time:
            raise ValueError("to_time is before from_time")
        return self


class Line(BaseModel):
    at: AwareDatetime
    service: str
    level: str
    message: str


class WorstHour(BaseModel):
    start: AwareDatetime
    service: str
    errors: int


class Logs(Record):
    """One record, so that the counts are withheld along with the lines."""

    domain = "logs"

    counts_by_level: dict[str, int]
    worst_hour: WorstHour | None
    lines: list[Line]


@tool(
    title="Search service logs",
    use_when="someone investigates errors, slowness or an outage in the company's own services.",
    not_for="faults that people reported (search_tickets).",
    cannot="restart or change a service.",
    aliases=("error logs", "why did the service fail", "查日志", "服务报错", "故障排查"),
    group="service desk",
    version=1,
    label="logs.read",
    effect="read",
    system=LOGS,
    if_empty="No log line that you may see matches. Try a longer period or fewer filters.",
)
def search_service_logs(arguments: LogQuery, context: Context) -> Result[Logs]:
    """Lists log lines, newest first. Over all matches, it counts each level and names the hour with most errors."""
    result = api.read_page(context, "logs", Logs.domain, arguments, Logs)
    for line in result.data.lines:
        line.at = line.at.astimezone(context.zone)
    if worst := result.data.worst_hour:
        worst.start = worst.start.astimezone(context.zone)
    return result
