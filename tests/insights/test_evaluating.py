import threading

import pytest
from django.core.exceptions import ValidationError

from insights.evaluation import gate, runs
from insights.evaluation.answer_matching import mentions
from insights.models import AgentCase, GoldenQuestion, Run
from knowledge.inference.client import InferenceUnavailable
from tests.support.fake_model import call, say
from tests.support.waiting import eventually

RUNS = "/admin/console/evaluations/"


def test_a_search_run_is_compared_with_the_one_before(stack, db, admin_client, admin_user):
    kept = [
        GoldenQuestion.objects.filter(filename=name).first().pk for name in ("it-equipment.md", "discount-authority.md")
    ]
    GoldenQuestion.objects.exclude(pk__in=kept).delete()

    def finished():
        address = admin_client.post(RUNS, {"kind": "search"})["Location"]
        assert "0 / 2" in admin_client.get(address).text
        eventually(lambda: runs.advance() or not Run.objects.filter(finished_at=None).exists())
        return admin_client.get(address)

    assert "2 of 2 passed" in finished().text
    GoldenQuestion.objects.filter(pk=kept[0]).update(phrase="no passage says this")
    page = finished()
    assert ("In the previous run, 2 of 2" in page.text, "Refresh" in page) == (True, False)
    assert [one.golden_id for one in page.context["compared"].broken] == kept[:1]

    run = runs.start("search", acting_user=admin_user)
    with pytest.raises(ValidationError, match="already in progress"):
        runs.start("search", acting_user=admin_user)
    admin_client.post(f"{RUNS}{run.pk}/")
    assert "Stopped" in admin_client.get(RUNS).text


def test_the_gate_gives_up_while_inference_is_down(db, monkeypatch):
    def search(*_, **__):
        raise InferenceUnavailable

    monkeypatch.setattr(runs, "search", search)
    monkeypatch.setattr(runs, "TURN_SECONDS", 0.1)
    monkeypatch.setattr(gate, "STALL_SECONDS", 0)
    with pytest.raises(ValidationError, match="inference server"):
        gate.run_gate()
    assert Run.objects.first().is_cancelled


@pytest.mark.parametrize(
    ("answer", "words", "is_said"),
    [
        ("In 2025.", "2026", False),
        ("2.54 kg", "2.5", False),
        ("See [1].", "1", False),
        ("On 2026-03-04.", "3", False),
        ("11,200", "1,200", False),
        ("15 days", "5 days", False),
        ("SO-2041015", "SO-204101", False),
        ("SO-204101", "204101", True),
        ("On 2026-03-04.", "2026", True),
        ("¥1,200.00", "1200", True),
        ("共1.5万元", "15000", True),
        ("It is 5 Days.", "5 days", True),
    ],
)
def test_an_expected_figure_is_matched_exactly(answer, words, is_said):
    assert mentions(answer, words) is is_said


def test_workers_play_agent_cases_as_dry_runs_with_progress(live, model, make_user, client_of, unique):
    user, go_on = make_user(department="Support"), threading.Event()
    ticket = call("create_ticket", title=unique, description="D")
    first, good = model.script(say("Hello.")), model.script(ticket, say("It costs 1,200 (about)."))
    asking = model.script(call("ask_employee", question="Which?", options=["a", "b"]), ticket, say(go_on, "Wrong."))
    expected = {"user": user, "question": "Masked", "must_say": "1200\n(about)"}
    AgentCase.objects.create(replayed=[first.marker, good.marker], must_call=["create_ticket"], **expected)
    AgentCase.objects.create(replayed=[asking.marker], must_not_call=["create_ticket"], **expected)
    client = client_of(make_user(labels=["tasks.review"], is_superuser=True, is_staff=True))
    try:
        address = client.post(RUNS, {"kind": "agent"})["Location"]
        eventually(lambda: "1 / 2" in client.get(address).text)
        go_on.set()
        page = eventually(lambda: "Refresh" not in (now := client.get(address)) and now)
        assert [one.remarks for one in page.context["compared"].outcomes] == [
            [],
            ["It called create_ticket.", "The answer lacks “1200”.", "The answer lacks “(about)”."],
        ]
        assert first.marker in good.sent
        assert (live.api("support").tickets(unique), user.conversations.filter(deleted_at=None).count()) == ([], 0)
    finally:
        AgentCase.objects.filter(user=user).delete()


def test_a_case_that_an_administrator_writes_is_asked_with_their_own_rights(db, admin_client, admin_user, make_user):
    borrowed = AgentCase.objects.create(user=make_user(), question="Theirs", replayed=["Theirs"])
    own = AgentCase.objects.create(user=make_user(is_superuser=True), question="A colleague's")
    for one in (borrowed, own):
        admin_client.post(f"/admin/insights/agentcase/{one.pk}/change/", {"question": "Mine", "must_say": "Probe"})
    assert list(AgentCase.objects.filter(must_say="Probe").values_list("pk", "user")) == [(own.pk, admin_user.pk)]
    assert "Theirs" not in admin_client.get("/admin/insights/agentcase/").text
    assert runs.start("agent", acting_user=admin_user).outcomes.get().case == own
