"""Each page in two combinations of language, theme and width."""

import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from agents.models import Request
from tests.support.automation import run, save
from tests.support.examples import monday_in
from tests.support.fake_model import Turn, call, say
from tests.support.pages import press, reload, send, settled
from tests.support.paths import ROOT

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1440, "height": 900}
PACKAGES = ("agents", "audit", "chat", "common", "insights", "knowledge", "permissions", "privacy", "tools", "workmate")
CATALOGUE = Path("locale/zh_Hans/LC_MESSAGES/django")
NAMES = "WorkMate|English|CSV|JSON|API|PDF|Word|Excel|PowerPoint|Cookie|token|read|tasks|knowledge|approve|model|ms"
NAMES += "|Webhook|YAML|MCP|mcp|Python|UTC|Asia/Shanghai|yesterday|sales.rows|item.amount|item"
# What the demo's administrator wrote.
NAMES += "|calendar|mail|Order stock|Manager|Purchasing|Finance|Warehouse|Buyer|Accountant|Storekeeper|Priya Raman"
NAMES += "|Larkspur Instruments|Support"
# All that is shown or spoken, other than code and the company's own documents.
WORDS_ON_THE_PAGE = """() => {
    const copy = document.body.cloneNode(true);
    const data = '.source, .sources, .account, .chips, [name=time_zone], [data-name=tool] option, '
        + '[data-tool=create_watcher] .muted, .action tbody, .bars span, .box > h2';
    copy.querySelectorAll(`script, code, pre, svg, ${data}`).forEach(one => one.remove());
    const spoken = [...copy.querySelectorAll('*')].flatMap(one => [one.ariaLabel, one.title, one.placeholder]);
    return [document.title, copy.textContent, ...spoken].join(' ');
}"""


def faults_of(page, is_chinese):
    found = Axe().run(page).response["violations"]
    faults = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
    is_too_wide = "all => all.some(one => one.scrollWidth > one.clientWidth)"
    faults += ["too wide"] * page.locator("html, .scroller").evaluate_all(is_too_wide)
    if is_chinese:
        text = re.sub(rf"{NAMES}|u[0-9a-f]{{10}}|[A-Z]{{2}}-\d+|\d [KM]B|\.pdf", "", page.evaluate(WORDS_ON_THE_PAGE))
        faults += re.findall(r"[A-Za-z]{3,}", text)
    return faults


def automation_pages(api, user):
    order = {"item": "转子", "supplier": "青禾", "amount": 20_000, "needed_by": "2030-01-01"}
    request = Request.objects.get(call=api.approve(api.use("start_stock_order", **order))["calls"][0]["id"])
    post = {"id": "a", "tool": "notify_colleague", "arguments": {"colleague": "林晓棠", "text": "{{ b }}"}}
    playbook = save(api, post, name="日报", inputs=[{"name": "b", "default": "好"}])
    card = run(api, playbook, dry_run=True)["confirmations"][0]
    api.post(f"confirmations/{card['id']}/standing/", json={"digest": card["digest"], "until": monday_in(2)})
    task = api.ask(
        "定时",
        tool="create_schedule",
        arguments={"playbook": "日报", "repeat": "每周", "on_days": "周一", "at": "09:00"},
    )
    api.approve(task)
    user.conversations.update(title="对话")
    pages = [playbook["url"], f"{playbook['url']}edit/", "/schedules/?playbook=1", request.url]
    return [*pages, f"/c/{task['conversation']}/", "/requests/"]


