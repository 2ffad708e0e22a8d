"""The API's two tokens: one may do everything, and the other may only read."""

import secrets
from typing import Annotated

from django.conf import settings
from fastapi import APIRouter, Depends, Header, HTTPException, Request

router = APIRouter()
TOKENS = {settings.HOME.secret("demo-systems"): True, settings.HOME.secret("demo-systems-read-only"): False}


def may_write(authorization: Annotated[str, Header()] = "") -> bool:
    for token, writes in TOKENS.items():
        if secrets.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
            return writes
    raise HTTPException(401)


def require_token(request: Request, writes: Annotated[bool, Depends(may_write)]) -> None:
    if request.method != "GET" and not writes:
        raise HTTPException(403)


@router.get("/access")
def access(writes: Annotated[bool, Depends(may_write)]) -> dict[str, bool]:
    """What the token may do."""
    return {"can_read": True, "can_write": writes}
