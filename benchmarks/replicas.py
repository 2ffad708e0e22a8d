"""Under load, stops each of two web and two worker replicas in turn, and then fails over to a PostgreSQL standby.

python -m benchmarks.replicas [--weed PROGRAM]

It exits 1 if a task, a write or streamed text was lost or repeated.
"""

import argparse
import asyncio
import os
import pwd
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.support import mixed_load
from benchmarks.support.mixed_load import Load, any_kind
from benchmarks.support.processes import family
from tests.support.replicas import Replicas
from tests.support.stack import Api, answers, free_port
from tests.support.waiting import eventually
from workmate.launcher.servers import installed_servers

AT_ONCE, CALM_SECONDS = 12, 4
STOPPED = ("web 1", "worker 1", "web 2", "worker 2")


@contextmanager
def running(*command: Any, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        kill(process)


def kill(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        for one in family(process.pid):
            one.kill()
        process.wait()


class Cluster:
    """A primary, and a standby that has each transaction before it counts as committed."""

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        programs, self.ports = installed_servers(), (free_port(), free_port())
        folder.mkdir()
        owner: dict[str, Any] = {"cwd": "/"}
        if os.geteuid() == 0:
            owner["user"] = pwd.getpwnam("nobody").pw_uid
            os.chown(folder, owner["user"], -1)
            folder.parent.chmod(0o711)

        def serve(name: str, port: int) -> subprocess.Popen[bytes]:
            server = running(programs / "postgres", "-D", folder / name, "-p", port, "-k", "", "--jit=off", **owner)
            process = cleanup.enter_context(server)
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            eventually(lambda: subprocess.run(ready).returncode == 0)
            return process

        initdb = [programs / "initdb", "-D", folder / "primary", "-U", "workmate", "-E", "UTF8", "--locale=C"]
        subprocess.run(initdb, check=True, capture_output=True, **owner)
        self.primary = serve("primary", self.ports[0])
        copy = [
            programs / "pg_basebackup",
            "-D",
            folder / "standby",
            "-R",
            "-c",
            "fast",
            "-d",
            self._url(self.ports[0]),
        ]
        subprocess.run(copy, check=True, **owner)
        serve("standby", self.ports[1])
        self._execute(self.ports[0], "ALTER SYSTEM SET synchronous_standby_names = '*'", "SELECT pg_reload_conf()")
        self.url = self._url(*self.ports) + "?target_session_attrs=read-write"

    def _url(self, *ports: int) -> str:
        return f"postgres://workmate@{','.join(f'127.0.0.1:{port}' for port in ports)}/postgres"

    def _execute(self, port: int, *statements: Any) -> None:
        with psycopg.connect(self._url(port), autocommit=True) as server:
            for statement in statements:
                server.execute(statement)

    def fail_over(self) -> None:
        kill(self.primary)
        time.sleep(2)
        self._execute(self.ports[1], "SELECT pg_promote()")


def bucket(weed: Path, folder: Path, cleanup: ExitStack) -> str:
    """SeaweedFS, started as docker/compose.replicas.yaml starts it."""
    ports = {part: free_port() for part in ("master", "volume", "filer", "s3")}
    options = [
        f"-{part}.port{kind}={one}"
        for part, port in ports.items()
        for kind, one in (("", port), (".grpc", free_port()))
    ]
    keys = {"AWS_ACCESS_KEY_ID": "workmate", "AWS_SECRET_ACCESS_KEY": (secret := secrets.token_hex())}
    folder.mkdir()
    cleanup.enter_context(running(weed, "server", "-s3", f"-dir={folder}", "-ip=127.0.0.1", *options, env=keys))
    eventually(lambda: answers(f"http://127.0.0.1:{ports['s3']}/healthz"), 90)
    return f"http://workmate:{secret}@127.0.0.1:{ports['s3']}/workmate"


def replace(replicas: Replicas, name: str, how: signal.Signals) -> None:
    replicas.processes[name].send_signal(how)
    replicas.processes[name].wait(60)
    time.sleep(CALM_SECONDS / 2)
    replicas.start(name)
    if name.startswith("web"):
        replicas.wait_for(name)
    time.sleep(CALM_SECONDS)


async def under_load(load: Load, token: str, trouble: Any) -> None:
    async def person() -> None:
        while not made.done():
            await load.work(token, any_kind())

    made = asyncio.create_task(asyncio.to_thread(lambda: (time.sleep(CALM_SECONDS), trouble())))
    await asyncio.gather(made, *(person() for _ in range(AT_ONCE)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--weed", type=Path, metavar="PROGRAM", help="keep the files in SeaweedFS")
    options, loads = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        paid, cluster, sockets = Counter[str](), Cluster(Path(scratch, "db"), cleanup), Path(scratch, "valkey.sock")
        cleanup.enter_context(
            running(installed_servers() / "valkey-server", "--port", 0, "--unixsocket", sockets, "--save", "")
        )
        model, bank = cleanup.enter_context(mixed_load.outside_world(paid))
        given = {"DATABASE_URL": cluster.url, "REDIS_URL": f"unix://{sockets}", "OPENAI_BASE_URL": model}
        given |= {"WORKMATE_TOOL_MODULES": mixed_load.TOOL_MODULES, "WORKMATE_LEASE_SECONDS": "12"}
        if options.weed:
            given["WORKMATE_STORAGE_URL"] = bucket(options.weed, Path(scratch, "bucket"), cleanup)
        replicas = cleanup.enter_context(Replicas(Path(scratch, "home"), **given))
        assert not (made := replicas.run("upgrade")).returncode, made.stderr
        for name in ("inference", "indexer", *STOPPED):
            replicas.start(name)
        for name in ("inference", "web 1", "web 2"):
            replicas.wait_for(name, "/healthz" if name == "inference" else "/readyz")
        token = replicas.run("token", "admin", "--approve").stdout.split()[-1]
        mixed_load.set_up(replicas.run, Api(replicas.urls["web 1"], token), bank)
        troubles = {
            "Each stopped": lambda: [replace(replicas, name, signal.SIGTERM) for name in STOPPED],
            "Each web killed": lambda: [replace(replicas, name, signal.SIGKILL) for name in STOPPED[::2]],
            "The primary killed": lambda: (cluster.fail_over(), time.sleep(20)),
        }
        for name, trouble in troubles.items():
            loads.append(load := Load([replicas.urls["web 1"], replicas.urls["web 2"]], is_patient=True, paid=paid))
            asyncio.run(under_load(load, token, trouble))
            print(f"{name}. {load.report()}", flush=True)
        mixed_load.index_a_policy(Api(replicas.urls["web 2"], token), "After")
        checks = [replicas.run("audit", "verify"), replicas.run("backup", scratch)]
        print(*(one.stdout + one.stderr for one in checks), sep="")
    sys.exit(1 if any(one.faults for one in loads) or any(one.returncode for one in checks) else 0)


if __name__ == "__main__":
    main()
