"""Someone must always be able to sign in and administer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Q

from common.locks import lock_until_commit
from permissions.models import Provider, User

_LOCK = int.from_bytes(b"admins")


class NoAdministratorLeft(Exception):
    pass


def _someone_can_administer() -> bool:
    has_password = ~Q(password__startswith=UNUSABLE_PASSWORD_PREFIX) & ~Q(password="")
    has_identity = Q(identities__issuer__in=Provider.objects.filter(Provider.usable()).values("issuer"))
    return User.objects.filter(has_password | has_identity, is_active=True, is_staff=True, is_superuser=True).exists()


@contextmanager
def keeping_an_administrator() -> Iterator[Callable[[], None]]:
    """A transaction that rolls back if it leaves no administrator.

    It yields the check, for a caller that must know before the end. These transactions wait for each other, so enter
    this one before taking any other lock.
    """
    with transaction.atomic():
        lock_until_commit(_LOCK)
        had_one = _someone_can_administer()

        def check() -> None:
            if had_one and not _someone_can_administer():
                raise NoAdministratorLeft

        yield check
        check()
