"""Codes from an authenticator app (RFC 6238), and recovery codes."""

import base64
import secrets
import time
import unicodedata

from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from audit.chain import record
from common.translation.messages import Message
from permissions.models import Role, SecondFactor, SignInPolicy, User
from permissions.rights import rights_of

STEP_SECONDS = 30
RECOVERY_CODES = 10
WRONG_CODE = Message("That code is wrong, or has been used.")


def is_enrolled(user: User) -> bool:
    return SecondFactor.objects.filter(user=user).exists()


def is_required(user: User) -> bool:
    by_role = Role.objects.filter(pk__in=rights_of(user).role_ids, requires_second_factor=True)
    return by_role.exists() or (user.is_staff and SignInPolicy.objects.get().second_factor_for_administrators)


def new_key() -> str:
    return base64.b32encode(secrets.token_bytes(20)).decode()


def totp(key: str) -> TOTP:
    return TOTP(base64.b32decode(key), 6, SHA1(), STEP_SECONDS)


def _plain(code: str) -> str:
    """A Chinese keyboard may type full-width digits."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code))).lower()


def _digests(code: str) -> list[str]:
    """The digest under the current signing key, then under each earlier key."""
    return [
        salted_hmac("recovery-code", _plain(code), key, algorithm="sha256").hexdigest() for key in settings.SIGNING_KEYS
    ]


def _step_of(key: str, code: str) -> int:
    """0 for a wrong code. The phone's clock may be one step off."""
    now, codes = int(time.time()) // STEP_SECONDS, totp(key)
    steps = (now + 1, now, now - 1)
    return next((step for step in steps if constant_time_compare(codes.generate(step * STEP_SECONDS), _plain(code))), 0)


@transaction.atomic
def enrol(key: str, code: str, *, acting_user: User) -> list[str]:
    """Returns the recovery codes. Only their digests are stored."""
    if not (step := _step_of(key, code)):
        raise ValidationError(WRONG_CODE)
    codes = [secrets.token_bytes(8).hex("-", 2) for _ in range(RECOVERY_CODES)]
    values = {"token": key, "last_step": step, "recovery_digests": [_digests(one)[0] for one in codes]}
    if not SecondFactor.objects.get_or_create(user=acting_user, defaults=values)[1]:
        raise ValidationError("An authenticator app is already set up.")
    record("second-factor.enrol", f"user:{acting_user.pk}", {}, actor=acting_user)
    return codes


@transaction.atomic
def use_code(code: str, *, acting_user: User) -> None:
    factor = SecondFactor.objects.select_for_update().filter(user=acting_user).first()
    if factor and (step := _step_of(factor.token, code)) > factor.last_step:
        factor.last_step = step
    elif factor and (used := {*_digests(code)} & {*factor.recovery_digests}):
        factor.recovery_digests.remove(used.pop())
        left = {"left": len(factor.recovery_digests)}
        record("second-factor.recover", f"user:{acting_user.pk}", left, actor=acting_user)
    else:
        raise ValidationError(WRONG_CODE)
    factor.save()


@transaction.atomic
def remove(user: User, *, acting_user: User) -> None:
    if SecondFactor.objects.filter(user=user).delete()[0]:
        record("second-factor.remove", f"user:{user.pk}", {"user": user.username}, actor=acting_user)
