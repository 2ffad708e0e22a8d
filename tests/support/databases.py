"""Real database servers on loopback. Each has an owner's connection, and a `reader` account that can only SELECT."""

import getpass
import os
import secrets
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import psycopg
import pymysql

from tests.support import tiers
from tests.support.stack import free_port
from tests.support.waiting import eventually
from workmate.home import Home
from workmate.launcher.postgres import postgres
from workmate.launcher.servers import installed_servers

PASSWORD = secrets.token_hex(8)
MARIADB = shutil.which("mariadbd", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))


@dataclass
class Server:
    kind: str
    address: str
    owner: Any
    account: dict = field(default_factory=lambda: {"username": "reader", "secret": PASSWORD})

    def run(self, sql):
        with closing(self.owner.cursor()) as cursor:
            cursor.execute(sql)
            return list(cursor.fetchall()) if cursor.description else []


def comparable(rows):
    def plain(value):
        if isinstance(value, Decimal | float):
            return round(float(value), 6)
        return str(value) if isinstance(value, date) else value

    return [tuple(map(plain, row.values() if isinstance(row, dict) else row)) for row in rows]


@contextmanager
def _running(command, stop_signal, connect, **options):
    def connected():
        assert process.poll() is None, f"{command[0]} stopped"
        with suppress(psycopg.OperationalError, pymysql.OperationalError):
            return connect()

    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        with closing(eventually(connected)) as connection:
            yield connection
    finally:
        process.send_signal(stop_signal)
        process.wait()


@contextmanager
def postgresql():
    tiers.require("postgres")
    with tempfile.TemporaryDirectory() as folder:
        home, port = Home(Path(folder)), free_port()
        child = postgres(home, installed_servers())
        rules = "local all all trust\nhost all all 127.0.0.1/32 scram-sha-256\n"
        (home.path / "postgres/data/pg_hba.conf").write_text(rules)
        command = [*child.command, "--listen_addresses=127.0.0.1", f"--port={port}", "--fsync=off"]
        socket = {"host": str(home.sockets / "postgres"), "port": port, "user": "workmate", "dbname": "postgres"}
        with _running(
            command, signal.SIGINT, lambda: psycopg.connect(**socket, autocommit=True), env={}, **child.options
        ) as owner:
            owner.execute(f"CREATE USER reader PASSWORD '{PASSWORD}'; CREATE USER writer PASSWORD '{PASSWORD}'")
            owner.execute("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader")
            owner.execute("ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO writer")
            yield Server("postgresql", f"postgresql://127.0.0.1:{port}/postgres", owner)


@contextmanager
def mysql():
    tiers.require("stack")
    with tempfile.TemporaryDirectory() as folder:
        port, user = free_port(), getpass.getuser()
        shared = ["--no-defaults", f"--datadir={folder}/data", f"--user={user}", "--innodb-log-file-size=4M"]
        install = ["mariadb-install-db", *shared, "--skip-test-db", f"--auth-root-socket-user={user}"]
        subprocess.run(install, check=True, capture_output=True)
        command = [MARIADB, *shared, f"--socket={folder}/socket", "--bind-address=127.0.0.1", f"--port={port}"]
        socket = {"unix_socket": f"{folder}/socket", "user": user, "autocommit": True}
        with _running([*command, "--skip-name-resolve"], signal.SIGKILL, lambda: pymysql.connect(**socket)) as owner:
            owner.query("CREATE DATABASE shop CHARACTER SET utf8mb4")
            owner.select_db("shop")
            for name, rights in (("reader", "SELECT"), ("writer", "ALL")):
                owner.query(f"GRANT {rights} ON shop.* TO {name}@'127.0.0.1' IDENTIFIED BY '{PASSWORD}'")
            yield Server("mysql", f"mysql://127.0.0.1:{port}/shop", owner)


@contextmanager
def sqlite():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(sqlite3.connect(f"{folder}/shop.db", isolation_level=None)) as owner,
    ):
        owner.execute("PRAGMA synchronous = OFF")
        yield Server("sqlite", f"sqlite://{folder}/shop.db", owner, {})
