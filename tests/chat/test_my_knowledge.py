import pytest
from playwright.sync_api import expect

from tests.support.pages import give_files, press, reload


@pytest.fixture
def owner(live, make_user):
    return make_user(department="Finance", labels=["collections.create"])


def test_a_collection_is_made_filled_shared_hidden_and_deleted(owner, person, page_of, api_of, unique):
    page, colleague = page_of(owner, "/knowledge/"), api_of(person)

    def is_found():
        return any(unique in hit["text"] for hit in colleague.search(f"wombat budget {unique}"))

    page.get_by_label("Name of a new collection").fill("Notes")
    press(page, "Create")
    expect(page.locator("#documents")).to_contain_text("No documents yet")
    page.wait_for_load_state()
    give_files(page, "drop", {"plan.md": f"The wombat budget {unique} is small.", "broken.pdf": "%PDF-1.7 and no more"})
    plan, broken = (page.locator("#documents li", has_text=name) for name in ("plan.md", "broken.pdf"))
    expect(plan.locator(".badge")).to_have_text("Ready")
    expect(broken.locator(".badge")).to_have_text("Failed")
    assert not is_found()
    page.get_by_label("A colleague, or your department").fill(person.name)
    press(page, "Share")
    expect(page.locator("#audiences")).to_contain_text(person.name)
    assert is_found()
    with page.expect_download() as download:
        plan.get_by_role("link").click()
    assert unique in download.value.path().read_text()
    assert page_of(person).request.get(plan.get_by_role("link").get_attribute("href")).status == 404

    press(plan, "Hide")
    expect(plan.locator(".badge")).to_have_text("Hidden")
    assert not is_found()
    press(plan, "Show")
    expect(plan.locator(".badge")).to_have_text("Ready")
    press(page.locator("#audiences"), "Remove")
    expect(page.locator("#audiences li")).to_have_count(1)
    assert not is_found()
    press(broken, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(broken).to_have_count(0)
    page.get_by_label("Name", exact=True).fill("Old notes")
    press(page, "Rename")
    expect(page).to_have_title("Old notes · WorkMate")
    press(page, "Delete the collection")
    press(page.get_by_role("dialog"), "Delete")
    expect(page).to_have_title("My knowledge · WorkMate")
    assert not owner.own_collections.exists()


def test_an_owner_shares_no_wider_than_their_own_department(owner, api_of, client):
    client.force_login(owner)
    path = f"/knowledge/{api_of(owner).collection()}/"
    for audience in ("everyone", "Larkspur Instruments", "Employee", "role:Employee", "Sales", "finance"):
        client.post(path, {"do": "share", "audience": audience})
    assert owner.own_collections.get().audience() == f"{owner.username}, the department Finance"


def test_without_the_right_no_collection_is_made(person, client):
    client.force_login(person)
    assert "may not create collections" in client.post("/knowledge/", {"name": "Mine"}).text
    assert not person.own_collections.exists()


def test_a_file_of_the_same_name_replaces_says_so_and_is_taken_back(owner, page_of, api_of):
    api = api_of(owner)
    collection = api.collection()
    document = api.indexed(api.upload(collection, "prices.md", b"A widget costs 10."))
    page = page_of(owner, f"/knowledge/{collection}/")

    def found():
        api.indexed(document)
        return [hit["text"] for hit in api.search("widget", collection=collection)]

    give_files(page, "drop", {"prices.md": "A widget costs 12."})
    expect(page.locator("#uploader ul")).to_contain_text("prices.md replaced the earlier file")
    assert found() == ["A widget costs 12."]
    page.get_by_text("Earlier versions").click()
    press(page, "Undo")
    expect(page.locator("#uploader ul")).to_be_empty()
    assert found() == ["A widget costs 10."]
    reload(page).get_by_text("Earlier versions").click()
    with page.expect_response("**/restore/"):
        press(page, "Restore")
    assert found() == ["A widget costs 12."]
