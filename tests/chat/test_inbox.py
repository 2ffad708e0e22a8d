import threading
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone
from playwright.sync_api import expect

from agents.models import Task
from chat.inbox.mail_notices import mail_notices
from permissions.models import User
from tests.support.fake_model import call, say
from tests.support.pages import press, send, settled
from tests.support.stack import free_port
from tests.support.waiting import eventually
from tools.models import RiskRule


def test_a_task_outlives_its_tab_and_is_news_until_it_has_been_seen(page, page_of, person, model, api_of):
    send(page, "Seen as it ends")
    settled(page)
    eventually(lambda: not Task.objects.filter(user=person, is_unread=True).exists())
    go_on = threading.Event()
    send(page, f"Unseen {model.script(say('Start', go_on, ' and end.')).marker}")
    expect(page.locator(".partial").last).to_have_text("Start")
    page.close()
    api_of(person).ask("A program's task is nobody's news")
    page = page_of(person, "/inbox/")
    expect(page.locator("#inbox")).to_contain_text("Nothing waits for you")
    go_on.set()
    expect(page.locator("#badge")).to_have_text("1")
    page.locator("#inbox").get_by_role("link", name="Unseen").click()
    expect(page.locator(".turn").last).to_contain_text("Start and end.")
    eventually(lambda: not Task.objects.filter(user=person, is_unread=True).exists())
    expect(page.locator("#badge")).to_be_hidden()


def test_cards_questions_and_colleagues_notices_wait_in_the_inbox(page_of, person, model, api_of, live):
    page, api, colleague = page_of(person, "/inbox/"), api_of(person), live.api("intern")
    card = api.use("create_ticket", title="T", description="D")
    api.ask(model.script(call("ask_employee", question="Which?", options=["A", "B"])).marker)
    colleague.approve(colleague.use("notify_colleague", colleague=person.username, text="Lunch?"))
    expect(page.locator("#badge")).to_have_text("3")
    expect(page.locator("#inbox li")).to_contain_text(["has a question", "needs your approval", "Lunch?"])
    press(page, "Dismiss")
    api.approve(card)
    expect(page.locator("#inbox li")).to_contain_text(["has a question"])
    expect(page.locator("#badge")).to_have_text("1")


def test_a_second_approver_sees_a_card_arrive_and_sees_it_withdrawn(clerk, make_user, page_of):
    approver = make_user(rows=[("accounts", "all")])
    rule = RiskRule.objects.create(name="All", tool="set_limit", test="always", approver=approver.roles.get())
    try:
        page = page_of(approver, "/inbox/")
        task = clerk.approve(clerk.use("set_limit", account="A-east", limit=5))
        expect(page.locator(".card .badge")).to_have_text("Needs your approval")
        expect(page.locator("#badge")).to_have_text("1")
        own = page_of(clerk.user, f"/c/{task['conversation']}/")
        expect(own.locator("#badge")).to_be_hidden()
        press(own, "Withdraw")
        expect(page.locator(".card .badge")).to_have_text("Withdrawn")
        expect(page.locator("#badge")).to_be_hidden()
    finally:
        rule.delete()


def test_a_browser_notice_comes_only_when_asked_for_and_holds_none_of_the_work(page_of, person, api_of):
    page, api = page_of(person, "/settings/", permissions=["notifications"]), api_of(person)
    page.evaluate("""() => {
        document.hasFocus = () => false;
        window.shown = [];
        const construct = (real, given) => shown.push(given[1].body) && new real(...given);
        window.Notification = new Proxy(Notification, {construct});
    }""")
    api.use("create_ticket", title="Before", description="D")
    expect(page.locator("#badge")).to_have_text("1")
    page.get_by_label("In this browser").check()
    eventually(lambda: page.evaluate("localStorage.length"))
    api.use("create_ticket", title="After", description="D")
    expect(page.locator("#badge")).to_have_text("2")
    assert page.evaluate("shown") == ["A task needs your approval"]


@pytest.fixture
def mails(settings):
    received = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            received.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    server = Controller(Handler(), "127.0.0.1", free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.PUBLIC_URL = "127.0.0.1", server.port, "https://work.example"
    yield received
    server.stop()


def test_one_mail_tells_of_what_was_left_unseen_even_after_the_mail_server_was_away(person, api_of, mails, settings):
    for title in ("Secret plan", "Other"):
        api_of(person).use("create_ticket", title=title, description="D")
    now, tasks = timezone.now(), Task.objects.filter(user=person)
    for mailed_until, waited in ((None, 5), (now - timedelta(hours=1), 1)):
        User.objects.filter(pk=person.pk).update(mailed_until=mailed_until, language="zh-hans")
        tasks.update(waiting_since=now - timedelta(minutes=waited))
        mail_notices()
    assert mails == []

    User.objects.filter(pk=person.pk).update(mailed_until=now - timedelta(hours=1))
    tasks.update(waiting_since=now - timedelta(minutes=5))
    port, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    with pytest.raises(ConnectionRefusedError):
        mail_notices()
    settings.EMAIL_PORT = port
    mail_notices()
    mail_notices()
    [mail] = mails
    assert mail["To"] == person.email
    assert mail.get_content().split()[:3] == ["有任务等你确认", "(2)", "https://work.example/inbox/"]
    assert "Secret" not in mail.get_content()
