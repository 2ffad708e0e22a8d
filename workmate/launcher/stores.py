"""Locks a home, and runs its database and Redis."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from workmate.launcher import children
from workmate.launcher.postgres import postgres
from workmate.launcher.servers import installed_servers
from workmate.launcher.supervisor import DidNotStart, Stop, Supervisor
from workmate.web import health


@contextmanager
def locked_home() -> Iterator[Supervisor]:
    """Whatever is started with the supervisor is stopped at the end."""
    home = settings.HOME
    os.umask(0o077)
    with (home.path / "up.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"WorkMate is already running on {home.path}. Stop it, or set WORKMATE_HOME.") from None
        os.set_inheritable(lock.fileno(), True)
        supervisor = Supervisor(home.folder("logs"), home.path / "processes.json")
        supervisor.stop_leftovers()
        try:
            with supervisor.stopping_at_the_end():
                yield supervisor
        except DidNotStart as error:
            raise CommandError(error) from None


def wait(supervisor: Supervisor, check: Callable[[], bool], what: str) -> None:
    supervisor.wait_until(lambda: health.passes(check), what)


def start_stores(supervisor: Supervisor) -> None:
    if settings.OWN_REDIS:
        supervisor.start(children.valkey(installed_servers()))
        wait(supervisor, health.broker_answers, "Valkey")
    elif not health.passes(health.broker_answers):
        raise CommandError("The server at REDIS_URL does not answer.")
    if settings.OWN_DATABASE:
        supervisor.start(postgres(settings.HOME, installed_servers()))
        wait(supervisor, health.database_answers, "PostgreSQL")


@contextmanager
def stores_only() -> Iterator[None]:
    """Runs only the database and Redis, for maintenance during which WorkMate must be stopped."""
    try:
        with locked_home() as supervisor:
            start_stores(supervisor)
            yield
            connection.close()
    except Stop:
        raise KeyboardInterrupt from None


@contextmanager
def stores_running() -> Iterator[None]:
    """Starts the database and Redis for the duration, unless they are running already."""
    with nullcontext() if not settings.OWN_DATABASE or health.passes(health.database_answers) else stores_only():
        yield


def require_no_other_client() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND usename = current_user "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone()[0]:
            raise CommandError("Other processes are using the database. Stop every replica first.")
