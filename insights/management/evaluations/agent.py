"""Grades the agent on tasks, in a fresh demo company, with the model that the environment names."""

import json
import os
import re
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.core.management import CommandError
from django.core.management.base import OutputWrapper
from django.db import connection
from jmespath.exceptions import JMESPathError
from tqdm import tqdm

from agents.llm.endpoints import configured_endpoint
from insights.evaluation.agent.cases import Case, read_cases
from insights.evaluation.agent.employee import BadCase, play
from insights.evaluation.agent.grading import Grade, grade, report

_OF_THIS_HOME = (
    "DATABASE_URL",
    "REDIS_URL",
    "WORKMATE_STORAGE_URL",
    "WORKMATE_MAIL_URL",
    "WORKMATE_URL",
    "WORKMATE_ENV",
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, help="YAML files of tasks; by default the demo company's")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only the tasks whose id matches")
    parser.add_argument(
        "--here", action="store_true", help="use this home's people, systems and models, and write to them"
    )
    parser.add_argument("--at-once", type=int, default=4, metavar="N")
    parser.add_argument("--minutes", type=float, default=10, help="after this a task counts as stuck")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write each task's grade and answer as JSON")


def run(
    out: OutputWrapper,
    *,
    files: list[Path],
    only: str,
    here: bool,
    at_once: int,
    minutes: float,
    save: Path | None,
    **_: Any,
) -> None:
    try:
        cases = [
            case for case in read_cases(files or sorted(settings.AGENT_TASKS.iterdir())) if re.search(only, case.id)
        ]
    except (OSError, ValueError, yaml.YAMLError, re.error) as error:
        raise CommandError(error) from None
    if not cases:
        raise CommandError("There is no such task.")
    if not here:
        options = [f"--only={only}", f"--at-once={at_once}", f"--minutes={minutes}"]
        if save:
            options.append(f"--save={save}")
        _run_in_a_fresh_demo([*options, *map(str, files)])
        return
    if settings.PRODUCTION:
        raise CommandError("These tasks write to the connected systems, so they never run in production.")

    def graded(case: Case) -> Grade:
        with closing(connection):
            return grade(play(case, minutes * 60))

    try:
        with (
            ThreadPoolExecutor(max(at_once, 1)) as pool,
            tqdm(total=len(cases), unit="task", leave=False, disable=None) as bar,
        ):
            grades = []
            # A system that is down would be down for every task, so those run alone.
            for batch in ([case for case in cases if not case.down], *([case] for case in cases if case.down)):
                for one in pool.map(graded, batch):
                    grades.append(one)
                    bar.update()
    except (BadCase, ObjectDoesNotExist, KeyError, JMESPathError, re.error) as error:
        raise CommandError(f"A task is not well described: {error}") from None
    out.write(report(grades))
    if save:
        save.write_text(json.dumps(list(map(asdict, grades)), ensure_ascii=False, indent=1), encoding="utf-8")


def _run_in_a_fresh_demo(options: list[str]) -> None:
    if not configured_endpoint():
        raise CommandError("Name a model with OPENAI_BASE_URL or OPENAI_API_KEY, or use this home's with --here.")
    workmate = [sys.executable, "-P", "-m", "workmate"]
    with tempfile.TemporaryDirectory(prefix="workmate-eval-") as home:
        environment = {name: value for name, value in os.environ.items() if name not in _OF_THIS_HOME}
        environment["WORKMATE_HOME"] = home
        with subprocess.Popen(
            [*workmate, "up", "--demo", "--port=0"], env=environment, stdout=subprocess.PIPE, text=True
        ) as up:
            try:
                if not any("Ctrl-C" in line for line in up.stdout or ()):
                    raise CommandError("The demo company did not start.")
                code = subprocess.call([*workmate, "eval", "agent", "--here", *options], env=environment)
            finally:
                up.terminate()
                up.communicate()
    if code:
        sys.exit(code)
