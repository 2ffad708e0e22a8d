"""Limits on guessing passwords and codes. They live in PostgreSQL, so wiping Redis does not lift them."""

import ipaddress
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from common.locks import lock_until_commit
from common.translation.messages import Message
from permissions.models import Attempt

MINUTES = 10
FAILURES = {"name": 10, "code": 5, "address": 100}
_LOCK = 0x574D_5448


class TooManyAttempts(ValidationError):
    def __init__(self) -> None:
        super().__init__(Message("Too many attempts. Try again in {count} minutes.", count=MINUTES))


def key_of(kind: str, value: str) -> str:
    """A keyed hash, because people sometimes type their password as their name."""
    folded = unicodedata.normalize("NFKC", value).casefold()
    return f"{kind}:{salted_hmac('sign-in', folded, algorithm='sha256').hexdigest()[:16]}"


def _network_of(address: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


@contextmanager
def attempt(*, address: str, **subjects: str) -> Iterator[None]:
    """Counts an attempt as failed until the block ends without an exception.

    Counting first stops guesses that are sent together from all passing the limit.
    """
    subjects["address"] = _network_of(address)
    limits = {key_of(kind, value): FAILURES[kind] for kind, value in subjects.items()}
    with transaction.atomic(durable=True):
        lock_until_commit(_LOCK)
        Attempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
        if any(Attempt.objects.filter(key=key).count() >= limit for key, limit in limits.items()):
            raise TooManyAttempts
        counted = Attempt.objects.bulk_create(Attempt(key=key) for key in limits)
    yield
    Attempt.objects.filter(pk__in=[one.pk for one in counted]).delete()
