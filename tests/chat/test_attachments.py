import base64
import re

from playwright.sync_api import expect

from tests.support.fake_model import call, say
from tests.support.pages import give_files, press, reload, send, settled

PIXEL = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==")


def test_picked_dropped_and_pasted_files_go_with_the_message_and_are_cited(page, model):
    def read(request):
        return call("read_document", file=re.search(r"合同.txt, (f-\w+)", request["messages"][-1]["content"])[1])

    script = model.script(read, say("It is due in May [1]."))
    with page.expect_file_chooser() as chooser:
        press(page, "Attach")
    chooser.value.set_files({"name": "scan.png", "mimeType": "image/png", "buffer": PIXEL})
    give_files(page, "drop", {"合同.txt": "款项五月到期。", "wrong.txt": "Not this."})
    give_files(page, "paste", {"memo.mp3": "ID3"})
    expect(page.locator("#attachments [data-reference]")).to_have_count(4)
    press(page.locator("#attachments li", has_text="wrong.txt"), "Remove")
    reload(page)
    send(page, f"When is it due? {script.marker}")
    expect(settled(page).locator(".asked .chip")).to_have_text(["scan.png", "合同.txt", "memo.mp3"])
    expect(page.locator(".asked img")).to_have_js_property("naturalWidth", 1)
    expect(page.locator(".message")).to_have_text(f"When is it due? {script.marker}")
    expect(page.locator("#attachments li")).to_have_count(0)
    page.locator("a.citation").click()
    expect(page.locator("#source .cited")).to_have_text("款项五月到期。")


def test_an_upload_shows_its_progress_and_holds_the_message_back(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slowly = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 200_000}
    network.send("Network.emulateNetworkConditions", slowly)
    give_files(page, "drop", {"large.txt": "x" * 2_000_000, "empty.txt": ""})
    expect(page.get_by_role("alert")).to_have_text("empty.txt: This file is empty.")
    expect(page.get_by_role("progressbar", name="large.txt")).to_have_attribute("value", re.compile(r"^0\.\d*[1-9]"))
    send(page, "Read it")
    expect(page.get_by_role("alert")).to_contain_text("Wait for the upload")
    press(page, "Remove")
    press(page, "Send")
    expect(settled(page).locator(".chip")).to_have_count(0)


def test_an_attachment_opens_only_in_the_conversation_that_it_was_sent_to(person, api_of, unique):
    api = api_of(person)
    file = api.post("files/", files={"file": ("a.txt", f"Secret {unique}.".encode())}).json()["reference"]
    first = api.ask(f"/read_document\n[a.txt, {file}]")
    same = api.ask(f"/read_document file={file}", conversation=first["conversation"])
    other = api.use("read_document", file=file)
    assert [unique in task["answer"] for task in (first, same, other)] == [True, True, False]
    assert other["calls"][0]["result"]["error"]["code"] == "not_found"
    assert not [hit for hit in api.search(f"Secret {unique}") if unique in hit["text"]]
