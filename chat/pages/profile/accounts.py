"""The page on which people connect their own accounts in other systems."""

import secrets
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from chat.addresses import public_address
from common.translation.sentences import translated
from permissions.rights import rights_of
from permissions.sign_in.authentication import user_of
from tools.catalogue.registry import all_tools, systems
from tools.connections import oauth
from tools.connections.links import connect_account, disconnect_account
from tools.connections.permitted import permitted_connections
from tools.connections.trial import try_connection
from tools.models import Account, Connection
from tools.plugin import SignIn, ToolError


class Credentials(forms.Form):
    username = forms.CharField(max_length=300, required=False)
    secret = forms.RegexField(r"^[^\x00-\x1f]+\Z", max_length=8000, strip=False)


def _per_person_connections(request: HttpRequest) -> QuerySet[Connection]:
    rights = rights_of(user_of(request))
    used = {tool.system.name for tool in all_tools().values() if tool.system and tool.label in rights.labels}
    return Connection.objects.filter(pk__in=[one.pk for one in permitted_connections(rights, used)], per_person=True)


@require_safe
@never_cache
@login_required
def accounts(request: HttpRequest) -> HttpResponseBase:
    own = {account.connection_id: account for account in Account.objects.filter(user=user_of(request))}
    listed = [(connection, own.get(connection.pk)) for connection in _per_person_connections(request)]
    return render(request, "chat/settings/accounts.html", {"connections": listed})


@require_POST
@sensitive_post_parameters()
@login_required
def change(request: HttpRequest, pk: int) -> HttpResponseBase:
    connection, user = get_object_or_404(_per_person_connections(request), pk=pk), user_of(request)
    form = Credentials(request.POST)
    if "disconnect" in request.POST:
        disconnect_account(connection, acting_user=user)
    elif connection.sign_in != SignIn.OAUTH and form.is_valid():
        secret = form.cleaned_data["secret"]
        secret = secret.strip() if connection.sign_in == SignIn.TOKEN else secret
        connect_account(connection, username=form.cleaned_data["username"], secret=secret, acting_user=user)
        _test_and_report(request, connection)
    else:
        messages.error(request, _("That is not a usable password or token."))
    return redirect("accounts")


@require_safe
@never_cache
@login_required
def start_oauth(request: HttpRequest, pk: int) -> HttpResponseBase:
    connection = get_object_or_404(_per_person_connections(request), pk=pk, sign_in=SignIn.OAUTH)
    proof = {"state": secrets.token_urlsafe(32), "verifier": secrets.token_urlsafe(48)}
    request.session["oauth"] = proof | {"connection": pk}
    return redirect(oauth.sign_in_address(connection, return_to=public_address(request, "account-returned"), **proof))


@require_safe
@never_cache
@login_required
def oauth_callback(request: HttpRequest) -> HttpResponseBase:
    started: dict[str, Any] = request.session.pop("oauth", {})
    is_ours = started and secrets.compare_digest(request.GET.get("state", "").encode(), started["state"].encode())
    if not (is_ours and (code := request.GET.get("code"))):
        messages.error(request, _("The sign-in was not completed, so nothing was connected."))
        return redirect("accounts")
    connection = get_object_or_404(_per_person_connections(request), pk=started["connection"])
    try:
        oauth.finish_sign_in(
            connection,
            code=code,
            return_to=public_address(request, "account-returned"),
            verifier=started["verifier"],
            acting_user=user_of(request),
        )
        _test_and_report(request, connection)
    except ToolError as error:
        messages.error(request, str(error))
    return redirect("accounts")


def _test_and_report(request: HttpRequest, connection: Connection) -> None:
    for finding in try_connection(connection, systems()[connection.system], acting_user=user_of(request)):
        level = messages.ERROR if finding.is_problem else messages.SUCCESS
        messages.add_message(request, level, f"{connection}: {translated(finding.text)}")
