import difflib
import hashlib
import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, Literal

import pydantic
import yaml
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from audit.chain import record
from insights.management.evaluations import gate
from workmate.configuration import transfer


class Stamp(pydantic.BaseModel):
    results: str
    digest: str


class File(pydantic.BaseModel, extra="forbid"):
    format: Literal[1]
    environment: str = ""
    gate: Stamp | None = None
    configuration: dict[str, list[dict[str, Any]]]

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.configuration, sort_keys=True, default=str).encode()).hexdigest()


def _as_yaml(data: Any) -> str:
    return yaml.safe_dump(json.loads(json.dumps(data)), allow_unicode=True, sort_keys=False, width=120)


class Command(BaseCommand):
    help = "Moves roles, tools, the glossary, playbooks and the like between environments, as a file to review."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["export", "diff", "apply"])
        parser.add_argument("file", type=Path)
        parser.add_argument("--ungated", action="store_true", help="do without staging's evaluations")
        gate.add_arguments(parser)

    def handle(self, *, action: str, file: Path, ungated: bool, at_least: float, **_: Any) -> None:
        try:
            if action == "export":
                file.write_text(_as_yaml(self._exported(ungated, at_least).model_dump(exclude_none=True)), "utf-8")
            else:
                self._apply(File.model_validate(yaml.safe_load(file.read_bytes())), ungated, is_trial=action == "diff")
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            raise CommandError(
                f"{file} is not a configuration file: {'.'.join(map(str, first['loc']))} {first['msg']}"
            ) from None
        except (OSError, yaml.YAMLError, ValidationError) as error:
            raise CommandError(" ".join(getattr(error, "messages", [str(error)]))) from None

    def _exported(self, ungated: bool, at_least: float) -> File:
        made = File(format=1, environment=settings.ENVIRONMENT, configuration=transfer.current())
        if settings.ENVIRONMENT == "staging" and not ungated:
            made.gate = Stamp(results=gate.run(self.stdout, at_least=at_least), digest=made.digest)
        record("config.export", "home:configuration", {"digest": made.digest}, actor=None)
        return made

    @transaction.atomic
    def _apply(self, given: File, ungated: bool, *, is_trial: bool) -> None:
        is_gated = bool(given.gate and given.gate.digest == given.digest)
        if settings.PRODUCTION and not (is_gated or ungated or is_trial):
            raise CommandError(
                "This file has not passed staging's gate, or was changed since. Export it there, or add --ungated."
            )
        before = _as_yaml(transfer.current()).splitlines()
        transfer.apply(given.configuration)
        changes = list(
            difflib.unified_diff(before, _as_yaml(transfer.current()).splitlines(), "here", "after", lineterm="")
        )
        self.stdout.write("\n".join(changes) or "Nothing changes.")
        record(
            "config.apply",
            "home:configuration",
            {"digest": given.digest, "gated": is_gated, "changes": changes},
            actor=None,
        )
        transaction.set_rollback(is_trial)
