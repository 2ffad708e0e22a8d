"""A home that the first release stored, opened by today's, and run as separate processes on shared servers."""

import threading

import httpx2
import psycopg
import pytest
from django.conf import settings
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.fake_model import Turn, say
from tests.support.first_release import COMPANY_BACKUP
from tests.support.replicas import Replicas
from tests.support.servers import JsonHandler, serving
from tests.support.stack import Api, text_of
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

WHAT_IT_HELD = """
from audit.verifying import verify
from permissions.sign_in.accounts import issue_token
from permissions.models import User
from tools.models import Connection
mei = User.objects.get(username="mei")
print(mei.check_password("a long pass phrase"), Connection.objects.get().token, verify().erased_payloads)
print(issue_token(mei, can_approve=True, acting_user=None))
"""


@pytest.fixture(scope="module")
def spans():
    received = []

    class Collector(JsonHandler):
        def do_POST(self):
            sent = ExportTraceServiceRequest.FromString(self.rfile.read(int(self.headers["Content-Length"])))
            received.extend(span for one in sent.resource_spans for scope in one.scope_spans for span in scope.spans)
            self.answer({})

    with serving(Collector) as address:
        yield address, received


@pytest.fixture(scope="module")
def replicas(stack, model, spans, tmp_path_factory):
    sockets = settings.DATABASES["default"]["HOST"]
    with psycopg.connect(host=sockets, user="workmate", dbname="postgres", autocommit=True) as server:
        server.execute("CREATE DATABASE given")
    given = {"DATABASE_URL": f"postgres://workmate@/given?host={sockets}", "REDIS_URL": f"{settings.REDIS_URL}?db=3"}
    given |= {"OTEL_EXPORTER_OTLP_ENDPOINT": spans[0], "OTEL_BSP_SCHEDULE_DELAY": "200"}
    given |= {
        "OPENAI_BASE_URL": model.url,
        "WORKMATE_METRICS_TOKEN": "for the scraper",
        "WORKMATE_LEASE_SECONDS": "600",
    }
    with Replicas(tmp_path_factory.mktemp("replicas"), **given) as running:
        restored = running.run("restore", COMPANY_BACKUP)
        assert restored.returncode == 0, restored.stderr
        for name in ("inference", "web", "worker 1"):
            running.start(name)
        running.held, token = running.run("shell", "-v0", "-c", WHAT_IT_HELD).stdout.splitlines()
        for name in ("inference", "web"):
            running.wait_for(name)
        running.api = Api(running.urls["web"], token)
        yield running


def test_the_stored_home_opens_whole(replicas):
    api = replicas.api
    ticket, question = (api.task(one) for one in api.get("tasks/").json()["results"][-2:])
    assert (question["answer"], question["calls"][0]["status"]) == (
        "Above 300 yuan it needs approval [1].",
        "succeeded",
    )
    assert ticket["confirmations"][0]["arguments"]["title"] == "Lost receipt"
    assert [hit["filename"] for hit in api.search("出租车费什么时候需要审批")] == ["expenses.md"]
    assert replicas.held == "True stored-token 0"
    assert "Stop every replica" in replicas.run("rotate_keys").stderr


def test_a_replica_with_keys_of_its_own_is_refused_and_so_is_a_stranger_at_inference(replicas, tmp_path):
    assert "not those of this database" in replicas.run("run", "worker", WORKMATE_HOME=str(tmp_path)).stderr
    assert httpx2.get(f"{replicas.urls['inference']}/v1/models", trust_env=False).status_code == 401


def test_a_worker_that_is_stopped_finishes_its_step_and_hands_the_task_over(replicas, model, spans):
    go_on, api = threading.Event(), replicas.api
    first = Turn(say=["First ", go_on, "half."], calls=[("search_knowledge", {"query": "canary taxi"})])
    task = api.start((script := model.script(first, say("Second half."))).marker)
    eventually(lambda: script.requests)
    replicas.processes["worker 1"].terminate()
    replicas.start("worker 2")
    eventually(lambda: "Warm shutdown" in (replicas.home / "worker 1.log").read_text())
    go_on.set()
    with api.events(task) as events:
        seen = list(events)
    assert (text_of(seen), len(script.requests)) == ("First half.\n\nSecond half.", 2)
    assert ("replace" in {one.event for one in seen}, replicas.processes["worker 1"].wait(30)) == (False, 0)

    def logged(name):
        return {
            line["message"].partition(" after")[0] for line in replicas.log_of(name) if line.get("task") == task["id"]
        }

    assert (logged("worker 1"), eventually(lambda: logged("worker 2"))) == (
        {"The task is queued"},
        {"The task is done"},
    )

    def own():
        return [span for span in spans[1] if span.trace_id.hex() == task["id"].replace("-", "")]

    eventually(lambda: "done" in str(own()))
    assert {span.name.split()[0] for span in own()} == {"task", "chat", "execute_tool"}
    assert "canary" not in str(own())


def test_metrics_take_their_token_and_are_off_without_one(replicas, stack):
    address = f"{replicas.urls['web']}/metrics"
    assert [httpx2.get(one, trust_env=False).status_code for one in (address, f"{stack.url}/metrics")] == [401, 404]
    text = httpx2.get(address, headers={"Authorization": "Bearer for the scraper"}, trust_env=False).text
    found = {
        (one.name, *one.labels.values()): one.value
        for family in text_string_to_metric_families(text)
        for one in family.samples
    }
    assert (found["workmate_up", "database"], found["workmate_up", "workers"]) == (1, 0)  # No indexer runs here.
    assert ("workmate_tasks", "queued") in found


def test_the_doctor_names_the_part_that_is_missing(replicas, model):
    model.script(Turn(calls=[("ping", {})])).marker = "Call the tool ping."
    examined = replicas.run("doctor")
    faults = [line for line in examined.stdout.splitlines() if not line.startswith("ok")]
    assert (examined.returncode, faults) == (
        1,
        ["FAULT    Workers      No worker serves the index queue. Its log says why."],
    )
