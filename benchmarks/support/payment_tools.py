"""Three writes to one bank, for the fault run: with an idempotency key, with a way to look, and with neither."""

from typing import Any

from pydantic import BaseModel, Field

from tools.plugin import Arguments, Context, Preview, Result, System, tool

SECONDS = 1.5


class Payment(Arguments):
    id: str = Field(max_length=40, description="Names the payment.")
    amount: int = Field(ge=1, le=1000, description="How much.")


class Paid(BaseModel):
    id: str


def _preview(arguments: Payment, context: Context) -> Preview:
    return Preview(action=f"Pay {arguments.amount}", affects=["The bank."], reversible=False)


def _pay(arguments: Payment, context: Context, key: str = "") -> Result[Paid]:
    context.http.post("pay", json=arguments.model_dump() | {"key": key}, timeout=SECONDS).raise_for_status()
    return Result(Paid(id=arguments.id), object=arguments.id)


def _find(arguments: Payment, context: Context) -> Result[Paid] | None:
    is_paid = context.http.get("paid", params={"id": arguments.id}).raise_for_status().json()
    return Result(Paid(id=arguments.id), object=arguments.id) if is_paid else None


SHARED: dict[str, Any] = {"title": "Pay", "use_when": "testing.", "cannot": "do more.", "group": "bank", "version": 1}
SHARED |= {"label": "bank.pay", "effect": "write", "system": System(name="bank", title="Bank"), "preview": _preview}


@tool(idempotent=True, **SHARED)
def pay_with_key(arguments: Payment, context: Context) -> Result[Paid]:
    """Pays."""
    return _pay(arguments, context, context.idempotency_key)


@tool(reconcile=_find, **SHARED)
def pay_and_look(arguments: Payment, context: Context) -> Result[Paid]:
    """Pays."""
    return _pay(arguments, context)


@tool(**SHARED)
def pay_blindly(arguments: Payment, context: Context) -> Result[Paid]:
    """Pays."""
    return _pay(arguments, context)
