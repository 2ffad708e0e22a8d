"""OpenID Connect's code flow, from the authorization URL to a verified ID token."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx2
from django.core.exceptions import ValidationError
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry

from permissions.models import Provider
from permissions.models.single_sign_on import validate_protected
from permissions.network.client import AnswerTooLarge, client_confined_to
from permissions.network.oauth import ask_for_tokens, authorization_address

ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"]
CLOCK_SKEW_SECONDS = 60


class Failed(Exception):
    """Its text is for the audit trail, not for the browser."""


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (httpx2.HTTPError, httpx2.InvalidURL, AnswerTooLarge, JoseError, ValidationError) as error:
        raise Failed(f"{type(error).__name__}: {error}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise Failed(f"The provider's answer is malformed: {error!r}") from error


def _fetch(address: str) -> Any:
    return client_confined_to(address, {"Accept": "application/json"}).get(address).raise_for_status().json()


@_explained()
def discover(provider: Provider) -> dict[str, str]:
    found: dict[str, str] = _fetch(f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration")
    if found["issuer"] != provider.issuer:
        raise Failed(f"The provider calls itself {found['issuer']}.")
    for name in ("authorization_endpoint", "token_endpoint", "jwks_uri"):
        validate_protected(found[name])
    return found


@_explained()
def sign_in_address(provider: Provider, *, return_to: str, state: str, nonce: str, verifier: str) -> str:
    asked = {"client_id": provider.client_id, "redirect_uri": return_to, "scope": provider.scopes}
    endpoint = discover(provider)["authorization_endpoint"]
    return authorization_address(endpoint, verifier, asked | {"state": state, "nonce": nonce})


@_explained()
def verified_claims(provider: Provider, *, code: str, return_to: str, nonce: str, verifier: str) -> dict[str, Any]:
    endpoints = discover(provider)
    form = {"code": code, "redirect_uri": return_to, "code_verifier": verifier}
    answer = ask_for_tokens(endpoints["token_endpoint"], provider.client_id, provider.token, "authorization_code", form)
    keys = KeySet.import_key_set(_fetch(endpoints["jwks_uri"]))
    registry = JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)  # Providers add headers of their own.
    claims = jwt.decode(answer.raise_for_status().json()["id_token"], keys, registry=registry).claims
    jwt.JWTClaimsRegistry(
        leeway=CLOCK_SKEW_SECONDS,
        iss={"essential": True, "value": provider.issuer},
        aud={"essential": True, "value": provider.client_id},
        azp={"value": provider.client_id},
        nonce={"essential": True, "value": nonce},
        sub={"essential": True},
        exp={"essential": True},
        iat={"essential": True},
    ).validate(claims)
    return claims
