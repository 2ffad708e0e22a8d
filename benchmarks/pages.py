"""Times the employee's pages in Chromium, on a little and on a lot.

python -m benchmarks.pages
"""

import gzip
import shutil
import tempfile
import time
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Page, Response, sync_playwright

from tests.support.fake_model import FakeModel, call, say
from tests.support.servers import serving
from tests.support.stack import Stack

ANSWER = "The **latest orders** are these [1].\n\n| Order | Amount |\n|---|---|\n" + "| One | 1,200.50 |\n" * 8
OLD_CONVERSATIONS = """
from agents.models import Conversation, Task
from permissions.models import User
user = User.objects.get(username="east")
for one in Conversation.objects.bulk_create(Conversation(user=user, title=f"Old {n}") for n in range(2000)):
    ended = dict(conversation=one, user=user, state="done", finished_at=one.created_at)
    Task.objects.bulk_create(Task(message=f"差旅 {n}", answer="住宿标准 is a rule. " * 40, **ended) for n in range(10))
"""
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def milliseconds(work: Callable[[], object], runs: int = 9) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times) * 1000


def conversation_of(turns: int, stack: Stack, model: FakeModel) -> str:
    """Each turn is a message, a real tool call with its table, and an answer."""
    conversation = None
    for _ in range(turns):
        script = model.script(call("search_orders"), say(ANSWER))
        conversation = stack.api("east").ask(f"Orders {script.marker}", conversation=conversation)["conversation"]
    return f"/c/{conversation}/"


def first_load(page: Page, stack: Stack) -> None:
    responses: list[Response] = []
    page.goto("/")
    page.get_by_label("Username").fill("east")
    page.get_by_label("Password").fill(stack.password)
    page.get_by_label("Password").press("Enter")
    page.wait_for_selector("#composer")
    page.goto("about:blank")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.on("response", keep := lambda response: responses.append(response))
    page.goto("/", wait_until="networkidle")
    page.remove_listener("response", keep)
    bodies = [response.body() for response in responses]
    plain, packed = sum(map(len, bodies)), sum(len(gzip.compress(body)) for body in bodies)
    print(f"First load: {len(bodies)} requests, {plain / 1000:.0f} KB, {packed / 1000:.0f} KB compressed")


def measure(page: Page, stack: Stack, model: FakeModel) -> None:
    def opening(path: str) -> float:
        return milliseconds(lambda: (page.goto(path), page.evaluate(PAINTED)))

    def getting(path: str) -> float:
        return milliseconds(lambda: page.request.get(path, fail_on_status_code=True).body(), 5)

    def typing() -> float:
        page.locator("#composer textarea").focus()
        return milliseconds(lambda: (page.keyboard.type("x"), page.evaluate(PAINTED)), 31)

    def first_word() -> None:
        word = f"w{time.monotonic_ns()}"
        page.locator("#composer textarea").fill(model.script(say(word)).marker)
        page.keyboard.press("Enter")
        page.wait_for_function(
            "word => document.querySelector('.turn:last-child').textContent.includes(word)", arg=word
        )

    first_load(page, stack)
    for messages in (10, 500):
        path = conversation_of(messages // 2, stack, model)
        print(f"{messages} messages: opens in {opening(path):.0f} ms, exports in {getting(f'{path}export/'):.0f} ms")
        while page.locator("#earlier").count():
            page.locator("#scroller").evaluate("scroller => scroller.scrollTop = 0")
            page.wait_for_timeout(200)
        page.locator("#scroller").evaluate("scroller => scroller.scrollTop = scroller.scrollHeight")
        print(f"  all loaded: a key shows in {typing():.0f} ms, an answer in {milliseconds(first_word):.0f} ms")
    stack.run("shell", "--command", OLD_CONVERSATIONS).check_returncode()
    print(f"2,000 conversations of 20 messages: the empty page opens in {opening('/'):.0f} ms")
    print(f"  search: {getting('/conversations/?query=住宿 rule'):.0f} ms")
    print(f"  search that finds nothing: {getting('/conversations/?query=zebra'):.0f} ms")


if __name__ == "__main__":
    fake = FakeModel()
    with (
        tempfile.TemporaryDirectory() as home,
        serving(fake.handler()) as address,
        Stack(home, "--demo", OPENAI_BASE_URL=f"{address}/v1") as running,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        measure(browser.new_context(base_url=running.url, bypass_csp=True).new_page(), running, fake)
