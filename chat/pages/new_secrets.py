"""Keeps a new secret in the session across a redirect, so that reloading the page does not create another."""

from django.http import HttpRequest

from permissions.network.credentials import decrypt, encrypt


def keep(request: HttpRequest, name: str, secret: str) -> None:
    request.session[f"new {name}"] = encrypt(secret)


def peek(request: HttpRequest, name: str) -> str:
    return decrypt(request.session.get(f"new {name}", ""))


def take(request: HttpRequest, name: str) -> str:
    return decrypt(request.session.pop(f"new {name}", ""))
