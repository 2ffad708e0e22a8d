"""A department's folder goes into a collection from admin."""

import re

from playwright.sync_api import expect

from knowledge.models import Collection, Document
from tests.support.pages import press


def drop(page, folder):
    """A real drop, since a script cannot make a folder's entries."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 700, "y": 300, "data": data})


def test_a_dropped_folder_is_uploaded_with_its_new_collection_and_outlasts_a_mistake(page_of, tmp_path, unique):
    folder = tmp_path / "HR"
    (folder / "Leave").mkdir(parents=True)
    for number in range(130):
        (folder / f"Leave/rule {number}.md").write_text(f"Rule {number}.")
    for name in ("rule 1.md", "tour.mp4", ".DS_Store"):
        (folder / name).write_text("Words.")
    page = page_of("admin", "/admin/knowledge/collection/add/")
    page.wait_for_load_state()
    drop(page, folder)
    expect(page.locator("#uploader")).to_contain_text("Files to upload when you save: 132")
    press(page, "Save")
    expect(page.locator("#uploader")).to_contain_text(re.compile(r"Name\W+This field is required"))

    page.get_by_label("Name").first.fill(unique)
    press(page, "Save")
    expect(page.locator("#uploader")).to_contain_text("Uploaded: 131 of 132", timeout=120_000)
    expect(page.locator("#uploader li")).to_have_text(["HR/tour.mp4: Files of this type are not read."])
    names = set(Collection.objects.get(name=unique).documents.values_list("filename", flat=True))
    assert (len(names), {"HR/rule 1.md", "HR/Leave/rule 1.md"} < names) == (131, True)


def test_an_administrator_adds_a_folder_to_a_collection_that_is_not_shared_with_them(page_of, make_user, tmp_path):
    collection = Collection.objects.create(name="Private", owner=make_user())
    (tmp_path / "pay.md").write_text("Pay day is the 25th.")
    page = page_of("admin", f"/admin/knowledge/collection/{collection.pk}/change/")
    with page.expect_file_chooser() as chooser:
        press(page, "Add a folder")
    chooser.value.set_files(tmp_path)
    expect(page.locator("#uploader")).to_contain_text("Uploaded: 1 of 1")
    assert Document.objects.get(collection=collection).filename == f"{tmp_path.name}/pay.md"
