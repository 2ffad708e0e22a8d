"""Checks that run before a process starts. Each one yields the problems that it finds."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from agents.llm.endpoints import configured_endpoint
from audit.verifying import is_sealed_with_our_keys
from insights import installation
from permissions.models import User
from privacy.redaction import redact_text
from workmate.operations import binding, disk_space, keys

SHORTEST_KEY, SHORTEST_PASSWORD, FEWEST_DIFFERENT = 32, 16, 10
WRONG_KEYS = "The keys in {}/secrets are not those of this database. Copy them from the home that made it."


def refuse_if_any(problems: Iterable[str]) -> None:
    if problem := next(iter(problems), None):
        raise CommandError(problem)


def _is_weak(secret: str, shortest: int) -> bool:
    return len(secret) < shortest or len(set(secret)) < min(FEWEST_DIFFERENT, shortest // 3)


def settings_problems() -> Iterator[str]:
    try:
        configured_endpoint()
    except ImproperlyConfigured as error:
        yield str(error)
    if settings.DEBUG and (settings.PRODUCTION or settings.PUBLIC_URL):
        yield "WORKMATE_DEBUG shows data on error pages, so it is refused in production and with WORKMATE_URL."
    if not settings.PRODUCTION:
        return
    for name, setting in keys.SETTINGS.items():
        if _is_weak(getattr(settings, setting)[0], SHORTEST_KEY):
            yield f"The key in secrets/{name} is too weak for production. Run `workmate rotate_keys`."
    passwords = {
        "The password in DATABASE_URL": settings.DATABASES["default"].get("PASSWORD"),
        "The password in REDIS_URL": urlsplit(settings.REDIS_URL).password,
        "WORKMATE_METRICS_TOKEN": settings.METRICS_TOKEN,
    }
    for name, password in passwords.items():
        if password and _is_weak(password, SHORTEST_PASSWORD):
            yield f"{name} is too weak for production. Use at least {SHORTEST_PASSWORD} random characters."


def is_empty() -> bool:
    return not connection.introspection.table_names()


def database_problems() -> Iterator[str]:
    """It works on a database that has not been migrated yet."""
    if "audit_event" not in connection.introspection.table_names():
        return
    loader = MigrationExecutor(connection).loader
    applied = (one for one in loader.applied_migrations if one[0] in loader.migrated_apps)
    squashed = (one for migration in loader.replacements.values() for one in migration.replaces)
    if unknown := sorted(set(applied) - {*loader.disk_migrations, *squashed}):
        yield f"A newer WorkMate has upgraded this database ({unknown[0][1]}). Run that one, or restore a backup."
    if not is_sealed_with_our_keys():
        yield WRONG_KEYS.format(settings.HOME.path)
    if settings.PRODUCTION and User.objects.filter(is_demo=True).exists():
        yield "This database holds the demo company, which never runs in production."


def storage_problems() -> Iterator[str]:
    try:
        disk_space.write_a_file()  # Some stores also make their bucket only with its first file.
    except Exception as error:
        yield f"Files cannot be stored: {redact_text(getattr(error, 'strerror', None) or str(error))}"


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def startup_problems() -> Iterator[str]:
    yield from database_problems()
    yield from binding.mismatch()
    if not is_up_to_date():
        yield "The database is not ready for this version. Run `workmate upgrade`."
    elif not installation.is_bound():
        yield from binding.likely_mismatch()
        yield "The stored files are not bound to this database. Run `workmate upgrade`."
    elif not keys.can_read_credentials():
        yield WRONG_KEYS.format(settings.HOME.path)
