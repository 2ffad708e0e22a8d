import csv
import io
import json

import pytest

from permissions.rights import Rights, RowScope
from tests.support.fake_model import call, say
from tests.support.plugins import list_accounts, set_limit
from tools.gateway.filtering import RightsFilter
from tools.plugin import Mark, Marks
from tools.testing import EVERYTHING, Bench, Reply, json_server


@pytest.fixture
def large(clerk, target):
    target.accounts = [{"id": f"=账户{number}", "region": ("east", "south")[number % 2]} for number in range(4000)]
    return clerk


def test_a_large_result_is_a_counted_sample_for_the_model_and_whole_for_its_owner(large, model, stack):
    script = model.script(call("list_accounts"), say("Many."))
    [result] = [one["result"] for one in large.ask(script.marker)["calls"]]
    sent = script.requests[1]["messages"][-1]["content"]
    assert (len(sent.encode()) < 8000, "20 of 2,000" in sent, result["reference"] in sent) == (True, True, True)

    path = f"results/{result['reference']}/"
    assert len(large.get(f"{path}json/").json()["accounts"]) == 2000
    rows = list(csv.DictReader(io.StringIO(large.get(f"{path}csv/").content.decode("utf-8-sig"))))
    assert (len(rows), rows[0]["id"], {row["region"] for row in rows}) == (2000, "'=账户0", {"east"})
    assert stack.api("admin").get(f"{path}json/").status_code == 404


def test_a_result_closes_when_a_right_behind_it_is_lost_but_not_when_one_is_gained(large):
    path = f"results/{large.use('list_accounts')['calls'][0]['result']['reference']}/json/"
    role = large.user.roles.get()
    grant = role.domain_grants.get()
    role.domain_grants.create(domain=grant.domain, scope="own")
    assert large.get(path).status_code == 200
    grant.delete()
    assert large.get(path).status_code == 404


def test_an_attachment_is_its_owner_s_alone_and_is_never_served_as_a_page(stack):
    stored = stack.api("east").post("files/", files={"file": ("../报价.html", b"<script>1</script>")}).json()
    path = f"files/{stored['reference']}/"
    download = stack.api("east").get(path, headers={"Accept": "text/html"})
    assert (stored["name"], download.content) == ("报价.html", b"<script>1</script>")
    assert download.headers["Content-Type"] == "application/octet-stream"
    assert download.headers["Content-Disposition"].startswith("attachment")
    assert stack.api("admin").get(path).status_code == 404


def test_a_read_is_tried_again_within_a_bound_and_a_write_never():
    account = {"id": "A", "region": "east"}
    answers = iter([Reply(status=503), Reply(status=429), [account], [account], [account], *[Reply(status=502)] * 9])
    with json_server({"GET /accounts": lambda _: next(answers), "POST /limit": Reply(status=503)}) as server:
        bench = Bench(server.address, rows={"accounts": EVERYTHING})
        assert bench.run(list_accounts)["status"] == "ok"
        assert (
            "503 Service Unavailable: it has a fault" in bench.run(set_limit, account="A", limit=1)["error"]["message"]
        )
        assert bench.run(list_accounts)["error"]["retryable"]
    assert "".join(request.method[0] for request in server.requests) == "GGG" + "GGP" + "GGG"


UNTYPED = {
    "total": 2,
    "page": {"items": [{"Area": "east", "Pay": 1, "boss": {"pay": 2, "name": "Kim"}}, {"Area": "south", "Pay": 3}]},
    "unplaced": [{"Pay": 4, "note": "canary"}],
}
MARKS = Marks("staff", {Mark.REGION: ["area"], Mark.SENSITIVE: ["pay"], Mark.PERSONAL: ["name"]})


def test_untyped_json_keeps_only_the_rows_and_fields_that_are_granted():
    east = RowScope(regions=frozenset(["east"]))
    restricted = RightsFilter(Rights(rows={"staff": east}))
    assert restricted.apply(UNTYPED, MARKS) == {
        "page": {"items": [{"Area": "east", "boss": {"name": "Kim"}}]},
        "unplaced": [],
    }
    assert restricted.personal_values == {"Kim"}
    assert RightsFilter(Rights()).apply(UNTYPED, MARKS) is None
    wide = RightsFilter(Rights(rows={"staff": EVERYTHING}, fields={("staff", "pay"): [("show", east)]}))
    assert json.dumps(wide.apply(UNTYPED, MARKS)).lower().count("pay") == 2
