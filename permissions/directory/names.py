"""The names and usernames of everyone with an account, ready to be found in text."""

from functools import lru_cache
from typing import NamedTuple

from django.db import connection

from permissions.models import Department, Role, User
from privacy.log_names import known_names
from privacy.masking import Masks
from privacy.names import Names, key_of
from privacy.titles import Titled

SHORTEST_USERNAME = 4
COMMON_ACCOUNTS = "admin administrator demo director guest intern manager root service staff system test user"


class Directory(NamedTuple):
    names: Names
    titled: Titled


def directory() -> Directory:
    """Built again only when a name has changed, which the database can tell without sending them all."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT md5(string_agg(username || ' ' || name, chr(10) ORDER BY id)) FROM permissions_user")
        [digest] = cursor.fetchone()
    return _built(digest)


@lru_cache(maxsize=2)
def _built(digest: str | None) -> Directory:
    people = dict(User.objects.values_list("username", "name"))
    titled = Titled(people.values())
    # `east` is also a region, `mark` a verb and `10086` an amount. `dokoro` can only be a person.
    in_use = [*Department.objects.values_list("name", "region"), *Role.objects.values_list("name"), [COMMON_ACCOUNTS]]
    words = {word for texts in in_use for text in texts for word in key_of(text).split()}
    handles = [
        username
        for username in people
        if len(username) >= SHORTEST_USERNAME
        and not (username.isdigit() or key_of(username) in titled.parts or words.issuperset(key_of(username).split()))
    ]
    built = known_names.latest = Directory(Names(filter(None, people.values()), handles, with_pinyin=True), titled)
    return built


def start_of(text: str, length: int) -> str:
    """Shortens text without cutting a name or identifier in two, which masking would no longer recognise."""
    return text if len(text) <= length else text[: Masks("", directory()).cut_before(text, length)]
