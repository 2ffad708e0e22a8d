"""Starts child processes, restarts those that die, and stops them all. It loads no Django, so that it stays small."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any, NoReturn

import psutil

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
STOP_TIMEOUT_SECONDS = 8
START_TIMEOUT_SECONDS = 300
LONGEST_RESTART_PAUSE_SECONDS = 30
RETRY_SECONDS = 5
MAX_LOG_BYTES = 20 * 2**20


class DidNotStart(Exception):
    pass


class Stop(BaseException):
    pass


@dataclass
class Child:
    name: str
    command: list[str]
    environment: dict[str, str]
    stop_signal: int = signal.SIGTERM
    stops_last: bool = False
    options: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Running:
    child: Child
    process: psutil.Process
    started: float
    pause: float = 0

    @property
    def has_ended(self) -> bool:
        with suppress(psutil.TimeoutExpired):
            self.process.wait(0)
            return True
        return False


class Supervisor:
    """Use it only while holding the home's lock."""

    def __init__(self, logs: Path, pid_file: Path) -> None:
        self.logs = logs
        self.pid_file = pid_file
        self.running: dict[str, _Running] = {}
        self.is_pid_file_stale = False

    def start(self, child: Child, pause: float = 0) -> None:
        with self._output(child) as output:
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
        self._write_pid_file()

    def _output(self, child: Child) -> IO[bytes]:
        try:
            return self._log(child).open("ab")
        except OSError:  # On a full disk, a child without a log is better than none.
            return Path(os.devnull).open("ab")

    def _write_pid_file(self) -> None:
        """On a full disk it is put off, and `keep_running` tries again."""
        self.is_pid_file_stale = True
        processes = {
            name: {"pid": one.process.pid, "created": one.process.create_time(), "signal": one.child.stop_signal}
            for name, one in self.running.items()
        }
        with suppress(OSError):
            draft = self.pid_file.with_suffix(".new")
            draft.write_text(json.dumps(processes))
            draft.replace(self.pid_file)
            self.is_pid_file_stale = False

    def wait_until(self, ready: Callable[[], bool], what: str) -> None:
        """For start-up, where a child that dies is a fault to report and not to retry."""
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while not ready():
            for one in self.running.values():
                if one.has_ended:
                    log = self._log(one.child)
                    raise DidNotStart(f"{one.child.name} did not start: {_last_error(log)} (see {log})")
            if time.monotonic() > deadline:
                raise DidNotStart(f"Gave up waiting for {what}. The logs are in {self.logs}.")
            time.sleep(0.1)

    def take_over_this_process(self, welcome: str) -> NoReturn:
        """Replaces this process, which has loaded all of WorkMate, with one that runs only this file.

        It keeps its children.
        """
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        children = [(one.process.pid, asdict(one.child)) for one in self.running.values()]
        with tempfile.TemporaryFile("w+", dir=self.pid_file.parent) as state:
            json.dump([str(self.logs), str(self.pid_file), children, welcome], state)
            state.seek(0)
            for descriptor in (
                state.fileno(),
                *(fd for _, one in children for fd in one["options"].get("pass_fds", ())),
            ):
                os.set_inheritable(descriptor, True)
            sys.stdout.flush()
            os.execv(sys.executable, [sys.executable, "-P", "-m", __name__, str(state.fileno())])

    def keep_running(self) -> None:
        due: dict[str, tuple[float, float]] = {}
        while True:
            for name, one in list(self.running.items()):
                if name not in due and one.has_ended:
                    _kill_group(one.process.pid)
                    crash_loop = time.monotonic() - one.started < 5
                    pause = min(one.pause * 2 + 0.5, LONGEST_RESTART_PAUSE_SECONDS) if crash_loop else 0
                    due[name] = (time.monotonic() + pause, pause)
                    _print(f"{name} stopped and is being restarted (see {self._log(one.child)})")
                if name in due and time.monotonic() >= due[name][0]:
                    try:
                        self.start(one.child, pause=due[name][1])
                        del due[name]
                    except OSError as error:  # The machine has no memory or process to spare.
                        due[name] = (time.monotonic() + RETRY_SECONDS, due[name][1])
                        _print(f"{name} could not be started, and will be tried again: {error.strerror}")
                _rotate(self._log(one.child))
            if self.is_pid_file_stale:
                self._write_pid_file()
            time.sleep(0.2)

    @contextmanager
    def stopping_at_the_end(self) -> Iterator[None]:
        """A stop signal raises `Stop`."""
        for number in STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup is honoured.
                signal.signal(number, _raise_stop)
        try:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            yield
        finally:
            _ignore_stop_signals()
            for last in (False, True):
                running = (one for one in self.running.values() if one.child.stops_last == last)
                _stop((one.process, one.child.stop_signal) for one in running)
            self.pid_file.unlink(missing_ok=True)

    def stop_leftovers(self) -> None:
        """Ends the children of a launcher that was killed before it could."""
        leftovers = []
        for entry in json.loads(self.pid_file.read_text()).values() if self.pid_file.exists() else ():
            with suppress(psutil.Error):
                process = psutil.Process(entry["pid"])
                if abs(process.create_time() - entry["created"]) < 2:
                    leftovers.append((process, entry["signal"]))
        _stop(leftovers)

    def _log(self, child: Child) -> Path:
        return self.logs / f"{child.name}.log"


def _print(words: str) -> None:
    with suppress(OSError):  # Whoever read our output may be gone, or its disk may be full.
        os.write(sys.stdout.fileno(), f"{words}\n".encode(errors="replace"))


def _last_error(log: Path) -> str:
    line = log.read_text(errors="replace").strip().rpartition("\n")[2]
    with suppress(ValueError, AttributeError):
        said = json.loads(line)
        return str(said.get("error") or said.get("message")).rpartition("\n")[2]
    return line


def _rotate(log: Path) -> None:
    """Truncating is safe, because the child appends and so continues at the new end."""
    with suppress(OSError):
        if log.stat().st_size > MAX_LOG_BYTES:
            with suppress(OSError):  # With no room for a copy, it must still stop growing.
                shutil.copyfile(log, log.with_suffix(".old.log"))
            os.truncate(log, 0)


def _raise_stop(*_: Any) -> None:
    _ignore_stop_signals()
    raise Stop


def _ignore_stop_signals() -> None:
    """A second Ctrl-C must not cut the shutdown short and leave children behind."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _stop(processes: Iterable[tuple[psutil.Process, int]]) -> None:
    asked = []
    for process, stop_signal in processes:
        with suppress(psutil.Error):
            process.send_signal(stop_signal)
            asked.append(process)
    psutil.wait_procs(asked, timeout=STOP_TIMEOUT_SECONDS)
    for process in asked:
        _kill_group(process.pid)
    psutil.wait_procs(asked, timeout=1)


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def _resume(descriptor: int) -> None:
    with os.fdopen(descriptor) as state:
        logs, pid_file, children, welcome = json.load(state)
    supervisor = Supervisor(Path(logs), Path(pid_file))
    supervisor.running = {
        one["name"]: _Running(Child(**one), psutil.Process(pid), time.monotonic()) for pid, one in children
    }
    with suppress(Stop), supervisor.stopping_at_the_end():
        _print(welcome)
        supervisor.keep_running()
    _print("WorkMate has stopped. Your data is kept.")


if __name__ == "__main__":
    _resume(int(sys.argv[1]))
