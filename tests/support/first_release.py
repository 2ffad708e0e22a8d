"""What the first release stored. tests/workmate/operations/first_release/make.py says how it was made."""

import json
import os
import subprocess
import tarfile

from tests.support.paths import ROOT
from workmate.launcher.servers import installed_servers

FOLDER = ROOT / "tests/workmate/operations/first_release"
COMPANY_BACKUP, DEMO_BACKUP = FOLDER / "company.tar.xz", FOLDER / "demo.tar.xz"


def taken_at(backup):
    with tarfile.open(backup) as archive:
        return json.load(archive.extractfile("manifest.json"))["taken"]


def unpack_as_home(backup, home):
    """Puts the files where the first release kept them, and gives the path of the database's dump.

    A home is those files and a PostgreSQL cluster, which is too large to store.
    """
    with tarfile.open(backup) as archive:
        for member in archive:
            path = home / member.name.removeprefix("home/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
            os.utime(path, (0, 0))
    return home / "database.dump"


def load_dump(dump, database):
    """With PostgreSQL's own program, so that none of today's code touches the data before it is opened."""
    subprocess.run([installed_servers() / "pg_restore", "--no-owner", f"--dbname={database}", dump], check=True)
