from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from permissions.models import ApiToken, User
from permissions.sign_in.accounts import TOKEN_DAYS, issue_token


class Command(BaseCommand):
    help = "Prints a new API token as its last line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--approve", action="store_true", help="let it decide cards (the default for demo users)")
        parser.add_argument("--days", type=int, default=TOKEN_DAYS, help="how long it lasts (default: %(default)s)")
        parser.add_argument("--scope", action="append", choices=ApiToken.Scope.values, help="keep it to these scopes")

    def handle(self, *, username: str, approve: bool, days: int, scope: list[str] | None, **_: Any) -> None:
        user = User.objects.filter(username=username, is_active=True).first()
        if user is None:
            raise CommandError(f"There is no active user named {username!r}.")
        if not 1 <= days <= 3650:
            raise CommandError("--days must be between 1 and 3650.")
        can_approve = approve or (user.is_demo and not scope)
        try:
            scopes = scope or ApiToken.API_SCOPES
            secret = issue_token(user, can_approve=can_approve, scopes=scopes, days=days, acting_user=None)
        except ValidationError as error:
            raise CommandError(error.message) from None
        verb = "can" if can_approve else "cannot"
        self.stderr.write(f"This token acts as {username} for {days} days and {verb} approve cards.", style_func=str)
        self.stdout.write(secret)
