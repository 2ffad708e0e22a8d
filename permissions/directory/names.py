"""Reads the names of everyone with an account, for masking."""

from functools import lru_cache
from itertools import chain

from django.db import connection

from permissions.models import Department, Role, User
from privacy.directory import Directory
from privacy.logs import known_names
from privacy.masking import Masker


def directory() -> Directory:
    """Built again only when a name has changed, which the database can tell without sending them all."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT md5(string_agg(username || ' ' || name, chr(10) ORDER BY id)) FROM permissions_user")
        [digest] = cursor.fetchone()
    return _built(digest)


@lru_cache(maxsize=2)
def _built(digest: str | None) -> Directory:
    people = dict(User.objects.values_list("username", "name"))
    other_names = chain(*Department.objects.values_list("name", "region"), *Role.objects.values_list("name"))
    built = known_names.latest = Directory(people, other_names)
    return built


def start_of(text: str, length: int) -> str:
    """Shortens a text without cutting a name or an identifier in half, since a half would not be masked later."""
    return text if len(text) <= length else text[: Masker("", directory().finders).cut_before(text, length)]
