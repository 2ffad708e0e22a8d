import pytest

from tests.tools.imported.support import as_tool
from tools.imported.definitions import JSON, Definition, Parameter
from tools.testing import Bench, Reply, json_server

FIELDS = [
    Parameter(name=name, sent_as=name, place="field", shape={"type": "string"}, description="Text.")
    for name in ("job", "status")
]
CHANGE = Definition(key="POST /jobs", name="change", method="POST", path="/jobs", media_type=JSON, parameters=FIELDS)


def answered(reply, **arguments):
    with json_server({"POST /jobs": reply}) as server:
        return Bench(server.address, secret="own-credential").run(as_tool(CHANGE), **arguments)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ({"success": False}, "error"),
        ({"Success": "false", "created": 0}, "error"),
        ({"ok": False, "error": "channel_not_found"}, "error"),
        ({"errcode": 40058, "errmsg": "too long"}, "error"),
        ({"code": 500, "msg": "failed"}, "error"),
        ({"status": "error"}, "error"),
        ({"result": {"success": False}}, "error"),
        ({"data": None, "errors": [{"message": "No."}]}, "error"),
        ({"id": "P-1", "status": "declined"}, "partly-done"),
        ({"created": 3, "failed": 2}, "partly-done"),
        ({"success": True, "errors": ["Line 2 is unknown."]}, "partly-done"),
        ([{"success": True}, {"success": False}], "partly-done"),
        (Reply({"results": [{"status": 201}, {"status": 409}]}, 207), "partly-done"),
        (Reply(b"<multistatus/>", 207), "partly-done"),
        (Reply({"results": [{"status": 201}]}, 207), "ok"),
        ({"success": True, "errors": [], "error": None, "errcode": 0, "failed": 0}, "ok"),
        ({"code": 200, "msg": "Fine."}, "ok"),
        ({"id": 5, "code": 404, "name": "Room 404"}, "ok"),
        ({"id": "J-1", "status": "failed", "error": "Its last run broke."}, "ok"),
        (Reply(status=204), "ok"),
    ],
    ids=str,
)
def test_a_write_is_judged_by_what_its_answer_says(answer, status):
    assert answered(answer, job="J-1")["status"] == status


def test_an_answer_that_repeats_what_was_sent_reports_no_failure():
    assert answered({"status": "failed"}, status="failed")["status"] == "ok"


def test_an_answer_never_holds_the_connection_s_credential():
    assert answered({"seen": "own-credential"})["data"] == {"seen": "[SECRET]"}
