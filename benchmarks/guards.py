"""Takes each guard out, in a copy of the source, and checks that its test then fails.

python -m benchmarks.guards [PART OF A NAME]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.guarantees.test_guards_are_listed import GUARDS, HERE


def is_noticed(guard: dict[str, str]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE.parents[1], folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
        file = Path(folder, guard["file"])
        file.write_text(file.read_text(encoding="utf-8").replace(guard["old"], guard["new"]), encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-qx", "-n0", "--tb=line", f"tests/guarantees/{guard['test']}"]
        run = subprocess.run(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": folder}, capture_output=True, text=True
        )
    # An error in setting up would mean that the edit broke WorkMate, not that the test saw the guard go.
    failures = [line for line in run.stdout.splitlines() if line.startswith("FAILED")]
    cause = next((line[-110:] for line in run.stdout.splitlines() if line.startswith(("E ", "/"))), "")
    print(f"{'fails' if failures else 'NOT NOTICED':12}{guard['name']:52}{cause}", flush=True)
    return bool(failures)


if __name__ == "__main__":
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        noticed = list(pool.map(is_noticed, [guard for guard in GUARDS if "".join(sys.argv[1:]) in guard["name"]]))
    print(f"{sum(noticed)} of {len(noticed)} guards have a test that fails without them")
    sys.exit(not all(noticed))