@pytest.mark.parametrize(("locale", "theme", "viewport"), [("en-GB", "light", DESKTOP), ("zh-CN", "dark", PHONE)])
def test_no_page_has_a_serious_fault(page_of, new_page, live, make_user, api_of, model, locale, theme, viewport):
    user = make_user(department="Support", labels=["collections.create", "sales.report"], name="金明")
    api, options = api_of(user), {"locale": locale, "color_scheme": theme, "viewport": viewport}
    api.headers["Accept-Language"] = locale
    collection = api.collection("笔记")
    api.indexed(api.upload(collection, "坏.pdf", b"%PDF-1.7"))
    api.approve(api.use("remember_preference", preference="金额用万元。"))
    plan = {"steps": [{"text": "查询", "tool": "get_sales_report"}, {"text": "提单", "tool": "create_ticket"}]}
    reads = [
        ("get_sales_report", {}),
        ("search_knowledge", {"query": "加班"}),
        ("get_shipment", {"order_id": "SO-999999"}),
    ]
    script = model.script(
        Turn(calls=[("set_plan", plan), *reads]),
        call(
            "ask_employee",
            "见 [2]。\n\n| 甲 | 乙 |\n|-|-|\n| 1 | 2 |\n\n```\n1\n```",
            question="哪个？",
            options=["甲", "乙"],
        ),
        Turn(calls=[("create_ticket", {"title": title, "description": "说明"}) for title in "甲乙"]),
        say("好了。"),
    )
    script.marker = f"暗号{user.pk}号"
    user.conversations.update(title="对话")
    user.tokens.update(name="脚本")
    page, faults = page_of(user, **options), {}
    page.context.expected.append("404")

    def check(name, page=page):
        faults[name] = faults_of(page, locale == "zh-CN")

    page.locator("#composer textarea").fill("/sea")
    expect(page.locator("#commands")).to_be_visible()
    check("empty page")
    send(page, script.marker)
    settled(page, "awaiting-confirmation")
    for step in page.locator(".action > summary").all():
        step.click()
    check("question")
    page.locator("a.citation").click()
    expect(page.locator(".cited")).to_be_visible()
    check("source")
    page.keyboard.press("Escape")
    page.locator(".question [data-text]").first.click()
    page.locator(".edit summary").last.click()
    check("cards")
    conversation = page.url
    page.goto("/inbox/")
    check("inbox")
    page.goto(conversation)
    page.locator("[data-all=approve]").click()
    settled(page)
    trace = page.locator("footer a").get_attribute("href")
    if viewport == PHONE:
        page.locator("#menu").click()
    page.locator("#conversations button").first.click()
    check("receipt and menu")
    reload(page)
    page.locator("[data-rate=bad]").click()
    expect(page.locator("#rating")).to_be_visible()
    check("rating")
    paths = ["/knowledge/", f"/knowledge/{collection}/", "/settings/", "/accounts/", "/preferences/", "/security/"]
    paths += automation_pages(api, user)
    for path in (*paths, "/security/password/", "/security/second-factor/", trace, "/nowhere/"):
        page.goto(path)
        check(path)
    (stranger := new_page(live, **options)).goto("/")
    check("sign-in", stranger)
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_first_load_is_small_and_asks_nobody_else(page_of, person, live):
    page, responses = page_of(person, "about:blank"), []
    page.on("response", lambda response: responses.append(response))
    page.goto("/", wait_until="networkidle")
    assert len(responses) > 10
    assert {response.url.startswith(f"{live.url}/") for response in responses} == {True}
    assert sum(len(gzip.compress(response.body())) for response in responses) < 300_000


def test_a_card_is_raised_and_approved_by_keyboard_alone(page, unique):
    page.keyboard.type(f"/create_ticket title={unique} description=D\n")
    expect(page.locator("#announcer")).to_contain_text("A task needs your approval")
    for _ in range(4):
        page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("button", name="Approve")).to_be_focused()
    page.keyboard.press("Enter")
    expect(settled(page).locator(".card")).to_be_focused()


def test_settings_change_the_language_zone_and_theme_also_of_what_came_before(page, person):
    send(page, "/create_ticket title=Done description=Yes")
    settled(page, "awaiting-confirmation")
    conversation = page.url
    page.get_by_role("button", name=person.name).click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Language").select_option("简体中文")
    page.get_by_label("Time zone").select_option("Pacific/Kiritimati")
    page.get_by_label("Theme").select_option("Dark")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("已保存。")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.goto(conversation)
    expect(page.locator(".card h2")).to_have_text(re.compile("工单.*“Done”"))
    expect(page.locator(".card dd").nth(1)).to_have_text("Yes")
    press(page, "拒绝")
    assert settled(page).locator("time").get_attribute("datetime").endswith("+14:00")
    page.context.expected.append("400")
    send(page, "/get_shipment order_id=SO-999999")
    assert not re.search("[A-Za-z]", settled(page, turns=2).locator(".answer").first.inner_text())
    send(page, "长" * 20_001)
    expect(page.get_by_role("alert")).to_have_text(re.compile("^[^A-Za-z]*20,000[^A-Za-z]*$"))


def test_every_word_of_the_pages_is_translated_and_compiled(tmp_path):
    for folder in (*PACKAGES, "demo", "templates", "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run(
        ["make", "--file", ROOT / "Makefile", "messages", f"BIN={Path(sys.executable).parent}"],
        cwd=tmp_path,
        check=True,
    )
    counted = subprocess.run(["msgfmt", "--statistics", "-o-", f"{CATALOGUE}.po"], cwd=tmp_path, capture_output=True)
    assert re.fullmatch(rb"\d+ translated messages.\n", counted.stderr)
    assert (tmp_path / f"{CATALOGUE}.mo").read_bytes() == (ROOT / f"{CATALOGUE}.mo").read_bytes()
