"""Carries a new secret over the redirect that follows its making, so that a reload makes no other."""

from django.http import HttpRequest

from permissions.network.credentials import decrypt, encrypt


def keep(request: HttpRequest, name: str, secret: str) -> None:
    request.session[f"new {name}"] = encrypt(secret)


def peek(request: HttpRequest, name: str) -> str:
    return decrypt(request.session.get(f"new {name}", ""))


def take(request: HttpRequest, name: str) -> str:
    return decrypt(request.session.pop(f"new {name}", ""))
