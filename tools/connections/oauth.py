"""OAuth 2: the code grant with PKCE for a person, and the client grant for a shared connection."""

from datetime import timedelta

import httpx2
from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel

from audit.chain import record
from common.translation.messages import Message
from permissions.models import User
from permissions.network.credentials import decrypt, encrypt
from permissions.network.oauth import ask_for_tokens, authorization_address
from tools.models import Account, Connection
from tools.plugin import ToolError

RENEW_AHEAD = timedelta(seconds=60)


class Granted(BaseModel):
    access_token: str
    refresh_token: str | None = None
    expires_in: int | None = None
    scope: str | None = None


def sign_in_address(connection: Connection, *, return_to: str, state: str, verifier: str) -> str:
    asked = {"client_id": connection.username, "redirect_uri": return_to, "state": state} | _scope(connection)
    return authorization_address(connection.authorize_url, verifier, asked)


def finish_sign_in(connection: Connection, *, code: str, return_to: str, verifier: str, acting_user: User) -> None:
    granted = _ask(connection, "authorization_code", code=code, redirect_uri=return_to, code_verifier=verifier)
    with transaction.atomic():
        connection.accounts.filter(user=acting_user).delete()
        _keep(Account(connection=connection, user=acting_user), granted)
        record("account.connect", f"connection:{connection.pk}", {"name": connection.name}, actor=acting_user)


@transaction.atomic
def token_for(connection: Connection, user: User | None) -> str:
    # Locked, because a refresh token may work only once.
    accounts = Account.objects.select_for_update()
    account = accounts.get(connection=connection, user=user) if user else None
    account = account or accounts.get_or_create(connection=connection, user=None)[0]
    if not account.token or (account.expires_at and account.expires_at < timezone.now() + RENEW_AHEAD):
        if user:
            _keep(account, _ask(connection, "refresh_token", refresh_token=decrypt(account.encrypted_refresh_token)))
        else:
            _keep(account, _ask(connection, "client_credentials", **_scope(connection)))
    return account.token


def _scope(connection: Connection) -> dict[str, str]:
    return {"scope": connection.scopes} if connection.scopes else {}


def _ask(connection: Connection, grant: str, **form: str) -> Granted:
    try:
        answer = ask_for_tokens(connection.token_url, connection.username, connection.token, grant, form)
        if answer.status_code not in (400, 401):
            return Granted.model_validate_json(answer.raise_for_status().content)
    except (httpx2.HTTPError, ValueError) as error:
        raise ToolError.upstream(
            "The sign-in service of {connection} failed.", retryable=True, connection=connection
        ) from error
    way = (
        Message("Connect it again under Connected accounts.")
        if connection.per_person
        else Message("Tell an administrator.")
    )
    raise ToolError.permission("{connection} did not accept the sign-in.", way, connection=connection)


def _keep(account: Account, granted: Granted) -> None:
    account.token = granted.access_token
    if granted.refresh_token:
        account.encrypted_refresh_token = encrypt(granted.refresh_token)
    account.expires_at = timezone.now() + timedelta(seconds=granted.expires_in) if granted.expires_in else None
    account.scopes = granted.scope or account.scopes or account.connection.scopes
    account.save()
