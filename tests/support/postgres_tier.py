"""The PostgreSQL tier's server. It is apart from the stack's, so that nothing is ever committed to it."""

import shutil
import socket
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections
from django.test import override_settings

from demo.loading import automation, business, documents, groups, people, warehouse
from demo.loading.connections import set_address
from tests.support import migrated
from tests.support.tiers import absent_systems
from tools.plugin import SignIn
from workmate.home import Home
from workmate.operations.upgrading import upgrade


@contextmanager
def using(home):
    """Points this process at another home's database and files."""
    usual = connection.settings_dict["HOST"]
    connections.close_all()
    connection.settings_dict["HOST"] = str(home.sockets / "postgres")
    try:
        with override_settings(HOME=home, MEDIA_ROOT=home.folder("files")):
            yield
    finally:
        connections.close_all()
        connection.settings_dict["HOST"] = usual


@contextmanager
def seeded_home(path, blocker):
    home = Home(migrated.copy_into(path))
    shutil.copytree(settings.HOME.folder("secrets"), path / "secrets", ignore=shutil.ignore_patterns("first-password"))
    with socket.socket() as nobody_listens, migrated.running_postgres(home):
        nobody_listens.bind(("127.0.0.1", 0))
        absent_systems.add(nobody_listens.getsockname())
        with blocker.unblock(), using(home):
            upgrade(with_first_admin=False)
            _load_company(nobody_listens.getsockname()[1])
        yield home


def _load_company(port):
    """What `load_demo` stores, short of what takes other servers: no system answers, and no document is indexed."""
    people.load()
    documents.load()
    business.connect(f"http://127.0.0.1:{port}")
    groups.connect(f"http://127.0.0.1:{port}")
    for name, scheme in (("calendar", "http"), ("mail", "imap")):
        set_address(name, name, f"{scheme}://127.0.0.1:{port}", sign_in=SignIn.PASSWORD, per_person=True)
    set_address(warehouse.NAME, "database", f"sqlite://{settings.HOME.folder('databases')}/absent", sign_in=SignIn.NONE)
    call_command("sql_layer", "load", warehouse.NAME, warehouse.HERE / "warehouse.yaml")
    automation.load()
