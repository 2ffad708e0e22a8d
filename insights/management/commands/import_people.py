from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from insights.people_import.importing import Plan, apply_plan
from insights.people_import.reading import read_people_file


class Command(BaseCommand):
    help = "Shows what a CSV or XLSX list of people would change and, with --apply, changes it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--apply", action="store_true")

    def handle(self, *, file: Path, apply: bool, **_: Any) -> None:
        try:
            people_file = read_people_file(file.read_bytes(), file.name)
        except (OSError, ValidationError) as error:
            raise CommandError(" ".join(getattr(error, "messages", [str(error)]))) from None
        for note in people_file.notes:
            self.stderr.write(note)
        for row in people_file.left_out:
            self.stderr.write(f"Left out: {row}")
        if problems := (plan := Plan(people_file.entries)).problems:
            raise CommandError("\n".join(f"{one.entry.place}: {one.problem}" for one in problems))
        for one in plan.changes:
            self.stdout.write("\t".join([one.kind, one.person.username, *one.after.values(), *map(str, one.roles)]))
        if apply:
            apply_plan(plan, acting_user=None)
