"""Driving the chat as a person does."""

from playwright.sync_api import expect


def send(page, message):
    page.locator("#composer textarea").fill(message)
    page.locator("#send").click()


def settled(page, state="done", turns=None):
    """The last turn, once it is in that state."""
    if turns:
        expect(page.locator(".turn")).to_have_count(turns)
    expect(page.locator(".turn").last).to_have_attribute("data-state", state)
    return page.locator(".turn").last


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def reload(page):
    """A click returns before the page that it leads to has loaded, and Chromium may refuse to reload until then."""
    page.wait_for_load_state()
    page.reload()
    return page


def turns_html(page):
    return page.locator(".turn").evaluate_all(
        r"turns => turns.map(turn => turn.outerHTML.replace(/>\s+</g, '><').replaceAll(' open=\"\"', ''))"
    )


def assert_a_reload_shows_the_same(page):
    expect(page.locator("[aria-disabled], [data-copied]")).to_have_count(0)
    live = turns_html(page)
    assert turns_html(reload(page)) == live


def give_files(page, event, files):
    """Drops or pastes files, given as name and text."""
    page.evaluate(
        """([event, files]) => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) transfer.items.add(new File([text], name));
            const options = {bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer};
            document.activeElement.dispatchEvent(new (event === "drop" ? DragEvent : ClipboardEvent)(event, options));
        }""",
        [event, list(files.items())],
    )
