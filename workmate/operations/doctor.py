"""Tries every part that WorkMate depends on, and says what to do about each fault."""

import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import timezone

from agents.llm.endpoints import all_endpoints
from agents.llm.health_check import problem_with
from agents.models import Task
from audit.models import Event
from knowledge.inference import client as inference
from knowledge.models import Source
from permissions.environments import EnvironmentBound
from privacy.redaction import redact_text
from workmate.operations import disk_space, readiness
from workmate.web import health

MIN_FREE_GIGABYTES = 2
OVERDUE, BACKUP_LASTS = timedelta(minutes=2), timedelta(days=7)
OK, WARNING, FAULT = "ok", "warning", "FAULT"


@dataclass(frozen=True)
class Finding:
    level: str
    part: str
    text: str


Found = Iterator[tuple[str, str]]


def _settings() -> Found:
    yield from ((FAULT, problem) for problem in readiness.settings_problems())
    if settings.PRODUCTION and not settings.PUBLIC_URL.startswith("https:"):
        yield WARNING, "WORKMATE_URL is not an https address, so passwords and sessions travel in the clear."
    if open_keys := [
        one.name for one in settings.HOME.folder("secrets").iterdir() if one.stat().st_mode & stat.S_IROTH
    ]:
        yield WARNING, f"Other users may be able to read secrets/{open_keys[0]}. Set its mode to 600."


def _database() -> Found:
    yield from ((FAULT, problem) for problem in islice(readiness.startup_problems(), 1))  # The others follow from it.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('max_connections')::int, count(*), pg_is_in_recovery() "
            "FROM pg_stat_activity WHERE backend_type = 'client backend'"
        )
        most, used, is_standby = cursor.fetchone()
    if is_standby:
        yield FAULT, "This server is a standby. Add target_session_attrs=read-write to DATABASE_URL."
    if used > 0.8 * most:
        yield WARNING, f"{used} of its {most} connections are in use. Raise max_connections."


def _broker() -> Found:
    if not health.broker_answers():
        yield FAULT, "It does not answer."


def _workers() -> Found:
    for queue in health.silent_queues():
        yield FAULT, f"No worker serves the {queue} queue. Its log says why."
    if overdue := Task.objects.filter(due_at__lt=timezone.now() - OVERDUE).count():
        yield FAULT, f"{overdue} tasks are overdue, so the workers are not keeping up."


def _search() -> Found:
    inference.is_up()
    if failed := Source.objects.filter(status=Source.Status.FAILED).count():
        yield WARNING, f"{failed} sources failed to sync. See Sources in admin."


def _storage() -> Found:
    yield from ((FAULT, problem) for problem in readiness.storage_problems())
    if (free := disk_space.free_bytes()) < MIN_FREE_GIGABYTES * 2**30:
        level = FAULT if free < disk_space.MIN_FREE_BYTES else WARNING
        yield level, f"Only {free / 2**30:.1f} GB is free on the home's disk."


def _models() -> Found:
    if not (endpoints := all_endpoints()):
        yield WARNING, "There is none, so WorkMate is in direct mode."
    yield from ((FAULT, f"{one.name}: {problem}") for one in endpoints if (problem := problem_with(one)))


def _connections() -> Found:
    for kind in apps.get_models():
        if issubclass(kind, EnvironmentBound):
            for one in kind._default_manager.exclude(environment=settings.ENVIRONMENT):
                name = f"The {kind._meta.verbose_name} “{one}”"
                yield WARNING, f"{name} was made for {one.environment}, so it is not used here."


def _backups() -> Found:
    recent = Event.objects.filter(action="backup.take", at__gt=timezone.now() - BACKUP_LASTS)
    if settings.PRODUCTION and not recent.exists():
        yield WARNING, f"`workmate backup` has not run in {BACKUP_LASTS.days} days."


CHECKS: dict[str, Callable[[], Found]] = {
    "Settings": _settings,
    "Database": _database,
    "Redis": _broker,
    "Workers": _workers,
    "Search": _search,
    "Storage": _storage,
    "Models": _models,
    "Connections": _connections,
    "Backups": _backups,
}


def examine() -> Iterator[Finding]:
    if not health.passes(health.database_answers):
        yield from (Finding(level, "Settings", text) for level, text in _settings())
        yield from (Finding(level, "Storage", text) for level, text in _storage())
        stopped = f"WorkMate is not running on {settings.HOME.path}. Start it with `workmate up`."
        yield Finding(FAULT, "Database", stopped if settings.OWN_DATABASE else "DATABASE_URL does not answer.")
        return
    for part, check in CHECKS.items():
        try:
            found = list(check()) or [(OK, "")]
        except Exception as error:
            found = [(FAULT, redact_text(str(error).strip().partition("\n")[0] or type(error).__name__))]
        yield from (Finding(level, part, text) for level, text in found)
