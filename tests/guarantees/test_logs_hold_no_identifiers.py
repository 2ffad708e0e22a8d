import subprocess
import sys

import pytest
from django.db import DataError, connection

from agents.models import Exchange
from agents.runtime.trace import trace_of, unpacked
from permissions.models import User
from tests.support.fake_model import Turn, call
from tests.support.waiting import eventually
from tools.plugin.helpers.isolation import Slots, isolated
from workmate.celery import app

PATTERNED = ["13812345678", "canary@x.example", "password=canary-77"]
CANARIES = [*PATTERNED, "Ingrid Canary"]
ALL = " ".join(CANARIES)
FAILING_PROCESS = """
import logging, sys, threading, warnings
import django, uvicorn
uvicorn.Config("unused")
django.setup()
patterned, everything = sys.argv[1:]
def fail():
    raise ValueError(everything)
warnings.warn(patterned)
logging.getLogger("uvicorn.error").error("From uvicorn %s", patterned, exc_info=ValueError(everything))
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""
SERVER_THAT_WARNS = """
import django, logging
django.setup()
logging.getLogger("library").warning("Helena Voss, 林晓棠 failed")
"""


def leaked(text):
    return [canary for canary in CANARIES if canary in text]


def test_errors_in_the_running_processes_leave_no_canary_in_a_log_or_trace(live, model):
    def log(name="*"):
        return "".join(path.read_text() for path in (live.home / "logs").glob(f"{name}.log"))

    refusal = Turn(status=400, error={"message": " ".join(PATTERNED)})
    script = model.script(call("run_python", code=f"int('{PATTERNED[0]} {PATTERNED[1]}')"), refusal)
    task = live.api("east").ask(f"{script.marker} {' '.join(PATTERNED)}")
    with pytest.raises(DataError), connection.cursor() as cursor:
        cursor.execute("SELECT %s::uuid", [ALL])
    app.send_task("agents.run_task", [ALL])
    eventually(lambda: "ValueError" in log("agent-worker"))

    assert "The model request failed" in log("agent-worker")
    assert not leaked(log())
    assert not leaked(str([(one.error, unpacked(one)["sent"]) for one in Exchange.objects.filter(task=task["id"])]))
    assert not leaked(str(trace_of(task["id"], acting_user=User.objects.get(username="east"))))


def test_warnings_and_unhandled_errors_say_where_but_quote_nothing():
    command = [sys.executable, "-c", FAILING_PROCESS, " ".join(PATTERNED), ALL]
    said = subprocess.run(command, capture_output=True, text=True, timeout=120).stderr
    assert (said.count("ValueError"), said.count("in fail"), said.count("[PHONE")) == (3, 2, 2)
    assert not leaked(said)


def test_a_librarys_log_line_holds_no_name_from_the_directory(live):
    as_a_server = live.environment | {"DJANGO_SETTINGS_MODULE": "workmate.settings", "WORKMATE_PROCESS": "web"}
    command = [sys.executable, "-c", SERVER_THAT_WARNS]
    said = subprocess.run(command, env=as_a_server, capture_output=True, text=True, timeout=120)
    assert '"message": "[PERSON], [PERSON] failed"' in said.stderr


def test_what_a_child_process_prints_reaches_no_log(capfd):
    isolated(print, ALL, slots=Slots(1), seconds=60)
    assert not leaked("".join(capfd.readouterr()))
