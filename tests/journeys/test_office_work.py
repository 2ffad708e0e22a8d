"""Everyday jobs that take several tools, in a real browser and against the demo company's real servers."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import docx
import httpx2
from playwright.sync_api import expect

from tests.support.fake_model import call, last_result, say
from tests.support.pages import send


def approve_the_one_card(page):
    expect(page.locator(".card.awaiting")).to_have_count(1)
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".turn").last).to_have_attribute("data-state", "done")


def test_the_week_s_tickets_become_a_report_that_is_posted_after_one_card(live, model, sign_in, unique):
    today, seen = datetime.now(ZoneInfo("Asia/Shanghai")), {}

    def chart(request):
        seen.update(last_result(request))
        return call(
            "make_chart",
            result=seen["reference"],
            kind="bar",
            title="本周工单",
            label_column="status",
            value_columns=["count"],
        )

    def text():
        return f"Tickets {unique}: " + ", ".join(f"{row['status']} {row['count']}" for row in seen["data"]["rows"])

    script = model.script(
        call("search_tickets", from_date=f"{today - timedelta(today.weekday()):%Y年%m月%d日}", query="a"),
        lambda request: call("summarise_result", result=last_result(request)["reference"], group_by=["status"]),
        chart,
        lambda _: call("make_report", title="Weekly tickets", text=text(), tables=[seen["reference"]]),
        lambda _: call("post_to_group", group="support team", text=text()),
        say("The report is posted."),
    )
    page, group_page = sign_in(live, "support"), re.search(r"Group chat: (\S+)", live.output)[1]
    send(page, f"Report this week's tickets to the support group {script.marker}")
    expect(page.locator(".card")).to_contain_text("Post to “Support team” on Feishu")
    expect(page.get_by_role("img", name="本周工单")).not_to_have_js_property("naturalWidth", 0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Weekly tickets.docx").click()
    assert len(docx.Document(download.value.path()).tables[0].rows) == len(seen["data"]["rows"]) + 1
    assert unique not in httpx2.get(group_page, trust_env=False).text
    approve_the_one_card(page)
    assert httpx2.get(group_page, trust_env=False).text.count(f"{text()}\n\n— Priya Raman") == 1


def test_a_meeting_is_moved_to_a_time_in_another_zone(live, model, sign_in, unique):
    north = live.api("north")
    north.approve(north.use("create_event", title=unique, start="2031-03-20 16:00", end="2031-03-20 16:45"))
    days = {"query": unique, "first_day": "2031-03-01", "last_day": "2031-04-30"}

    def move(request):
        [event] = last_result(request)["data"]["events"]
        return call("update_event", event_id=event["id"], start="1 April 2031, 9:00 am", time_zone="Europe/London")

    script = model.script(call("list_events", **days), move, say("It is moved."))
    page = sign_in(live, "north")
    send(page, f"Move it to nine in London on 1 April {script.marker}")
    for shown in ("Europe/London", "09:00", "Asia/Shanghai", "16:00", "Before", "After"):
        expect(page.locator(".card")).to_contain_text(shown)
    approve_the_one_card(page)
    [event] = north.use("list_events", time_zone="UTC", **days)["calls"][0]["result"]["data"]["events"]
    assert (event["start"][:16], event["end"][:16]) == (
        "2031-04-01T08:00",
        "2031-04-01T08:45",
    )  # London is on summer time.


def test_a_mail_is_answered_from_a_draft_without_a_model(live, sign_in, unique):
    west, north = live.api("west"), live.api("north")
    draft = north.use("draft_mail", to=["west@larkspur.example"], subject=unique, body="能周五交货吗？")["calls"][0]
    north.approve(north.use("send_mail", draft=draft["result"]["reference"]))
    page = sign_in(live, "west")
    send(page, f"/search_mail {unique}")
    mail_id = page.locator("td", has_text=re.compile("^mail-")).inner_text()
    send(page, f"/draft_reply mail_id={mail_id} body=可以，周五上午。")
    expect(page.locator(".turn").last).to_contain_text("not yet sent")
    page.get_by_role("button", name="Review").click()
    for shown in ("north@larkspur.example", f"Re: {unique}", "可以，周五上午。"):
        expect(page.locator(".card")).to_contain_text(shown)

    def answers():
        return north.use("search_mail", query=unique)["calls"][0]["result"]["data"]["mails"]

    assert answers() == []
    approve_the_one_card(page)
    assert [mail["subject"] for mail in answers()] == [f"Re: {unique}"]
    assert "answered" in west.use("search_mail", query=unique)["calls"][0]["result"]["data"]["mails"][0]["status"]
