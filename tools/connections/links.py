"""A connection with the credentials that apply to one person."""

from functools import partial

from django.conf import settings
from django.db import transaction

from audit.chain import record
from common.translation.messages import Message
from permissions.models import User
from permissions.rights import rights_of
from tools.connections import oauth
from tools.models import Account, Connection
from tools.plugin import Context, Link, Options, SignIn, System, ToolError
from tools.results.store import ResultStore

FOR_ANOTHER_ENVIRONMENT = Message("This connection was made for another environment.")


def link_to(connection: Connection, user: User | None, system: System | None = None) -> Link:
    if connection.environment != settings.ENVIRONMENT:
        raise ToolError.permission(FOR_ANOTHER_ENVIRONMENT, "Tell an administrator.")
    owner = user if connection.per_person else None
    account = connection.accounts.get(user=owner) if connection.per_person else None
    holder = account or connection
    return Link(
        name=connection.name,
        address=connection.address,
        description=connection.description,
        options=(system.options if system else Options).model_validate(connection.options),
        sign_in=connection.sign_in,
        username=holder.username,
        token_header=connection.token_header,
        read_secret=partial(oauth.token_for, connection, owner)
        if connection.sign_in == SignIn.OAUTH
        else lambda: holder.token,
    )


def context_for(connection: Connection, system: System, user: User) -> Context:
    """For admin pages that look at a system. Raises `Account.DoesNotExist` if the person has yet to connect."""
    rights = rights_of(user)
    return Context(user, rights, "", ResultStore(user, rights), (link_to(connection, user, system),))


@transaction.atomic
def connect_account(connection: Connection, *, username: str, secret: str, acting_user: User) -> None:
    account = Account.objects.get_or_create(connection=connection, user=acting_user)[0]
    account.username, account.token = username, secret
    account.save()
    record("account.connect", f"connection:{connection.pk}", {"name": connection.name}, actor=acting_user)


@transaction.atomic
def disconnect_account(connection: Connection, *, acting_user: User) -> None:
    if connection.accounts.filter(user=acting_user).delete()[0]:
        record("account.disconnect", f"connection:{connection.pk}", {"name": connection.name}, actor=acting_user)
