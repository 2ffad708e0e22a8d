import signal
import socket
import stat

import httpx2
import psutil
import pytest
from django.conf import settings

from tests.support.stack import Stack
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def refusal(result):
    assert result.returncode != 0
    [line] = (result.stdout + result.stderr).splitlines()
    return line


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_second_copy_on_the_same_home_gets_one_line(stack):
    assert "already running" in refusal(stack.run("up", "--port", 0))
    assert stack.is_ready()


def test_a_taken_port_gets_one_line(stack, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = refusal(stack.run("up", "--port", taken.getsockname()[1], WORKMATE_HOME=str(tmp_path)))
    assert "already in use" in line
    assert "--port" in line


@pytest.mark.parametrize(
    ("options", "environment", "cause"),
    [
        (["--demo"], {"WORKMATE_ENV": "production"}, "never in production"),
        (["--demo"], {"WORKMATE_URL": "https://workmate.example"}, "loopback only"),
        ([], {"WORKMATE_ENV": "prod"}, "development, staging or production"),
        ([], {"WORKMATE_ENV": "production", "WORKMATE_DEBUG": "1"}, "WORKMATE_DEBUG"),
        ([], {"OPENAI_BASE_URL": "localhost:8000"}, "OPENAI_BASE_URL must start with"),
        ([], {"REDIS_URL": "unix:///nonexistent/redis.sock"}, "REDIS_URL does not answer"),
    ],
)
def test_a_wrong_setting_gets_one_line(stack, tmp_path, options, environment, cause):
    assert cause in refusal(stack.run("up", "--port", 0, *options, WORKMATE_HOME=str(tmp_path), **environment))


@pytest.mark.parametrize("command", [["--help"], ["token", "east"]])
def test_a_quick_command_loads_no_model_library(stack, command):
    done = stack.run(*command, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, "workmate" in loaded) == (0, True)
    assert not loaded & {"torch", "transformers", "sentence_transformers", "onnxruntime", "tokenizers", "openai"}


def test_a_command_on_a_stopped_home_says_how_to_start_it(stack, tmp_path):
    assert "workmate up" in refusal(stack.run("token", "admin", WORKMATE_HOME=str(tmp_path)))


def test_a_plain_start_has_its_own_secrets_survives_a_killed_launcher_and_leaves_nothing_running(stack, tmp_path):
    with Stack(tmp_path / "home") as plain:
        assert "Sign in as: admin\n" in plain.output
        assert plain.password != stack.password
        assert (plain.home / "secrets/django").read_text() != settings.SECRET_KEY
        assert all(stat.S_IMODE(file.stat().st_mode) == 0o600 for file in (plain.home / "secrets").iterdir())
        assert [tool["name"] for tool in plain.api("admin").get("tools/").json()["results"]] == ["search_knowledge"]
        collection = plain.api("admin").collection()

        orphans = psutil.Process(plain.process.pid).children(recursive=True)
        plain.stop(signal.SIGKILL)
        plain.start()
        assert all(map(is_gone, orphans))
        assert plain.api("admin").get(f"collections/{collection}/").status_code == 200

        children = psutil.Process(plain.process.pid).children(recursive=True)
        assert plain.stop(signal.SIGTERM) == 0
        assert len(children) > 5
        assert all(map(is_gone, children))
        assert "accounts of its own" in plain.run("up", "--demo", "--port", 0).stderr


@pytest.mark.parametrize("child", ["web", "inference", "demo-systems"])
def test_a_crashed_child_is_restarted(stack, child):
    stack.kill(child)
    eventually(stack.is_ready)
    eventually(lambda: stack.api("east").use("search_orders")["calls"][0]["status"] == "succeeded")


def test_readyz_names_the_part_that_does_not_answer(stack):
    worker = psutil.Process(stack.pids()["index-worker"])
    worker.suspend()
    try:
        eventually(lambda: not stack.is_ready())
        parts = httpx2.get(f"{stack.url}/readyz", trust_env=False).json()
        assert parts == {"database": True, "broker": True, "workers": False, "inference": True, "storage": True}
        assert httpx2.get(f"{stack.url}/healthz", trust_env=False).status_code == 200
    finally:
        worker.resume()
    eventually(stack.is_ready)
