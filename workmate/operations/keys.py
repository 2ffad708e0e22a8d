"""Replacing a home's keys, and seeing that they are those of its database."""

import secrets
from collections.abc import Iterator
from typing import Any

from cryptography.fernet import InvalidToken
from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet

from audit.chain import record
from permissions.network.credentials import decrypt, encrypt

SETTINGS = {"django": "SIGNING_KEYS", "audit": "AUDIT_KEYS", "credentials": "CREDENTIALS_KEYS"}


def _encrypted() -> Iterator[tuple[QuerySet[Any], str]]:
    for model in apps.get_models():
        for name in (field.name for field in model._meta.fields if field.name.startswith("encrypted_")):
            yield model._base_manager.exclude(**{name: ""}), name


def can_read_credentials() -> bool:
    try:
        return all(decrypt(stored) for rows, name in _encrypted() for stored in rows.values_list(name, flat=True)[:1])
    except InvalidToken:
        return False


def use(name: str, keys: list[str]) -> None:
    settings.HOME.set_keys(name, keys)
    setattr(settings, SETTINGS[name], keys)
    settings.SECRET_KEY = settings.SIGNING_KEYS[0]


def rotate() -> int:
    """Returns how many credentials were encrypted again. If it is interrupted, everything stays readable."""
    for name in SETTINGS:
        use(name, [secrets.token_urlsafe(32), *settings.HOME.keys(name)])
    count = 0
    with transaction.atomic():
        for rows, name in _encrypted():
            for pk, stored in list(rows.values_list("pk", name)):
                count += rows.filter(pk=pk).update(**{name: encrypt(decrypt(stored))})
        Session.objects.all().delete()
        record("keys.rotate", "home:keys", {"credentials": count}, actor=None)
    use("credentials", settings.CREDENTIALS_KEYS[:1])
    return count
