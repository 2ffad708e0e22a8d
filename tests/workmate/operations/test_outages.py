"""The launcher outlasts what the machine does to it."""

import errno
import socket
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

import httpx2
import psutil
import pytest

from tests.support.stack import Stack
from tests.support.waiting import eventually
from tests.workmate.test_launcher import is_gone
from tools.models import Connection


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("Mounting a small disk takes root on Linux.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    assert disk.is_mount()
    with suppress(OSError), (disk / "filling").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(2**20))


@pytest.mark.slow
def test_on_a_full_disk_readyz_says_so_and_all_comes_back_with_the_room(stack, small_disk):
    with Stack(small_disk / "home") as own:
        api = own.api("admin")
        collection, pids = api.collection(), own.pids()
        fill(small_disk)
        ready = httpx2.get(f"{own.url}/readyz", trust_env=False)
        assert (ready.status_code, ready.json().get("storage")) == (503, False)
        refused = api.post("documents/", data={"collection": collection}, files={"file": ("a.md", b"Words.")})
        assert (refused.status_code, "disk is full" in refused.json()["detail"]) == (503, True)

        psutil.Process(pids["postgres"]).kill()
        psutil.Process(pids["web"]).kill()
        eventually(lambda: "web stopped" in own.output)
        eventually(lambda: fill(small_disk) or own.process.poll() is not None or answer_of(own) == 503, 120)
        assert own.process.poll() is None, own.output
        (small_disk / "filling").unlink()
        eventually(own.is_ready, 120)
        eventually(lambda: own.pids()["web"] != pids["web"])
        assert api.indexed(api.upload(collection, "a.md", b"Words."))["status"] == "ready"
    fill(small_disk)
    assert "is full" in own.run("up", "--port", 0).stderr


def answer_of(stack):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{stack.url}/readyz", trust_env=False, timeout=60).status_code
    return None


def test_nothing_can_take_the_port_of_the_demos_systems_while_they_do_not_run(live):
    port = urlsplit(Connection.objects.get(name="orders").base_url).port
    launcher, systems = psutil.Process(live.process.pid), psutil.Process(live.pids()["demo-systems"])
    launcher.suspend()
    try:
        systems.kill()
        eventually(lambda: is_gone(systems) and systems.num_threads() == 1)
        with pytest.raises(OSError, match=str(errno.EADDRINUSE)):
            socket.create_server(("127.0.0.1", port)).close()
    finally:
        launcher.resume()
    eventually(lambda: live.api("east").use("search_orders")["calls"][0]["status"] == "succeeded")
