"""Links with which new people choose their first password."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from audit.chain import record
from permissions.models import User


def awaiting_a_password() -> QuerySet[User]:
    """People who have never had any way to sign in, so that an invitation can never take over an account."""
    unused = User.objects.filter(is_active=True, last_login=None, identities=None, tokens=None)
    return unused.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)


@transaction.atomic
def invitations(people: QuerySet[User], *, acting_user: User) -> dict[User, str]:
    """A path for each, good for three days and until it is used."""
    waiting = list(awaiting_a_password().filter(pk__in=people).select_related("department"))
    record("user.invite", f"user:{acting_user.pk}", {"people": [one.pk for one in waiting]}, actor=acting_user)
    return {
        one: reverse(
            "welcome", args=[urlsafe_base64_encode(str(one.pk).encode()), default_token_generator.make_token(one)]
        )
        for one in waiting
    }
