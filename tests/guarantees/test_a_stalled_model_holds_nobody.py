"""Deadlines and Cancel do not wait for the model to say something, and one person's tasks leave room for others'."""

import ssl
import subprocess
import threading

import pytest

from agents.conversations import tasks as conversations
from agents.llm import health_check, transport
from agents.llm.endpoints import configured_endpoint
from agents.models import ModelProfile, Task
from agents.runtime import limits, loop
from permissions.models import Department
from tests.support.fake_model import say
from tests.support.stack import text_of
from tests.support.stalling_model import STALLS, stalling_model
from tests.support.waiting import eventually


@pytest.fixture
def served_by(live, make_user, api_of, unique):
    """Gives a person whose department has a model profile of its own."""
    department = Department.objects.create(name=unique, parent=Department.objects.get(name="Support"))

    def person(url):
        ModelProfile.objects.create(name=unique, model="any", base_url=url).departments.add(department)
        return api_of(make_user(department=department))

    yield person
    ModelProfile.objects.filter(name=unique).delete()


@pytest.mark.parametrize("stall", STALLS)
def test_cancel_hangs_up_on_a_stalled_model(served_by, stall):
    with stalling_model(stall, answers_first=1) as server:
        api = served_by(server.url)
        assert api.ask("Hello")["answer"] == "Hello."
        task = api.start("Hello again")
        assert server.asked.wait(30)
        api.post(f"tasks/{task['id']}/cancel/").raise_for_status()
        assert server.hung_up.wait(15)
    assert (api.task(task)["reason"], len(server.ports)) == ("cancelled", 2)
    eventually(lambda: Task.objects.get(pk=task["id"]).exchanges.get().error == "The task was stopped.")


@pytest.mark.parametrize("stall", STALLS)
def test_a_stalled_model_is_given_up_at_its_deadline(run, settings, monkeypatch, stall):
    monkeypatch.setattr(transport, "SILENCE_SECONDS", 1)
    monkeypatch.setattr(transport, "MAX_REPLY_SECONDS", 3)
    with stalling_model(stall) as server:
        settings.CHAT_BASE_URL, settings.CHAT_MODEL = server.url, "any"
        task = run("Hello").task
        assert server.hung_up.wait(15)
    cause = "went on for too long" if stall == "with empty events" else "did not answer in time"
    assert (task.state, task.reason, cause in task.notice) == ("failed", "model-error", True)


@pytest.mark.parametrize("name", ["any", ""], ids=["a reply", "the list of models"])
def test_testing_a_model_has_the_same_deadline(settings, monkeypatch, name):
    monkeypatch.setattr(transport, "SILENCE_SECONDS", 1)
    with stalling_model("with comments") as server:
        settings.CHAT_BASE_URL, settings.CHAT_MODEL = server.url, name
        assert "did not answer in time" in health_check.problem_with(configured_endpoint())


@pytest.mark.parametrize("stall", ["before the headers", "with comments"])
def test_an_encrypted_connection_is_broken_off_too_after_it_has_served_before(settings, monkeypatch, tmp_path, stall):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=model"]
    make += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(make, check=True, capture_output=True)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr(transport, "SILENCE_SECONDS", 2)
    with stalling_model(stall, answers_first=1, tls=tls) as server:
        settings.CHAT_BASE_URL, settings.CHAT_MODEL = server.url, "any"
        assert "It answers" in health_check.problem_with(configured_endpoint())
        assert "did not answer in time" in health_check.problem_with(configured_endpoint())
        assert (server.hung_up.wait(15), len(set(server.ports))) == (True, 1)


def test_a_task_s_time_runs_out_in_the_middle_of_a_request_and_it_asks_how_to_go_on(run, model, monkeypatch):
    never = threading.Event()
    script = model.script(say("Half a", never), say("Whole."))
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_MINUTES", 0.1)
        task = run(script.marker).task
    never.set()
    assert (task.state, task.reason, task.answer) == ("awaiting-confirmation", "limit", "")
    assert task.notice.startswith("This has taken 0.1 minutes of work.")
    conversations.continue_task(task.pk, acting_user=task.user)
    loop.run_task(task.pk)
    assert Task.objects.get(pk=task.pk).answer == "Whole."


def test_stop_keeps_the_last_words_of_a_stalled_model(live, model):
    never, intern = threading.Event(), live.api("intern")
    task = intern.start(model.script(say("The last words", never)).marker)
    with intern.events(task) as events:
        seen = []
        while text_of(seen) != "The last words":
            seen.append(next(events))
        intern.post(f"tasks/{task['id']}/cancel/").raise_for_status()
        seen += events
    never.set()
    assert (text_of(seen), intern.task(task)["answer"]) == ("The last words", "The last words")


def test_one_person_s_slow_tasks_leave_workers_for_a_colleague(live, model, make_user, api_of):
    go_on, busy = threading.Event(), api_of(make_user())
    script = model.script(lambda _: go_on.wait(300) and say("Done."))
    try:
        tasks = [busy.start(script.marker) for _ in range(130)]
        eventually(lambda: len(script.requests) >= 64, 120)
        assert live.api("intern").use("search_tickets")["state"] == "done"
        assert len(script.requests) == 64
    finally:
        go_on.set()
    assert {busy.settled(task)["answer"] for task in tasks} == {"Done."}
    assert len(script.requests) == 130


def test_a_request_is_on_record_before_it_leaves_and_stays_if_its_worker_is_killed(live, model):
    never, intern = threading.Event(), live.api("intern")
    script = model.script(say(never), say("Done."))
    task = intern.start(script.marker)
    eventually(lambda: script.requests)
    live.kill("agent-worker")
    assert intern.settled(task)["answer"] == "Done."
    never.set()
    lost, answered = intern.get(f"tasks/{task['id']}/trace/").json()["entries"]
    assert lost["sent"]["messages"][-1]["text"] == script.requests[0]["messages"][-1]["content"]
    assert ("No answer" in lost["error"], answered["error"], answered["said"]["text"]) == (True, "", "Done.")
