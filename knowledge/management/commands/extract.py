from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from knowledge.parsers import MAX_BYTES, Unreadable, parse


class Command(BaseCommand):
    help = "Prints the text that would be indexed, as Markdown. Needs no server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            with file.open("rb") as opened:
                parsed = parse(opened.read(MAX_BYTES + 1), file.name)
        except Unreadable as error:
            raise CommandError(f"{file.name}: {error}") from None
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        self.stdout.write(parsed.markdown())
        if parsed.warning:
            self.stderr.write(f"{file.name}: {parsed.warning}")
