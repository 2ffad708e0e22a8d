"""Who is behind a request, and whether they may decide cards."""

from typing import Any, cast

from rest_framework import authentication, exceptions, permissions

from permissions.accounts import find_token
from permissions.models import ApiToken, User


def user_of(request: Any) -> User:
    """The signed-in person behind a request that has passed authentication."""
    return cast(User, request.user)


class BearerAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = find_token(key)
        if token is None:
            raise exceptions.AuthenticationFailed("The token is unknown, expired or revoked.")
        return token.user, token


class CanApprove(permissions.IsAuthenticated):
    """Whoever can only propose cannot decide."""

    message = "Deciding takes a browser session or a token with the approve scope."

    def has_permission(self, request: Any, view: Any) -> bool:
        token = request.auth
        return super().has_permission(request, view) and (not isinstance(token, ApiToken) or token.can_approve)
