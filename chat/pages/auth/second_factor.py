"""The pages that ask for a code, and that set up or remove an authenticator app."""

from typing import Any

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from chat.pages import new_secrets
from chat.pages.auth.sessions import pending_user, start_session, throttled_check
from permissions.models import User
from permissions.network.credentials import decrypt, encrypt
from permissions.sign_in import second_factor
from permissions.sign_in.authentication import user_of

CODES, AFTER_CODES = "recovery codes", "after recovery codes"


@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
def challenge(request: HttpRequest) -> HttpResponse:
    if not (user := pending_user(request)):
        return redirect("sign-in")
    passed, page = _ask(request, user, purpose=_("Sign in"))
    if not passed:
        return render(request, "chat/sign_in/code.html", page)
    pending = request.session.pop("pending")
    start_session(request, user, way=f"{pending['way']} and a code")
    if page:
        return _show_codes(request, page["codes"], then=pending["destination"])
    return redirect(pending["destination"])


@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
@never_cache
@login_required
def manage(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if "saved" in request.POST:
        new_secrets.take(request, CODES)
        return redirect(request.session.pop(AFTER_CODES, "security"))
    if (codes := new_secrets.peek(request, CODES)) and second_factor.is_enrolled(user):
        return render(request, "chat/sign_in/recovery_codes.html", {"codes": codes.split()})
    passed, page = _ask(request, user, purpose=_("Remove the app"))
    if not passed:
        return render(request, "chat/sign_in/code.html", page | {"back": reverse("security")})
    if page:
        return _show_codes(request, page["codes"], then=reverse("security"))
    second_factor.remove(user, acting_user=user)
    messages.success(request, _("The authenticator app is removed."))
    return redirect("second-factor" if second_factor.is_required(user) else "security")


def _show_codes(request: HttpRequest, codes: list[str], *, then: str) -> HttpResponse:
    """They stay on their page until the person says that they have saved them."""
    new_secrets.keep(request, CODES, " ".join(codes))
    request.session[AFTER_CODES] = then
    return redirect("second-factor")


def _ask(request: HttpRequest, user: User, *, purpose: str) -> tuple[bool, dict[str, Any]]:
    """Checks a posted code, or enrols someone who has no app. Returns whether it passed, and the page's context."""
    key = None if second_factor.is_enrolled(user) else _offered_key(request)
    problem = ""
    if request.method == "POST":
        code = request.POST.get("code", "")[:100]
        try:
            with throttled_check(request, "code", user.username):
                if key is None:
                    second_factor.use_code(code, acting_user=user)
                    return True, {}
                codes = second_factor.enrol(key, code, acting_user=user)
        except ValidationError as error:
            problem = error.messages[0]
        else:
            del request.session["offered_key"]
            return True, {"codes": codes}
    return False, {"problem": problem, "purpose": purpose} | (_enrolment(key, user) if key else {})


def _offered_key(request: HttpRequest) -> str:
    return decrypt(request.session.setdefault("offered_key", encrypt(second_factor.new_key())))


def _enrolment(key: str, user: User) -> dict[str, Any]:
    address = second_factor.totp(key).get_provisioning_uri(user.username, "WorkMate")
    picture = segno.make_qr(address).svg_inline(omitsize=True, light="#fff", title="QR code", svgclass="qr")
    return {"key": " ".join(key[start : start + 4] for start in range(0, len(key), 4)), "picture": picture}
