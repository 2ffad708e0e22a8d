"""How the tools call the company's HTTP API."""

from collections.abc import Mapping
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel

from demo.tools.fields import PAGE_SIZE, PageArguments
from tools.plugin import Access, Arguments, Context, Result, System, ToolError
from tools.plugin.pages import page_of

ModelT = TypeVar("ModelT", bound=BaseModel)
Refusals = Mapping[str, tuple[str, str]]  # For each rule that the API may name: what it says, and the way forward.


def probe(context: Context) -> Access:
    rights = context.http.get("access").raise_for_status().json()
    return Access(can_read=rights.get("can_read"), can_write=rights.get("can_write"))


def system(name: str, title: str) -> System:
    """A kind of connection that an administrator can add. "Test connection" calls its probe."""
    return System(name=name, title=title, probe=probe)


def values_of(arguments: Arguments, *exclude: str) -> dict[str, Any]:
    return arguments.model_dump(mode="json", exclude_none=True, exclude=set(exclude))


def refusal(rule: str, refusals: Refusals) -> ToolError:
    message, way_forward = refusals[rule]
    return ToolError("refused", message, way_forward=way_forward)


def json_of(response: httpx2.Response, refusals: Refusals | None = None) -> Any:
    """A refusal is put in the tool's own words, since the system's were not filtered."""
    if refusals and (rule := response.headers.get("Broken-Rule", "")) in refusals:
        raise refusal(rule, refusals)
    return response.raise_for_status().json()


def read(context: Context, path: str, domain: str, **query: Any) -> Any:
    """The system is told which rows the person sees, and answers for any other as for a missing one."""
    return json_of(context.http.get(path, params=query | context.visible_rows(domain)))


def write(
    context: Context, method: str, path: str, domain: str, body: dict[str, Any], refusals: Refusals | None = None
) -> Any:
    """The key lets WorkMate send the request again if its answer is lost. The system then acts only once."""
    key = {"Idempotency-Key": context.idempotency_key}
    response = context.http.request(method, path, params=context.visible_rows(domain), json=body, headers=key)
    return json_of(response, refusals)


def read_page(
    context: Context, path: str, domain: str, arguments: PageArguments, output: type[ModelT], **query: Any
) -> Result[ModelT]:
    answer = read(context, path, domain, **{"page_size": PAGE_SIZE} | values_of(arguments) | query)
    return page_of(output.model_validate(answer), arguments.page, has_more=bool(answer.get("more")))


def requester_of(context: Context) -> dict[str, str]:
    return {"requester": context.user.username, "department": str(context.user.department or "")}


class Changed(BaseModel):
    """An API's answer to a change. The gateway adds the earlier state from the approved card."""

    after: dict[str, Any]


def changed_record(answer: Any, model: type[ModelT]) -> ModelT:
    return model.model_validate(Changed.model_validate(answer).after)
