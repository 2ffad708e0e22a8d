from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from agents.llm.endpoints import endpoints_for
from permissions.models import User
from permissions.rights import Rights
from tools.models import Connection
from workmate.launcher import ports
from workmate.launcher.startup import is_loopback, start_everything
from workmate.launcher.stores import locked_home
from workmate.launcher.supervisor import Stop
from workmate.operations import disk_space, readiness


class Command(BaseCommand):
    help = "Runs everything in the foreground until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load a fictional company, on loopback only")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; see WORKMATE_URL")

    def handle(self, *, demo: bool, host: str, port: int, **_: Any) -> None:
        readiness.refuse_if_any(readiness.settings_problems())
        if disk_space.free_bytes() < disk_space.MIN_FREE_BYTES:
            raise CommandError(f"The disk of {settings.HOME.path} is full. Make room on it, and start again.")
        with suppress(Stop), locked_home() as supervisor:
            port = ports.reserve(host, port)
            if demo and (settings.ENVIRONMENT != "development" or settings.PUBLIC_URL or not is_loopback(host)):
                raise CommandError(
                    "--demo runs on loopback only, without WORKMATE_URL, and never in production or staging."
                )
            start_everything(supervisor, host=host, port=port, demo=demo)
            supervisor.take_over_this_process(
                self._welcome(settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}")
            )
        self.stdout.write("WorkMate has stopped. Your data is kept.")

    def _welcome(self, address: str) -> str:
        lines = [f"\nWorkMate is ready at {address}\n"]
        password = settings.HOME.secret("first-password", 12)
        if demo_users := User.objects.filter(is_demo=True, is_active=True).order_by("pk"):
            lines += [f"  Sign in as: {', '.join(user.username for user in demo_users)}", f"  Password:   {password}"]
            if group := Connection.objects.filter(name="All staff", base_url__startswith="http://127.0.0.1:").first():
                lines += [f"  Group chat: {group.address.rpartition('/')[0]}/"]
        elif any(admin.check_password(password) for admin in User.objects.filter(username="admin")):
            lines += ["  Sign in as: admin", f"  Password:   {password} (change it in {address}/admin/)"]
        else:
            lines += ["  Sign in with your own account."]
        endpoint = next(iter(endpoints_for(Rights())), None)
        model = endpoint.describe() if endpoint else "none, so WorkMate is in direct mode (see the README)"
        lines += [
            f"  Model:      {model}",
            f"  Home:       {settings.HOME.path} ({settings.ENVIRONMENT})",
            "\nPress Ctrl-C to stop.",
        ]
        return "\n".join(lines)
