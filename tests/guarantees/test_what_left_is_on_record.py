import html
import json
import os
import re
import zlib

import pytest

from agents.models import Exchange
from audit.models import Event
from common.text import map_strings
from knowledge.inference import client as inference
from knowledge.inference import hosted
from knowledge.models import InferenceRequest
from knowledge.search.hybrid import search
from permissions.rights import REVIEW_TASKS
from tests.knowledge.conftest import make_collection  # noqa: F401
from tests.support.fake_model import call, say
from tests.support.servers import JsonHandler, serving

PROTOCOL_WORDS = {"role", "content", "system", "user", "assistant", "tool", "type", "function"}
PROTOCOL_WORDS |= {"tool_calls", "tool_call_id"}


@pytest.fixture
def received(stack, db, settings):
    """The bodies that a hosted service gets. The real inference process answers for it."""
    own, bodies = inference._client(os.getpid()), []

    class Proxy(JsonHandler):
        def do_POST(self):
            bodies.append(self.body())
            self.answer(own.post(self.path, json=bodies[-1]).json())

    with serving(Proxy) as settings.INFERENCE_URL:
        inference._client.cache_clear()
        yield bodies
    inference._client.cache_clear()


def texts_in(value):
    texts = set()
    map_strings(value, texts.add)
    return texts


def test_a_hosted_service_gets_placeholders_and_search_still_works(received, make_collection):  # noqa: F811
    mine = make_collection()
    mine.add(a="Helena Voss keeps the safe's key: 138 1234 5678, password: canary-12", b="林晓棠 keeps the van's key.")
    found = search("Voss, Helena +8613812345678", acting_user=mine.owner, collection=mine.collection.pk)
    assert found.hits[0].chunk.text.startswith("Helena Voss keeps")
    assert not re.search("Helena|Voss|5678\\b|canary|林晓棠", json.dumps(received, ensure_ascii=False))
    reranked = next(body for body in received if "query" in body)
    assert len(asked := reranked["query"].split()) == 2
    assert all(placeholder in reranked["documents"][0] for placeholder in asked)
    kept = [json.loads(zlib.decompress(row.packed)) for row in InferenceRequest.objects.order_by("pk")]
    assert kept == received


def test_a_trusted_server_gets_the_real_text(received, settings):
    settings.INFERENCE_TRUSTED = True
    inference.embed(["Helena Voss"])
    assert (received[0]["input"], InferenceRequest.objects.count()) == (["Helena Voss"], 0)


def test_only_the_latest_hosted_requests_are_kept(received, monkeypatch):
    monkeypatch.setattr(hosted, "KEPT_REQUESTS", 2)
    for text in "abc":
        inference.embed([text])
    assert inference.is_up()
    assert sorted(json.loads(zlib.decompress(row.packed))["input"] for row in InferenceRequest.objects.all()) == [
        ["b"],
        ["c"],
    ]


def test_a_reviewer_sees_all_the_text_that_the_provider_received(stack, model, db, client, make_user):
    script = model.script(call("search_orders", "Looking."), say("Done."))
    task = stack.api("east").ask(f"{script.marker} <b>orders</b> of Helena Voss")
    client.force_login(make_user(labels=[REVIEW_TASKS], is_staff=True, is_superuser=True))
    for exchange, request in zip(Exchange.objects.filter(task=task["id"]), script.requests, strict=True):
        page = client.get(f"/admin/agents/exchange/{exchange.pk}/change/").text
        shown = json.loads(html.unescape(re.search("<pre[^>]*>(.*?)</pre>", page, re.S)[1]))
        assert texts_in([request["messages"], request["tools"]]) - texts_in(shown) <= PROTOCOL_WORDS
        assert "<b>orders" not in page
        assert Event.objects.filter(action="request.review", target=f"exchange:{exchange.pk}").count() == 1


def test_without_the_label_an_administrator_sees_only_that_a_request_was_made(stack, model, db, admin_client):
    script = model.script(say("Done."))
    exchange = Exchange.objects.get(task=stack.api("east").ask(script.marker)["id"])
    hosted.mask_and_record("embeddings", {"model": "m", "input": [script.marker]})
    pages = [f"agents/exchange/{exchange.pk}", f"knowledge/inferencerequest/{InferenceRequest.objects.get().pk}"]
    for page in (admin_client.get(f"/admin/{one}/change/").text for one in pages):
        assert REVIEW_TASKS in page and script.marker not in page
    assert re.search(r"east.*\d bytes", admin_client.get("/admin/agents/exchange/", {"q": "east"}).text, re.S)
