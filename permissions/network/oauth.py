"""The two requests of OAuth 2, shared by single sign-on and by connections to other systems."""

import base64
import hashlib
from urllib.parse import quote_plus

import httpx2

from permissions.network.client import client_confined_to


def authorization_address(endpoint: str, verifier: str, asked: dict[str, str]) -> str:
    """Asks for a code, with PKCE."""
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=").decode()
    proof = {"response_type": "code", "code_challenge": challenge, "code_challenge_method": "S256"}
    return str(httpx2.URL(endpoint).copy_merge_params(asked | proof))


def ask_for_tokens(endpoint: str, client_id: str, secret: str, grant: str, form: dict[str, str]) -> httpx2.Response:
    client = client_confined_to(endpoint, {"Accept": "application/json"})
    if secret:
        # RFC 6749 obliges every server to take Basic, with both parts form-encoded first.
        client.auth = (quote_plus(client_id), quote_plus(secret))
    return client.post(endpoint, data=form | {"grant_type": grant} | ({} if secret else {"client_id": client_id}))
