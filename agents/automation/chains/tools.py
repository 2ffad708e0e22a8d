"""Each enabled chain is a write tool, so it has a label, a form and a card like any other."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import transaction
from pydantic import BaseModel, TypeAdapter

from agents.automation.chains.deciders import approvers_of
from agents.automation.playbooks import yaml_files
from agents.automation.playbooks.definitions import Input, schema_for, with_defaults
from agents.models import Chain, Request, RequestStep
from agents.models.chains import StepFields
from common.translation.messages import Message
from permissions.directory.people import manager_of
from permissions.models import User
from tools.catalogue.registry import offer_to
from tools.plugin import Arguments, Context, Preview, Result, Tool, ToolError, arguments_from_schema

_REPLACES = {
    "type": "string",
    "pattern": "^RQ-[0-9]{6,9}$",
    "examples": ["RQ-000000"],
    "description": Message("For an edit: your earlier request. The chain then starts again."),
}


class Sent(BaseModel):
    id: str
    waiting_for: str


def fields_of(text: str) -> list[Input]:
    return TypeAdapter(list[Input]).validate_python(yaml_files.load(text))


def enabled_chains() -> list[Tool]:
    columns = ("pk", "version", "name", "title", "use_when", "aliases", "fields")
    return [_tool_of(*row) for row in Chain.objects.filter(enabled=True).values_list(*columns)]


@lru_cache(maxsize=1024)
def _tool_of(pk: int, version: int, name: str, title: str, use_when: str, aliases: str, fields: str) -> Tool:
    sending = _ChainTool(pk, fields_of(fields))
    schema = schema_for(sending.fields)
    schema["properties"]["replaces"] = _REPLACES
    return Tool(
        function=sending.send,
        preview=sending.preview,
        input=arguments_from_schema(schema),
        output=Sent,
        name=Chain(name=name).tool_name,
        title=title,
        does=Message("Sends a request along its approval chain."),
        use_when=use_when,
        cannot="approve it. Each department decides its own step.",
        aliases=tuple(filter(None, re.split(r" *[,，] *", aliases))),
        group="approvals",
        version=version,
        label=f"chains.{name}",
        effect="write",
        idempotent=True,
    )


@dataclass(frozen=True)
class _ChainTool:
    chain_id: int
    fields: list[Input]

    def _details(self, arguments: Arguments) -> dict[str, Any]:
        given = with_defaults(self.fields, arguments.model_extra or {})
        return {one.name: given.get(one.name, "") for one in self.fields}

    def _steps(self, details: dict[str, Any], requester: User) -> list[RequestStep]:
        amount = details.get("amount", 0)
        if isinstance(amount, int | float) and amount < 0:
            raise ToolError.argument("The amount cannot be negative.")
        steps = []
        for rule in Chain.objects.get(pk=self.chain_id).steps.all():
            if rule.above is None or amount > rule.above:
                step = RequestStep(**{one.name: getattr(rule, one.name) for one in StepFields._meta.fields})
                step.manager = None if rule.role_id else manager_of(requester)
                if not any(not step.tool or offer_to(one, step.tool) for one in approvers_of(step, requester)):
                    message = Message("Nobody else can take the step “{step}”.", step=Message(step.name))
                    raise ToolError("refused", message, way_forward="Tell an administrator.")
                steps.append(step)
        if not steps:
            raise ToolError("refused", "No step of this chain applies to it.", way_forward="Tell an administrator.")
        return steps

    def _replaced(self, arguments: Arguments, context: Context) -> Request | None:
        if not (name := (arguments.model_extra or {}).get("replaces")):
            return None
        own = context.user.requests.filter(tool=Chain.objects.get(pk=self.chain_id).tool_name, replaced_by=None)
        if not (earlier := own.exclude(status=Request.Status.DONE).filter(pk=name.removeprefix("RQ-")).first()):
            raise ToolError.argument("{request} is done, was replaced, or is no such request of yours.", request=name)
        return earlier

    def preview(self, arguments: Arguments, context: Context) -> Preview:
        details = self._details(arguments)
        steps, earlier = self._steps(details, context.user), self._replaced(arguments, context)
        affects = [
            Message("“{step}” goes to {approver}.", step=Message(step.name), approver=step.approver) for step in steps
        ]
        if earlier:
            affects.append(Message("It replaces {request}, whose approvals no longer count.", request=earlier))
        return Preview(
            action=Message("Send the request “{chain}”", chain=Message(Chain.objects.get(pk=self.chain_id).title)),
            affects=affects,
            reversible=True,
            undo_note="Withdraw it on the Automation page.",
            amount=details["amount"] if isinstance(details.get("amount"), int | float) else None,
        )

    @transaction.atomic
    def send(self, arguments: Arguments, context: Context) -> Result[Sent]:
        from agents.automation.chains import workflow

        if not (request := Request.objects.filter(call=context.idempotency_key).first()):
            chain, details = Chain.objects.get(pk=self.chain_id), self._details(arguments)
            steps = self._steps(details, context.user)
            if earlier := self._replaced(arguments, context):
                workflow.locked(earlier.pk)
                earlier = self._replaced(arguments, context)  # It may have ended before the lock was had.
            request = context.user.requests.create(
                call=context.idempotency_key, tool=chain.tool_name, title=chain.title, details=details, replaces=earlier
            )
            request.steps.set(steps, bulk=False)
            if earlier and earlier.status == Request.Status.OPEN:
                workflow.end(earlier, Request.Status.REPLACED, context.user)
            workflow.advance(request, context.user)
        return Result(Sent(id=str(request), waiting_for=waiting_for(request)), object=str(request))


def waiting_for(request: Request) -> str:
    return ", ".join(step.name for step in request.steps.all() if step.status in ("open", "accepted"))
