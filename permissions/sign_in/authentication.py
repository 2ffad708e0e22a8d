"""Who is behind a request, and what their token allows."""

from typing import Any, cast

from rest_framework import authentication, exceptions, permissions

from common.translation.messages import Message
from permissions.models import ApiToken, User
from permissions.sign_in.accounts import find_token

# By the first part of the path below /api/v1/. One that is not listed takes a token with every scope.
AREAS = {
    ApiToken.Scope.KNOWLEDGE: {"collections", "documents", "search"},
    ApiToken.Scope.TASKS: {
        *("tasks", "conversations", "confirmations", "calls", "tools"),
        *("files", "results", "preferences", "notices"),
        *("playbooks", "schedules", "standing-approvals", "requests", "request-steps"),
    },
}


def user_of(request: Any) -> User:
    """The signed-in person behind a request that has passed authentication."""
    return cast(User, request.user)


def _in_scope(token: ApiToken, method: str, path: str) -> bool:
    area = path.removeprefix("/api/v1/").partition("/")[0]
    return (
        set(token.scopes) == set(ApiToken.API_SCOPES)
        or (ApiToken.Scope.READ in token.scopes and (method in permissions.SAFE_METHODS or area == "search"))
        or any(scope in token.scopes and area in areas for scope, areas in AREAS.items())
        or (token.can_approve and area in ("confirmations", "request-steps"))
    )


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Any) -> tuple[User, ApiToken] | None:
        # Scopes are checked here, since a view that names its own permission classes drops the default ones.
        found = super().authenticate(request)
        if found and not _in_scope(found[1], request.method, request.path_info):
            raise exceptions.PermissionDenied(Message("This token's scopes do not cover that request."))
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = find_token(key)
        if token is None:
            raise exceptions.AuthenticationFailed(Message("The token is unknown, expired or revoked."))
        return token.user, token


class CanApprove(permissions.IsAuthenticated):
    """Whoever can only propose cannot decide."""

    message = Message("Deciding takes a browser session or a token with the approve scope.")

    def has_permission(self, request: Any, view: Any) -> bool:
        token = request.auth
        return super().has_permission(request, view) and (not isinstance(token, ApiToken) or token.can_approve)
