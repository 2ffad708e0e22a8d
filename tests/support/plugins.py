"""Tools that the built-in ones are too well-behaved to stand in for. They reach a `Target` over HTTP."""

from typing import Annotated

from pydantic import BaseModel, Field

from tools.plugin import Arguments, Context, Mark, Preview, Record, Result, System, Undo, tool

TARGET = System(name="target", title="Target")
COMMON = {"use_when": "testing.", "cannot": "do more.", "group": "test", "version": 1, "system": TARGET}


class Account(Record):
    domain = "accounts"

    id: str
    region: Annotated[str, Mark.REGION]
    department: Annotated[str, Mark.DEPARTMENT] = ""
    owner: Annotated[str, Mark.OWNER] = ""
    limit: int = 0
    iban: Annotated[str, Mark.SENSITIVE] | None = None


class Accounts(BaseModel):
    accounts: list[Account]


class NoArguments(Arguments):
    pass


class NewLimit(Arguments):
    account: str = Field(max_length=40, description="The account's id.")
    limit: int = Field(ge=-1, le=10**9, description="The new limit.")


@tool(title="List accounts", label="accounts.use", effect="read", **COMMON)
def list_accounts(arguments: NoArguments, context: Context) -> Result[Accounts]:
    """Returns every account, whoever asks."""
    return Result(Accounts(accounts=context.http.get("accounts").raise_for_status().json()))


def _account(arguments, context):
    accounts = list_accounts.function(NoArguments(), context).data.accounts
    return next(account for account in accounts if account.id == arguments.account)


def preview_limit(arguments, context):
    before = _account(arguments, context)
    after = before.model_copy(update={"limit": arguments.limit})
    return Preview(action="Change a limit", affects=["One account."], reversible=True, before=before, after=after)


@tool(title="Set a limit", label="accounts.use", effect="write", preview=preview_limit, **COMMON)
def set_limit(arguments: NewLimit, context: Context) -> Result[Account]:
    """Writes to a system that knows no idempotency keys."""
    undo = Undo("set_limit", {"account": arguments.account, "limit": _account(arguments, context).limit})
    changed = context.http.post("limit", json=arguments.model_dump()).raise_for_status().json()
    return Result(Account(**changed), object=arguments.account, undo=undo)


def find_limit(arguments, context):
    account = _account(arguments, context)
    return Result(account, object=account.id) if account.limit == arguments.limit else None


@tool(title="Set it", label="accounts.use", effect="write", preview=preview_limit, reconcile=find_limit, **COMMON)
def set_limit_with_reconcile(arguments: NewLimit, context: Context) -> Result[Account]:
    """The same, but it can look for a write whose answer was lost."""
    return set_limit.function(arguments, context)
