from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import pydantic
import yaml
from django.apps import apps
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from tools.builtin.sql import stored
from tools.builtin.sql.forms import in_words
from tools.builtin.sql.layer import Layer
from tools.builtin.sql.layer_problems import problems_of
from tools.builtin.sql.models import Database
from tools.plugin.admin import record


class Command(BaseCommand):
    help = "Writes a database's semantic layer to a YAML file, or replaces it from one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["dump", "load"])
        parser.add_argument("connection", help="The name of a database connection.")
        parser.add_argument("file", type=Path)

    def handle(self, *, action: str, connection: str, file: Path, **_: Any) -> None:
        connections = {one.name: one for one in apps.get_model("tools.Connection").objects.filter(system="database")}
        if connection not in connections:
            raise CommandError(f"The database connections are: {', '.join(connections) or 'none'}.")
        try:
            if action == "dump":
                described = stored.layer_of(connection, whole=True).model_dump(exclude_defaults=True)
                file.write_text(yaml.safe_dump(described, allow_unicode=True, sort_keys=False), encoding="utf-8")
            else:
                _load(connections[connection], Layer.model_validate(yaml.safe_load(file.read_bytes())))
        except (OSError, yaml.YAMLError) as error:
            raise CommandError(str(error)) from None
        except pydantic.ValidationError as error:
            raise CommandError("\n".join(in_words(error))) from None


@transaction.atomic
def _load(connection: Any, layer: Layer) -> None:
    if problems := [f"{name}: {one}" for name in layer.tables for one in problems_of(layer, name, connection.address)]:
        raise CommandError("\n".join(problems))
    stored.replace(Database.objects.get_or_create(connection=connection)[0], layer)
    after = layer.model_dump(mode="json", exclude_defaults=True)
    record("layer.load", f"connection:{connection.pk}", {"name": connection.name, "after": after}, actor=None)
