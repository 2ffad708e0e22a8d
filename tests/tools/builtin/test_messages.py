import base64
import hashlib
import hmac

import pytest

from tools.builtin.messages.actions import post_to_group
from tools.testing import Bench, Reply, json_server

TEXT = '周报 <at user_id="all">all</at> <!channel> [x](https://a.example) a<3'
SECRET = "SECsigning"


def signed(key, message):
    return base64.b64encode(hmac.new(key.encode(), message.encode(), hashlib.sha256).digest()).decode()


def feishu(asked):
    body = asked.json()
    is_signed = body.get("sign") == signed(f"{body.get('timestamp')}\n{SECRET}", "") and len(body["timestamp"]) == 10
    return {"code": 0, "msg": "success"} if is_signed else {"code": 19021, "msg": "sign match fail"}


def dingtalk(asked):
    stamp = asked.query.get("timestamp", "")
    is_signed = asked.query.get("sign") == signed(SECRET, f"{stamp}\n{SECRET}") and len(stamp) == 13
    return {"errcode": 0 if is_signed and asked.query["key"] == "k" else 310000, "errmsg": ""}


SERVICES = {
    "Feishu": (feishu, lambda body: body["content"]["text"]),
    "DingTalk": (dingtalk, lambda body: body["text"]["content"]),
    "WeCom": ({"errcode": 0, "errmsg": "ok"}, lambda body: body["text"]["content"]),
    "Slack": (Reply(b"ok"), lambda body: body["text"]),
    "Teams": (Reply(status=202), lambda body: body["attachments"][0]["content"]["body"][0]["inlines"][0]["text"]),
}


def post(service, answer=None, text=TEXT, secret=SECRET):
    with json_server({"POST /hook": answer or SERVICES[service][0]}) as server:
        bench = Bench({"Sales": f"{server.address}/hook?key=k"}, secret=secret, options={"service": service})
        return bench.run(post_to_group, group="sales", text=text), server.requests


@pytest.mark.parametrize("service", SERVICES)
def test_each_service_gets_one_message_in_its_own_shape_in_the_sender_s_name(service):
    result, [sent] = post(service)
    assert result["status"] == "ok"
    assert SERVICES[service][1](sent.json()).startswith("周报 ")
    assert b"tester, via WorkMate" in sent.body
    assert SECRET not in f"{sent.headers}{sent.body}{sent.query}"
    assert ("does not confirm" in result["data"]["outcome"]) == (service == "Teams")


@pytest.mark.parametrize(("service", "markup"), [("Feishu", "<at"), ("WeCom", "<at"), ("Slack", "<!channel")])
def test_text_cannot_mention_everyone(service, markup):
    assert markup not in SERVICES[service][1](post(service)[1][0].json())


@pytest.mark.parametrize(
    ("service", "answer", "code", "retryable"),
    [
        ("Feishu", feishu, "permission", False),
        ("DingTalk", dingtalk, "permission", False),
        ("Feishu", {"code": 11232, "msg": "frequency limited"}, "upstream", True),
        ("WeCom", {"errcode": 40058, "errmsg": "too long"}, "upstream", False),
        ("WeCom", Reply(b"<html>Proxy sign-in</html>"), "changed_format", False),
        ("Slack", Reply(b"no_service", 404), "permission", False),
        ("Slack", Reply(status=429), "upstream", True),
    ],
)
def test_a_refusal_is_an_error_even_under_http_200_and_is_not_sent_again(service, answer, code, retryable):
    result, requests = post(service, answer, secret="wrong")
    assert (result["error"]["code"], result["error"]["retryable"], len(requests)) == (code, retryable, 1)


def test_wecom_s_limit_counts_bytes_and_is_told_before_any_card():
    assert post("WeCom", text="x" * 2000)[0]["status"] == "ok"
    result, requests = post("WeCom", text="报" * 700)
    assert ("WeCom accepts 2,048" in result["error"]["message"], requests) == (True, [])


def test_dingtalk_never_gets_the_message_that_would_block_its_bot(stack):
    with json_server({"POST /hook": dingtalk}) as server:
        bench = Bench(f"{server.address}/hook?key=k", secret=SECRET, options={"service": "DingTalk"})
        statuses = [bench.run(post_to_group, group="test", text="Hi")["status"] for _ in range(22)]
    assert (statuses, len(server.requests)) == (["ok"] * 20 + ["error"] * 2, 20)


def test_a_person_is_offered_and_can_post_to_only_their_own_groups(stack):
    tools = {tool["name"]: tool for tool in stack.api("intern").get("tools/").json()["results"]}
    assert tools["post_to_group"]["parameters"]["properties"]["group"]["enum"] == ["All staff"]
    forbidden, missing = (stack.api("intern").use("post_to_group", group=one, text="Hi") for one in ("Sales team", "Q"))
    assert forbidden["calls"][0]["result"] == missing["calls"][0]["result"]
    assert "the choices are All staff" in missing["answer"]


def test_a_colleague_is_found_by_region_and_gets_a_notice_after_the_card(stack, unique):
    director, south = stack.api("director"), stack.api("south")
    [manager] = director.use("find_colleague", query="south", managers_only=True)["calls"][0]["result"]["data"][
        "colleagues"
    ]
    assert director.use("notify_colleague", colleague="Daniel", text=unique)["calls"][0]["status"] == "failed"
    task = director.use("notify_colleague", colleague=manager["email"], text=unique)
    assert unique not in south.get("notices/").text
    director.approve(task)
    [notice] = [one for one in south.get("notices/").json()["results"] if one["text"] == unique]
    assert notice["sender"] == "Helena Voss"
    assert director.post(f"notices/{notice['id']}/dismiss/").status_code == 404
    south.post(f"notices/{notice['id']}/dismiss/").raise_for_status()
    assert unique not in south.get("notices/").text
