import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from insights.retention.erasure import CONSEQUENCES, CannotErase, erase_person
from insights.retention.personal_data import inventory
from permissions.models import User


class Command(BaseCommand):
    help = "Erases one person's content and disables their account. It first says what will go, and asks."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **_: Any) -> None:
        if not (person := User.objects.filter(username=username).first()):
            raise CommandError(f"There is no user {username}.")
        self.stdout.write(f"This erases the content of {person.get_full_name()}:\n\n")
        for kind, count in inventory(person).items():
            self.stdout.write(f"{count:>9,}  {kind}")
        self.stdout.write(f"\n{CONSEQUENCES}\nType {username} to go on: ", ending="")
        self.stdout.flush()
        if sys.stdin.readline().strip() != username:
            raise CommandError("Nothing was erased.")
        try:
            erase_person(person, acting_user=None)
        except CannotErase as error:
            raise CommandError(error) from None
        self.stdout.write(f"The content of {username} is erased.")
