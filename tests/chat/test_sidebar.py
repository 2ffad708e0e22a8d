from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from agents.models import Conversation, Task
from audit.models import Event
from insights.retention.expiry import apply_retention
from tests.support.fake_model import call, say
from tests.support.pages import press, reload, send, settled
from tools.models import Call, StoredFile


def choose(page, title, what):
    press(page.locator("#conversations li", has_text=title), "Options")
    press(page.locator("#conversation-menu"), what)


def test_search_finds_chinese_and_english_anywhere_and_opens_at_the_match(talked, page_of, person, api_of):
    talked(("差旅问题", "一线城市住宿标准为每晚六百元。"), *[("More", "Filler.\n\n" * 5)] * 12)
    talked(("Laptops", "Replaced every 36 months."), ("And phones?", "100% after 30."))
    page = page_of(person)
    titles = page.locator("#conversations a > :first-child")
    for query, found in (("PHONES  replaced", ["Laptops"]), ("_", []), ("0%", ["Laptops"]), ("宿标", ["差旅问题"])):
        page.get_by_label("Search conversations").fill(query)
        expect(titles).to_have_text(found)
    expect(page.locator("#conversations mark")).to_have_text("宿标")
    titles.click()
    expect(page.locator(".answer", has_text="住宿标准")).to_be_in_viewport()
    assert [one["title"] for one in api_of(person).get("conversations/?query=六百").json()["results"]] == ["差旅问题"]


def test_rename_and_pin_and_show_more(talked, page_of, person):
    oldest = talked(("Oldest", "A."))
    for number in range(45):
        talked((f"Number {number}", "A."))
    page = page_of(person, f"/c/{oldest.pk}/")
    press(page, "Show more")
    choose(page, "Oldest", "Pin")
    expect(page.locator("#conversations ul").first).to_have_text("Oldest Options")
    choose(page, "Oldest", "Rename")
    page.keyboard.type("预算 2027")
    page.keyboard.press("Enter")
    expect(page).to_have_title("预算 2027 · WorkMate")
    reload(page)
    expect(page.locator("#conversations .group").first).to_have_text("Pinned")
    choose(page, "预算", "Unpin")
    expect(page.locator("#conversations .group")).to_have_text(["Today"])


def test_an_export_holds_the_answers_sources_and_record_and_loads_nothing(page, model, unique):
    script = model.script(
        call("search_knowledge", query="How often are laptops replaced?"),
        call("create_ticket", title=unique, description="D"),
        say("Every 36 months [1]. ![x](https://evil.example/?d=1)"),
    )
    send(page, f"Laptops {script.marker}")
    press(page, "Approve")
    settled(page)
    with page.expect_download() as download:
        choose(page, "Laptops", "Export")
    assert download.value.suggested_filename == f"Laptops {script.marker}.html"
    page = page.context.new_page()
    page.set_content(download.value.path().read_text())
    for shown in ("Every 36 months 1", "it-equipment.md", f"Done Open a service desk ticket titled “{unique}” TK-"):
        expect(page.locator("article")).to_contain_text(shown)
    assert page.locator("img, [href^=http]").count() == 0


def test_deleting_stops_its_tasks_removes_its_files_and_erases_the_rest_later(page, person, api_of):
    page.context.expected += ["WebSocket connection", "404"]
    api = api_of(person)
    file = api.post("files/", files={"file": ("a.txt", b"Mine.")}).json()["reference"]
    send(page, f"/create_ticket title=Doomed description=D\n[a.txt, {file}]")
    settled(page, "awaiting-confirmation")
    task, other = Task.objects.get(user=person), page.context.new_page()
    other.goto(page.url)
    card = api.get(f"tasks/{task.pk}/").json()["confirmations"][0]
    choose(page, "Doomed", "Delete")
    press(page.get_by_role("dialog"), "Delete")
    for tab in (page, other):
        expect(tab.locator("#welcome")).to_be_visible()
    expect(page.locator("#conversations li")).to_have_count(0)
    assert api.decide(card).status_code == 409
    asked = [
        api.get(path) for path in (f"tasks/{task.pk}/", f"conversations/{task.conversation_id}/", f"files/{file}/")
    ]
    asked.append(api.post("tasks/", json={"message": "Hi", "conversation": str(task.conversation_id)}))
    assert ([one.status_code for one in asked], StoredFile.objects.filter(user=person).count()) == ([404] * 4, 0)

    left = []
    for days in (29, 31):
        Conversation.objects.filter(user=person).update(deleted_at=timezone.now() - timedelta(days))
        apply_retention()
        left.append((Task.objects.filter(user=person).count(), Call.objects.filter(user=person).count()))
    assert left == [(1, 1), (0, 0)]
    assert Event.objects.filter(actor=person.username, action="conversation.delete").exists()


def test_a_conversation_with_a_write_in_flight_is_not_deleted(clerk, target):
    task, answers = clerk.use("set_limit", account="A-east", limit=5), []
    target.after_write = lambda: answers.append(clerk.delete(f"conversations/{task['conversation']}/").status_code)
    assert (clerk.approve(task)["state"], answers) == ("done", [409])
