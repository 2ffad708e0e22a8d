"""What reaches outside WorkMate works only in the environment that it was made in.

So a production backup that is restored into staging touches none of production's systems.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models, transaction

from audit.chain import record
from permissions.network.credentials import HoldsToken

_of_a_backup = ContextVar("environment_of_a_backup", default="")


def this_environment() -> str:
    return _of_a_backup.get() or str(settings.ENVIRONMENT)


@contextmanager
def made_for(environment: str) -> Iterator[None]:
    """For upgrading a backup, whose rows belong to the environment that it was taken in."""
    earlier = _of_a_backup.set(environment)
    try:
        yield
    finally:
        _of_a_backup.reset(earlier)


class EnvironmentBound(HoldsToken):
    # The fields that say which system it reaches. While the first one is empty, the row is not used.
    ADDRESS_FIELDS: ClassVar[tuple[str, ...]]

    environment = models.CharField(max_length=20, default=this_environment, editable=False)

    class Meta:
        abstract = True

    @classmethod
    def usable(cls) -> models.Q:
        return models.Q(environment=settings.ENVIRONMENT) & ~models.Q((cls.ADDRESS_FIELDS[0], ""))

    @property
    def is_usable(self) -> bool:
        return bool(self.environment == settings.ENVIRONMENT and getattr(self, self.ADDRESS_FIELDS[0]))

    def delete_personal_credentials(self) -> None:
        """Overridden by a model that stores credentials for each person."""


@transaction.atomic
def adopt(row: EnvironmentBound, *, acting_user: AbstractBaseUser) -> None:
    """Moves a row to this environment, and clears every address and secret that could reach the old one."""
    emptied: dict[str, Any] = dict.fromkeys([*row.ADDRESS_FIELDS, "encrypted_token"], "")
    if options := getattr(row, "options", None):
        emptied["options"] = {name: value for name, value in options.items() if "://" not in str(value)}
    others = type(row)._default_manager.filter(pk=row.pk).exclude(environment=settings.ENVIRONMENT)
    if others.update(environment=settings.ENVIRONMENT, **emptied):
        row.delete_personal_credentials()
        kind = row._meta.model_name
        record(f"{kind}.adopt", f"{kind}:{row.pk}", {"from": row.environment}, actor=acting_user)
