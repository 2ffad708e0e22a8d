"""Fetches PostgreSQL, pgvector and Valkey from conda-forge, once per machine."""

import asyncio
import hashlib
import os
from pathlib import Path

import platformdirs
from django.core.management import CommandError
from filelock import FileLock

# A data folder opens only under the major version of PostgreSQL that made it.
PACKAGES = ("postgresql 18.*", "pgvector >=0.8", "valkey-server >=9")


def installed_servers() -> Path:
    """The folder that holds the servers' programs."""
    # Root's PostgreSQL runs as another user, who cannot read programs in root's own cache.
    cache_path = platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path
    cache = cache_path("workmate")
    prefix = cache / f"servers-{hashlib.sha256(repr(PACKAGES).encode()).hexdigest()[:8]}"
    finished = prefix / "installed"
    if not finished.exists():
        usual_umask = os.umask(0o022)
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with FileLock(cache / "servers.lock"):
                if not finished.exists():
                    print("Downloading PostgreSQL, pgvector and Valkey (first start only)", flush=True)
                    asyncio.run(_install(prefix, cache / "packages"))
                    finished.touch()
        except Exception as error:
            raise CommandError(
                f"Could not install the database servers from conda-forge: {str(error).splitlines()[0]}. "
                "Check the network, or set DATABASE_URL and REDIS_URL to servers of your own."
            ) from error
        finally:
            os.umask(usual_umask)
    return prefix / "bin"


async def _install(prefix: Path, packages: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    gateway = Gateway(cache_dir=packages / "index", show_progress=True)
    records = await solve(["conda-forge"], PACKAGES, gateway, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=packages, execute_link_scripts=False)
