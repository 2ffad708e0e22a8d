"""Through the whole stack, with the connections that the demo makes."""

from datetime import date, timedelta


def result(task):
    envelope = task["calls"][-1]["result"]
    assert envelope["status"] == "ok", envelope
    return envelope


def test_a_mail_is_answered_from_a_draft_after_one_card(stack):
    west, finance = stack.api("west"), stack.api("finance")
    [mail] = result(west.use("search_mail", query="报销单"))["data"]["mails"]
    draft = result(west.use("draft_reply", mail_id=mail["id"], body="收到，周五前提交。"))["reference"]
    waiting = west.use("send_mail", draft=draft)
    assert finance.use("search_mail", query="周五前提交")["calls"][0]["result"]["status"] == "empty"
    assert result(west.approve(waiting))["data"]["accepted"] == ["finance@larkspur.example"]
    assert result(finance.use("search_mail", query="周五前提交"))["data"]["total"] == 1
    assert west.use("send_mail", draft=draft)["calls"][0]["result"]["error"]["code"] == "conflict"


def test_a_meeting_is_moved_across_time_zones_after_one_card(stack):
    west, last_day = stack.api("west"), date.today() + timedelta(15)  # noqa: DTZ011
    [call] = result(west.use("list_events", last_day=str(last_day), query="Thames"))["data"]["events"]
    waiting = west.use("update_event", event_id=call["id"], start="2090-07-03T09:00", time_zone="Europe/London")
    assert result(west.approve(waiting))["data"]["when"].endswith("Mon 3 Jul 2090, 16:00 to 16:45 Asia/Shanghai")
