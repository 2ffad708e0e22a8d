"""A database that is migrated and otherwise empty. Migrating takes longer than the rest of a start, so it is cached."""

import ast
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs
import psycopg
from django.apps import apps
from django.conf import settings
from filelock import FileLock

from tests.support.paths import ROOT
from tests.support.waiting import eventually
from workmate.home import Home
from workmate.launcher.postgres import postgres
from workmate.launcher.servers import installed_servers

KEPT_SECONDS = 86_400


def copy_into(home):
    """Gives a new home its database."""
    folder = platformdirs.user_cache_path("workmate", ensure_exists=True) / "test-databases"
    folder.mkdir(mode=0o700, exist_ok=True)
    template = folder / cache_key()
    with FileLock(f"{template}.lock"):
        if not template.exists():
            _remove_unused(folder)
            _make(template)
        template.touch()
        shutil.copytree(template, home / "postgres/data")
    return home


@contextmanager
def running_postgres(home):
    def answers():
        assert server.poll() is None, "PostgreSQL stopped"
        with suppress(psycopg.OperationalError):
            psycopg.connect(host=str(home.sockets / "postgres"), user="workmate", dbname="postgres").close()
            return True

    child = postgres(home, installed_servers())
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*child.command, "--fsync=off"], env={}, **quiet, **child.options) as server:
        try:
            eventually(answers)
            yield
        finally:
            server.send_signal(signal.SIGINT)


def _make(template):
    with tempfile.TemporaryDirectory(dir=template.parent) as scratch:
        with running_postgres(Home(Path(scratch))):
            command = [sys.executable, "-m", "workmate", "migrate", "--skip-checks", "--verbosity=0"]
            subprocess.run(command, env=os.environ | {"WORKMATE_HOME": scratch}, cwd=ROOT, check=True)
        Path(scratch, "postgres/data").rename(template)


def _remove_unused(folder):
    for template in folder.glob("*/"):
        with suppress(FileNotFoundError):
            if template.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(template)


@cache
def cache_key():
    """Covers the migrations and all that they import, the models that get permissions, and the programs."""
    migrations = [file for app in apps.get_app_configs() for file in Path(app.path).glob("migrations/*.py")]
    files = with_imports(migrations)
    files |= {Path(__file__), Path(sys.modules[postgres.__module__].__file__)}
    models = [
        (meta.label, meta.verbose_name_raw, meta.default_permissions, meta.permissions)
        for meta in (model._meta for model in apps.get_models())
    ]
    servers = sorted(package.name for package in installed_servers().parent.glob("conda-meta/*.json"))
    programs = [servers, version("Django"), version("pgvector")]
    sources = sorted(hashlib.sha256(file.read_bytes()).hexdigest() + file.name for file in files)
    return hashlib.sha256(repr([sources, models, programs, settings.TIME_ZONE]).encode()).hexdigest()[:16]


def with_imports(files):
    """These files, and those of the project that they import, at any remove."""
    found, waiting = set(), list(files)
    while waiting:
        if (file := waiting.pop()) in found or not file.is_file():
            continue
        found.add(file)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
            else:
                continue
            for path in (ROOT / module.replace(".", "/") for module in modules):
                waiting += [path.with_suffix(".py"), path / "__init__.py"]
    return found
