"""Starts child processes, restarts those that die, and stops them all."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
from django.core.management import CommandError

STOP_PATIENCE_SECONDS = 8
START_PATIENCE_SECONDS = 300
LONGEST_RESTART_PAUSE_SECONDS = 30
MAX_LOG_BYTES = 20 * 2**20


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str]
    stop_signal: signal.Signals = signal.SIGTERM
    stops_last: bool = False
    options: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Running:
    child: Child
    process: psutil.Popen
    started: float
    pause: float


class Supervisor:
    """Use it only while holding the home's lock."""

    def __init__(self, logs: Path, roster: Path) -> None:
        self.logs = logs
        self.roster = roster
        self.running: dict[str, _Running] = {}

    def start(self, child: Child, pause: float = 0) -> None:
        log = self._log(child)
        if log.exists() and log.stat().st_size > MAX_LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("ab") as output:
            # A session of its own keeps Ctrl-C from reaching the child before its turn.
            process = psutil.Popen(
                child.command,
                env=child.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **child.options,
            )
        self.running[child.name] = _Running(child, process, time.monotonic(), pause)
        roster = {
            name: {"pid": one.process.pid, "created": one.process.create_time(), "signal": one.child.stop_signal}
            for name, one in self.running.items()
        }
        draft = self.roster.with_suffix(".new")
        draft.write_text(json.dumps(roster))
        draft.replace(self.roster)

    def wait_until(self, ready: Callable[[], bool], what: str) -> None:
        """For start-up, where a child that dies is a fault to report and not to retry."""
        deadline = time.monotonic() + START_PATIENCE_SECONDS
        while not ready():
            for one in self.running.values():
                if one.process.poll() is not None:
                    log = self._log(one.child)
                    last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
                    raise CommandError(f"{one.child.name} did not start: {last_line} (see {log})")
            if time.monotonic() > deadline:
                raise CommandError(f"Gave up waiting for {what}. The logs are in {self.logs}.")
            time.sleep(0.1)

    def keep_running(self) -> None:
        due: dict[str, tuple[float, float]] = {}
        while True:
            for name, one in list(self.running.items()):
                if name not in due and one.process.poll() is not None:
                    _kill_group(one.process.pid)
                    crash_loop = time.monotonic() - one.started < 5
                    pause = min(one.pause * 2 + 0.5, LONGEST_RESTART_PAUSE_SECONDS) if crash_loop else 0
                    due[name] = (time.monotonic() + pause, pause)
                    with suppress(OSError):  # Whoever read our output may be gone.
                        print(f"{name} stopped and is being restarted (see {self._log(one.child)})", flush=True)
                if name in due and time.monotonic() >= due[name][0]:
                    self.start(one.child, pause=due.pop(name)[1])
            time.sleep(0.2)

    def stop(self) -> None:
        for last in (False, True):
            _stop((one.process, one.child.stop_signal) for one in self.running.values() if one.child.stops_last == last)
        self.roster.unlink(missing_ok=True)

    def stop_leftovers(self) -> None:
        """Ends the children of a launcher that was killed before it could."""
        leftovers = []
        for entry in json.loads(self.roster.read_text()).values() if self.roster.exists() else ():
            with suppress(psutil.Error):
                process = psutil.Process(entry["pid"])
                if abs(process.create_time() - entry["created"]) < 2:
                    leftovers.append((process, entry["signal"]))
        _stop(leftovers)

    def _log(self, child: Child) -> Path:
        return self.logs / f"{child.name}.log"


def _stop(processes: Iterable[tuple[psutil.Process, int]]) -> None:
    asked = []
    for process, stop_signal in processes:
        with suppress(psutil.Error):
            process.send_signal(stop_signal)
            asked.append(process)
    psutil.wait_procs(asked, timeout=STOP_PATIENCE_SECONDS)
    for process in asked:
        _kill_group(process.pid)
    psutil.wait_procs(asked, timeout=1)


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
