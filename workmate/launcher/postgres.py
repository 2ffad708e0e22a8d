"""A private PostgreSQL cluster in the home, also when WorkMate runs as root."""

import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from workmate.home import Home
from workmate.launcher.supervisor import Child


def postgres(home: Home, programs: Path) -> Child:
    cluster = home.folder("postgres")
    sockets = home.sockets / "postgres"
    sockets.mkdir(mode=0o700, exist_ok=True)
    options: dict[str, Any] = {"cwd": "/"}
    cluster_as_seen, sockets_as_seen = cluster, sockets
    if os.geteuid() == 0:
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "pass_fds": []}
        cluster_as_seen = _hand_over(cluster, nobody, options["pass_fds"])
        sockets_as_seen = _hand_over(sockets, nobody, options["pass_fds"])

    if not (cluster / "data").exists():
        # Made under another name, so that an interrupted first start leaves no half cluster.
        shutil.rmtree(cluster / "new", ignore_errors=True)
        initdb = [f"{programs}/initdb", "-D", f"{cluster_as_seen}/new", "-U", "workmate", "-E", "UTF8"]
        initdb += ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8", "--auth=trust"]
        made = subprocess.run(initdb, capture_output=True, text=True, env={}, **options)
        if made.returncode:
            raise CommandError(f"Could not create the database: {' '.join(made.stderr.split())}")
        (cluster / "new").rename(cluster / "data")

    settings = {
        "listen_addresses": "",
        "unix_socket_directories": sockets_as_seen,
        "shared_buffers": "256MB",
        "max_wal_size": "2GB",
        "jit": "off",
        "timezone": "UTC",
        # A failed statement would otherwise be logged with the employee's text in it.
        "log_min_error_statement": "panic",
        "log_min_messages": "log",  # An error's own message can quote a value too. This level is above errors.
        "log_error_verbosity": "terse",
    }
    command = [str(programs / "postgres"), "-D", str(cluster_as_seen / "data")]
    command += [f"--{name}={value}" for name, value in settings.items()]
    return Child("postgres", command, environment={}, stop_signal=signal.SIGINT, stops_last=True, options=options)


def _hand_over(folder: Path, owner: pwd.struct_passwd, inherited: list[int]) -> Path:
    """Gives `owner` the folder, and returns a path by which that user can reach it."""
    if folder.stat().st_uid != owner.pw_uid:
        for path in (*folder.rglob("*"), folder):
            os.chown(path, owner.pw_uid, owner.pw_gid, follow_symlinks=False)
    if sys.platform == "linux":
        # An inherited descriptor leads straight in, so the folders above can stay closed to others.
        inherited.append(os.open(folder, os.O_RDONLY))
        return Path(f"/proc/self/fd/{inherited[-1]}")
    for parent in folder.parents[:2]:
        parent.chmod(parent.stat().st_mode | stat.S_IXOTH)
    if closed := [parent for parent in folder.parents if not parent.stat().st_mode & stat.S_IXOTH]:
        raise CommandError(f"PostgreSQL cannot enter {closed[0]}. Set WORKMATE_HOME elsewhere, or do not run as root.")
    return folder
