"""Times every admin page, an employee's lists and the commands with a year of 500 people's use, and a tenth.

One week is made up and counted by the real collector. The other 51 are copies of it, moved back in time.

python -m benchmarks.console
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

WEEKS, TASKS_A_YEAR_EACH = 52, 500
OF_AN_EMPLOYEE = ("/", "/conversations/?q=order", "/inbox/", "/knowledge/", "/playbooks/", "/schedules/", "/requests/")
OF_AN_EMPLOYEE += tuple(f"/api/v1/{name}/" for name in ("tasks", "conversations", "tools", "documents", "playbooks"))
COMMANDS = ("--help", "token admin", "doctor", "config export {}/file.yaml", "upgrade", "backup {}")


def measure(people: int) -> dict[str, tuple[float, int]]:
    import django

    django.setup()
    from django.conf import settings
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from agents.models import Task
    from tests.support import history
    from tests.support.stack import Stack

    with Stack(settings.HOME.path, "--demo") as stack, tempfile.TemporaryDirectory() as folder:
        started = time.monotonic()
        reviewer = history.make_up(people, people * TASKS_A_YEAR_EACH // WEEKS + 1, random.Random(1))
        history.repeat(WEEKS)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("SELECT (SELECT count(*) FROM agents_task), (SELECT count(*) FROM tools_call)")
            print(
                "{:,} tasks and {:,} calls".format(*cursor.fetchone()),
                f"in {time.monotonic() - started:.0f} s",
                file=sys.stderr,
            )
        client, found, employee = Client(SERVER_NAME="localhost"), {}, Task.objects.earliest("created_at").user
        for name, path in (history.admin_pages(reviewer) | {path: path for path in OF_AN_EMPLOYEE}).items():
            client.force_login(employee if name in OF_AN_EMPLOYEE else reviewer)
            assert client.get(path).status_code == 200, path
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            count, times = len(queries), []
            for _ in range(5):
                started = time.perf_counter()
                client.get(path)
                times.append((time.perf_counter() - started) * 1000)
            found[name] = statistics.median(times), count
        with connection.cursor() as cursor:  # The made-up events have no seals, so the commands would refuse to run.
            cursor.execute("SET session_replication_role = replica")
            cursor.execute("DELETE FROM audit_payload WHERE event_id > 1000000")
            cursor.execute("DELETE FROM audit_event WHERE number > 1000000")
        for command in COMMANDS:
            started = time.perf_counter()
            done = stack.run(*command.format(folder).split())
            if done.returncode:
                sys.exit(done.stdout + done.stderr)
            found[f"workmate {command.partition(' {')[0]}"] = (time.perf_counter() - started) * 1000, 0
    return found


def in_a_new_home(people: int) -> dict[str, tuple[float, int]]:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"WORKMATE_HOME": home, "DJANGO_SETTINGS_MODULE": "workmate.settings"}
        command = [sys.executable, "-m", "benchmarks.console", f"--people={people}", "--here"]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.here:
        print(json.dumps(measure(options.people)))
        return
    small, large = in_a_new_home(options.people // 10), in_a_new_home(options.people)
    print(f"{'Page':52}{'A tenth':>10}{'All':>10}{'Ratio':>8}{'Queries':>10}")
    for name in sorted(small, key=lambda name: small[name][0] / large[name][0]):
        (before, few), (after, many) = small[name], large[name]
        print(f"{name:52}{before:7.0f} ms{after:7.0f} ms{after / before:8.2f}{few:5} /{many:3}")


if __name__ == "__main__":
    main()
