"""The entry points of docker/compose.replicas.yaml, as plain processes that share one home."""

import json
import secrets
import subprocess
import sys
from contextlib import suppress

from tests.support import tiers
from tests.support.stack import Stack, answers, free_port
from tests.support.waiting import eventually


class Replicas:
    def __init__(self, home, **environment):
        self.inference_port, self.processes, self.urls = free_port(), {}, {}
        inference = {
            "WORKMATE_INFERENCE_URL": f"http://127.0.0.1:{self.inference_port}/v1",
            "WORKMATE_INFERENCE_API_KEY": secrets.token_hex(),
            "WORKMATE_INFERENCE_TRUSTED": "true",
        }
        commands = Stack(home, **inference | environment)
        self.home, self.environment, self.run = commands.home, commands.environment, commands.run

    def start(self, name):
        """A name is a role, and then anything, as in `web 2`."""
        tiers.require("stack")
        role = name.split()[0]
        self.urls.setdefault(name, f"http://127.0.0.1:{self.inference_port if role == 'inference' else free_port()}")
        command = [sys.executable, "-m", "workmate", "run", role, "--port", self.urls[name].rpartition(":")[2]]
        with (self.home / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)

    def wait_for(self, name, path="/healthz"):
        def is_up():
            assert self.processes[name].poll() is None, (self.home / f"{name}.log").read_text()
            return answers(self.urls[name] + path)

        eventually(is_up, 120)

    def log_of(self, name):
        return [json.loads(line) for line in (self.home / f"{name}.log").read_text().splitlines() if line[:1] == "{"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes.values():
            process.terminate()
        for process in self.processes.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()
