"""Replacing a document, falling back on its last good file, and taking a replacement back."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import fpdf
import pytest
from django.apps import apps
from django.core.files.storage import default_storage

from knowledge import library, versions
from knowledge.indexing import indexer
from knowledge.models import Collection, Document, EarlierVersion
from permissions.models import User


def pdf_of(text):
    pdf = fpdf.FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.cell(text=text)
    return bytes(pdf.output())


def prices(api, collection):
    return [hit["text"] for hit in api.search("price of a widget", collection=collection)]


def test_the_good_version_stays_in_search_until_a_newer_one_is_ready(live, tmp_path, unique):
    file, admin = tmp_path / "prices.pdf", live.api("admin")
    file.write_bytes(pdf_of("A widget's price is 10."))
    assert live.run("ingest", file, "--collection", unique).returncode == 0
    collection = str(Collection.objects.get(name=unique).pk)

    file.write_bytes(pdf_of("A widget's price is 12.")[:300])
    truncated = live.run("ingest", file, "--collection", unique)
    assert (truncated.returncode, "stays in search" in truncated.stderr) == (1, True)
    assert prices(admin, collection) == ["A widget's price is 10."]

    document = admin.indexed(admin.upload(collection, "prices.pdf", b"%PDF-1.7 cut again"))
    for published in (False, True):
        admin.patch(f"documents/{document['id']}/", json={"published": published})
    assert (admin.indexed(document)["status"], prices(admin, collection)) == ("failed", ["A widget's price is 10."])

    document = admin.indexed(admin.upload(collection, "prices.pdf", pdf_of("A widget's price is 12.")))
    assert (document["status"], document["warning"]) == ("ready", "")
    assert prices(admin, collection) == ["A widget's price is 12."]


def test_the_good_version_stays_when_a_newer_one_keeps_stopping_the_indexer(make_collection):
    mine = make_collection()
    [document] = mine.add(prices="A widget's price is 10.")
    mine.put("prices.md", "Too much to read.")
    stuck = {"status": "indexing", "claim": document.pk, "attempts": indexer.MAX_ATTEMPTS}
    Document.objects.filter(pk=document.pk).update(**stuck)
    indexer.sweep()
    document.refresh_from_db()
    assert (document.status, document.warning) == ("failed", indexer.EARLIER_VERSION_STAYS)
    assert mine.found("widget") == ["A widget's price is 10."]


def test_a_good_file_that_failed_for_a_passing_cause_is_still_fallen_back_on(make_collection):
    mine = make_collection()
    [document] = mine.add(prices="A widget's price is 10.")
    Document.objects.filter(pk=document.pk).update(status="failed", error="The stored file cannot be opened.")
    mine.add(prices="")
    assert mine.found("widget") == ["A widget's price is 10."]


def test_a_record_that_other_people_now_see_never_falls_back_on_its_old_text(make_collection):
    mine = make_collection()
    mine.put("deal.md", "The east pays 10 for a widget.", place=library.Place("sales", "east"))
    mine.add()
    document = mine.put("deal.md", "", place=library.Place("sales", "south"))
    mine.add()
    assert (document.chunks.count(), document.earlier_versions.count()) == (0, 0)


def test_an_upload_replaces_the_same_path_says_so_and_can_be_taken_back(live):
    admin = live.api("admin")
    collection, other = admin.collection(), admin.collection()
    old, new = b"A widget's price is 10.", b"A widget's price is 12."
    first = admin.upload(collection, "prices.md", old)
    second = admin.upload(collection, "prices.md", new)
    again, elsewhere = admin.upload(collection, "prices.md", new), admin.upload(other, "prices.md", old)
    assert [one["replaced"] for one in (first, second, again, elsewhere)] == [False, True, False, False]
    assert first["id"] == second["id"] == admin.indexed(again)["id"]
    assert prices(admin, collection) == [new.decode()]

    path = f"documents/{first['id']}"
    admin.indexed(admin.post(f"{path}/restore/").raise_for_status().json())
    assert prices(admin, collection) == [old.decode()]
    [undone] = admin.get(f"{path}/versions/").json()["results"]
    admin.indexed(admin.post(f"{path}/restore/", json={"version": undone["id"]}).json())
    assert prices(admin, collection) == [new.decode()]
    assert admin.post(f"documents/{elsewhere['id']}/restore/", json={"version": undone["id"]}).status_code == 400

    in_folder = {"data": {"collection": collection, "path": "2026/prices.md"}, "files": {"file": ("prices.md", old)}}
    assert admin.post("documents/", **in_folder).json()["replaced"] is False

    [stored] = EarlierVersion.objects.filter(document=first["id"]).values_list("file", flat=True)
    assert default_storage.exists(stored)
    admin.delete(f"{path}/")
    assert not default_storage.exists(stored)


def test_a_reader_can_neither_list_nor_restore_earlier_versions(stack):
    east = stack.api("east")
    path = f"documents/{east.get('documents/').json()['results'][0]['id']}"
    assert [east.get(f"{path}/versions/").status_code, east.post(f"{path}/restore/").status_code] == [403, 403]


def test_only_the_latest_versions_are_kept(make_collection):
    mine = make_collection()
    for price in range(versions.KEPT + 3):
        document = mine.put("prices.md", f"Price {price}")
    mine.add()
    kept = [hashlib.sha256(f"Price {price}".encode()).hexdigest() for price in range(versions.KEPT + 1, 1, -1)]
    assert [version.sha256 for version in document.earlier_versions.all()] == kept


def test_documents_that_share_a_path_become_one_at_its_next_change(make_collection):
    mine = make_collection()
    twin, _ = mine.add(twin="A widget's price is 9.", prices="A widget's price is 10.")
    Document.objects.filter(pk=twin.pk).update(origin="prices.md", filename="prices.md")
    [document] = mine.add(prices="A widget's price is 12.")
    assert (mine.found("widget"), document.earlier_versions.count()) == (["A widget's price is 12."], 2)


@pytest.mark.slow
def test_ingests_at_once_make_one_document_of_each_file(live, tmp_path, unique):
    folder = tmp_path / unique
    folder.mkdir()
    for number in range(150):
        (folder / f"{number}.md").write_text(f"Rule {number}.")
    with ThreadPoolExecutor() as pool:
        assert [run.returncode for run in pool.map(lambda _: live.run("ingest", folder), range(3))] == [0, 0, 0]
    assert Collection.objects.get(name=unique).documents.count() == 150


def test_namesakes_from_two_folders_stay_apart_and_a_moved_folder_is_recognised(live, tmp_path, unique):
    for name in ("north", "west"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "prices.md").write_text(f"In the {name}, a widget's price is 10.")
    live.run("ingest", tmp_path / "north", tmp_path / "west", "--collection", unique)
    moved = (tmp_path / "west").rename(tmp_path / "moved")
    (moved / "prices.md").write_text("In the west, a widget's price is 12.")
    assert "prices.md: replaces" in live.run("ingest", moved, "--collection", unique).stdout
    assert sorted(prices(live.api("admin"), str(Collection.objects.get(name=unique).pk))) == [
        "In the north, a widget's price is 10.",
        "In the west, a widget's price is 12.",
    ]


def test_only_an_administrator_shows_again_what_an_administrator_unpublished(live, make_user, api_of):
    owner, admin = api_of(make_user(labels=["collections.create"])), User.objects.get(username="admin")
    collection = owner.collection()
    document = owner.indexed(owner.upload(collection, "prices.md", b"A widget's price is 10."))
    path, stored = f"documents/{document['id']}/", Document.objects.filter(pk=document["id"])
    owner.patch(path, json={"published": False})
    library.set_published(stored.all(), False, acting_user=admin)

    owner.patch(path, json={"published": False})
    assert owner.patch(path, json={"published": True}).status_code == 403
    owner.indexed(owner.upload(collection, "prices.md", b"A widget's price is 12."))
    owner.indexed(owner.post(f"{path}restore/").json())
    assert prices(owner, collection) == []

    library.set_published(stored.all(), True, acting_user=admin)
    assert [owner.patch(path, json={"published": shown}).status_code for shown in (False, True)] == [200, 200]


def test_an_upgrade_learns_from_the_audit_trail_what_administrators_unpublished(make_collection):
    mine = make_collection()
    by_owner, by_admin = mine.add(one="One.", two="Two.")
    library.set_published([by_owner], False, acting_user=mine.owner)
    library.set_published([by_admin], False, acting_user=User.objects.get(username="admin"))
    mine.collection.documents.update(unpublished_by_admin=False)
    import_module("knowledge.migrations.0003_earlier_versions").mark_unpublished_by_admins(apps, None)
    assert list(mine.collection.documents.filter(unpublished_by_admin=True)) == [by_admin]
