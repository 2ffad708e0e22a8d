import os
import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from filelock import FileLock, Timeout

from agents.llm.choice import configured_endpoint, endpoints_for
from permissions.models import User
from permissions.rights import Rights
from tools.models import Connection
from workmate.launcher.startup import claim_port, is_loopback, start_everything
from workmate.launcher.supervisor import Supervisor

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Stop(BaseException):
    pass


def _raise_stop(*_: Any) -> None:
    _ignore_stop_signals()
    raise Stop


def _ignore_stop_signals() -> None:
    """A second Ctrl-C must not cut the shutdown short and leave children behind."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


class Command(BaseCommand):
    help = "Runs everything in the foreground until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load a fictional company, on loopback only")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on; see WORKMATE_URL")

    def handle(self, *, demo: bool, host: str, port: int, **_: Any) -> None:
        home = settings.HOME
        os.umask(0o077)
        try:
            configured_endpoint()
        except ImproperlyConfigured as error:
            raise CommandError(error) from None
        try:
            lock = FileLock(home.path / "up.lock").acquire(blocking=False)
        except Timeout:
            raise CommandError(f"WorkMate is already running on {home.path}. Set WORKMATE_HOME for a second.") from None

        with lock:
            supervisor = Supervisor(home.folder("logs"), home.path / "processes.json")
            supervisor.stop_leftovers()
            port = claim_port(host, port)
            if demo and (settings.PRODUCTION or settings.PUBLIC_URL or not is_loopback(host)):
                raise CommandError("--demo runs on loopback only, without WORKMATE_URL, and never in production.")
            for number in STOP_SIGNALS:
                if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup is honoured.
                    signal.signal(number, _raise_stop)
            try:
                start_everything(supervisor, host=host, port=port, demo=demo)
                self._welcome(settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}")
                supervisor.keep_running()
            except Stop:
                pass
            finally:
                _ignore_stop_signals()
                supervisor.stop()
        self.stdout.write("WorkMate has stopped. Your data is kept.")

    def _welcome(self, address: str) -> None:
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
        lines += [f"  Model:      {model}", f"  Home:       {settings.HOME.path}", "\nPress Ctrl-C to stop."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
