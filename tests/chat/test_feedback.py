from playwright.sync_api import expect

from insights.models import Feedback
from tests.support.fake_model import say
from tests.support.pages import assert_a_reload_shows_the_same, press, send, settled


def test_a_rating_with_its_reason_and_a_correction_are_stored_and_the_correction_is_taken_up(
    page, page_of, person, model, unique, make_user
):
    script = model.script(say("Ten days."), say("Five days, then."))
    send(page, script.marker)
    turn = page.locator(".turn").first
    press(turn, "Bad result")
    page.get_by_label("The answer is wrong").check()
    page.get_by_label("Comment").fill(f"Outdated {unique}")
    press(page, "Submit")
    press(turn, "Correct this")
    page.get_by_role("textbox", name="What should it have been?").fill("It is five.")
    press(page, "Submit")
    expect(settled(page, turns=2)).to_contain_text("Five days, then.")
    expect(turn.locator("[aria-pressed=true]")).to_have_text("Bad result")
    stored = Feedback.objects.filter(task__user=person).values_list("rating", "reason", "comment", "correction")
    assert list(stored.all()) == [("bad", "wrong", f"Outdated {unique}", "It is five.")]
    assert "Correction: It is five." in script.sent
    assert_a_reload_shows_the_same(page)
    reviewer = make_user(labels=["tasks.review"], is_staff=True, is_superuser=True)
    address = f"/admin/insights/feedback/{Feedback.objects.get(task__user=person).pk}/change/"
    expect(page_of(reviewer, address).get_by_text(f"Outdated {unique}")).to_be_visible()

    press(turn, "Good result")
    expect(turn.locator("[aria-pressed=true]")).to_have_text("Good result")
    assert list(stored.all()) == [("good", "", "", "It is five.")]


def test_only_a_task_that_has_ended_takes_feedback(person, api_of):
    api = api_of(person)
    task = api.use("create_ticket", title="T", description="D")
    assert api.post(f"tasks/{task['id']}/feedback/", json={"rating": "good"}).status_code == 409
