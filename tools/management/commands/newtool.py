import keyword
import re
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.loader import render_to_string


class Command(BaseCommand):
    help = "Writes a working plugin for a system of your own, with a read, a write and their tests."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the system's name, such as billing")
        parser.add_argument("--folder", type=Path, default=Path())

    def handle(self, *, name: str, folder: Path, **_: Any) -> None:
        module = f"{name}_tools"
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name) or find_spec(module):
            raise CommandError("Give an unused name of small letters, digits and underscores, such as billing.")
        files = {folder / f"{module}.py": "tools", folder / f"test_{module}.py": "tests"}
        if existing := [str(path) for path in files if path.exists()]:
            raise CommandError(f"{existing[0]} already exists.")
        folder.mkdir(parents=True, exist_ok=True)
        for path, template in files.items():
            path.write_text(render_to_string(f"scaffold/{template}.txt", {"name": name}), encoding="utf-8")
        self.stdout.write(
            f"Wrote {' and '.join(map(str, files))}.\n"
            f"Test:  pytest {folder / f'test_{module}.py'}\n"
            f"Use:   PYTHONPATH={folder.resolve()} WORKMATE_TOOL_MODULES={module} workmate up\n"
            f"Then, in admin, add its connection, and give a role its labels and rows of the domain {name}."
        )
