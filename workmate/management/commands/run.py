import os
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from workmate.launcher import children
from workmate.launcher.startup import is_loopback
from workmate.launcher.supervisor import Child
from workmate.operations import readiness


class Command(BaseCommand):
    help = "Runs one process, as a replica on the shared servers that DATABASE_URL and REDIS_URL name."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", choices=["web", "worker", "indexer", "inference"])
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, role: str, host: str, port: int, **_: Any) -> None:
        readiness.refuse_if_any(readiness.settings_problems())
        readiness.refuse_if_any(readiness.storage_problems())
        readiness.refuse_if_any(readiness.startup_problems())
        if role == "inference" and not (settings.INFERENCE_API_KEY or is_loopback(host)):
            raise CommandError("Set WORKMATE_INFERENCE_API_KEY, so that only WorkMate can use it.")
        if role != "inference" and not settings.INFERENCE_URL:
            raise CommandError("Set WORKMATE_INFERENCE_URL to where `workmate run inference` listens, with /v1.")
        roles: dict[str, Callable[[], Child]] = {
            "web": partial(children.web, host, port),
            "worker": children.agent_worker,
            "indexer": children.index_worker,
            "inference": partial(children.inference, f"{host}:{port}"),
        }
        child = roles[role]()
        os.umask(0o077)
        os.execve(child.command[0], child.command, child.environment)
