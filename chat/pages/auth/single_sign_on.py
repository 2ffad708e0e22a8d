"""Single sign-on: the redirect to an identity provider, and its callback."""

import logging
import secrets
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from audit.chain import record
from chat.addresses import public_address
from chat.pages.auth.sessions import PENDING_SIGN_IN_LASTS, origin_of, sign_in_or_ask_for_code
from permissions.models import Provider
from permissions.sign_in import identities, oidc, throttle
from privacy.redaction import Verbatim

logger = logging.getLogger(__name__)
NOT_COMPLETED = _("The sign-in was not completed. Try again, or tell an administrator.")


@require_safe
def start(request: HttpRequest, pk: int) -> HttpResponse:
    provider = get_object_or_404(Provider, Provider.usable(), pk=pk)
    proof = {name: secrets.token_urlsafe(48) for name in ("state", "nonce", "verifier")}
    try:
        address = oidc.sign_in_address(provider, return_to=public_address(request, "sign-in-returned"), **proof)
    except oidc.Failed as error:
        logger.warning("Single sign-on with %s cannot start. %s", provider, error)
        return _back_to_sign_in(request, NOT_COMPLETED)
    wanted = request.GET.get("next", "")
    is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    request.session["oidc"] = proof | {"provider": pk, "destination": wanted if is_local else reverse("chat")}
    if not request.user.is_authenticated:
        request.session.set_expiry(PENDING_SIGN_IN_LASTS)
    return redirect(address)


@require_safe
def callback(request: HttpRequest) -> HttpResponse:
    started: dict[str, Any] = request.session.pop("oidc", {})
    if not (started and constant_time_compare(request.GET.get("state", ""), started["state"])):
        return _back_to_sign_in(request, NOT_COMPLETED)
    provider = get_object_or_404(Provider, Provider.usable(), pk=started["provider"])
    try:
        with throttle.attempt(**origin_of(request)):
            # RFC 9207: a code from one provider must not be sent to another.
            if "code" not in request.GET or request.GET.get("iss", provider.issuer) != provider.issuer:
                raise oidc.Failed(f"No code came from the provider: {request.GET.get('error', '')[:100]}")
            claims = oidc.verified_claims(
                provider,
                code=request.GET["code"],
                return_to=public_address(request, "sign-in-returned"),
                nonce=started["nonce"],
                verifier=started["verifier"],
            )
            user = identities.account_for(provider, claims)
    except throttle.TooManyAttempts as error:
        return _back_to_sign_in(request, error.messages[0])
    except oidc.Failed as error:
        return _refuse(request, provider, NOT_COMPLETED, {"cause": str(error)})
    except identities.Refused as error:
        who = {"subject": Verbatim(claims["sub"]), "username": claims.get(provider.username_claim)}
        return _refuse(request, provider, identities.NO_ACCOUNT, {"cause": str(error)} | who)
    return sign_in_or_ask_for_code(request, user, way=provider.name, destination=started["destination"])


def _refuse(request: HttpRequest, provider: Provider, message: object, details: dict[str, Any]) -> HttpResponse:
    record("sign-in.fail", f"provider:{provider.pk}", details | origin_of(request), actor=None)
    return _back_to_sign_in(request, message)


def _back_to_sign_in(request: HttpRequest, message: object) -> HttpResponse:
    messages.error(request, str(message))
    return redirect("sign-in")
