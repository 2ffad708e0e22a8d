"""Documents through the API and the commands, indexed by the real workers."""

import io

import docx
import fpdf
import openpyxl
import pytest

SENTENCE = "The quarry gate code changes every Thursday"


def saved(save):
    save(buffer := io.BytesIO())
    return buffer.getvalue()


def files():
    word, book, pdf = docx.Document(), openpyxl.Workbook(), fpdf.FPDF()
    word.add_paragraph(SENTENCE)
    book.active.append(["Rule"])
    book.active.append([SENTENCE])
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.cell(text=SENTENCE)
    return {
        "a.md": f"# Gates\n\n{SENTENCE}".encode(),
        "a.txt": f"{SENTENCE}\0".encode(),
        "a.html": f"<p>{SENTENCE}</p>".encode(),
        "a.pdf": bytes(pdf.output()),
        "a.docx": saved(word.save),
        "a.xlsx": saved(book.save),
    }


def test_every_format_is_indexed_and_found_by_its_owner_alone(stack):
    admin = stack.api("admin")
    collection = admin.collection()
    documents = [admin.upload(collection, name, content) for name, content in files().items()]
    assert [admin.indexed(document)["status"] for document in documents] == ["ready"] * 6
    hits = admin.search("When does the quarry gate code change?", top_k=6)
    assert {hit["filename"] for hit in hits if SENTENCE in hit["text"]} == files().keys()
    assert [hit["score"] for hit in hits] == sorted((hit["score"] for hit in hits), reverse=True)
    assert stack.api("east").search(SENTENCE, collection=collection) == []
    assert "quarry" not in str(stack.api("east").search(SENTENCE))

    assert admin.delete(f"documents/{documents[0]['id']}/").status_code == 204
    assert len(admin.get("documents/", params={"collection": collection}).json()["results"]) == 5
    assert "a.md" not in [hit["filename"] for hit in admin.search(SENTENCE, collection=collection)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("empty.txt", b"", "empty"), ("broken.pdf", b"%PDF-1.7 nonsense", "corrupt"), ("tool.exe", b"MZ", ".exe")],
)
def test_an_unreadable_file_fails_with_its_cause_and_holds_up_no_other(stack, tmp_path, name, content, cause):
    admin = stack.api("admin")
    collection = admin.collection()
    bad, good = admin.upload(collection, name, content), admin.upload(collection, "good.txt", b"Fine words.")
    assert (admin.indexed(bad)["status"], admin.indexed(good)["status"]) == ("failed", "ready")
    assert cause in admin.indexed(bad)["error"]

    (tmp_path / name).write_bytes(content)
    extracted = stack.run("extract", tmp_path / name, WORKMATE_HOME=str(tmp_path / "stopped"))
    assert (extracted.returncode, len(extracted.stderr.splitlines()), cause in extracted.stderr) == (1, 1, True)


def test_reading_a_collection_gives_no_right_to_change_it(stack):
    east = stack.api("east")
    document = east.get("documents/").json()["results"][0]
    assert east.post("collections/", json={"name": "Mine"}).status_code == 403
    assert east.delete(f"documents/{document['id']}/").status_code == 403
    upload = {"data": {"collection": document["collection"]}, "files": {"file": ("a.txt", b"Planted.")}}
    assert east.post("documents/", **upload).status_code == 403


def test_ingest_indexes_a_folder_says_who_sees_it_and_replaces_only_what_changed(live, tmp_path, unique):
    folder = tmp_path / unique
    (folder / "inner").mkdir(parents=True)
    (folder / "inner/parking.md").write_text("Zeppelins park on level three.")
    (folder / "parking.md").write_text("Bicycles park in the yard.")
    (folder / ".hidden.md").write_text("Not this.")
    (tmp_path / "outside.md").write_text("Nor this.")
    (folder / "link.md").symlink_to(tmp_path / "outside.md")

    first = live.run("ingest", folder)
    assert (first.returncode, "2 of 2 files" in first.stdout, "only admin" in first.stdout) == (0, True, True)
    assert "Zeppelins" not in str(live.api("support").search("zeppelins"))

    (folder / "inner/parking.md").write_text("Zeppelins park on the roof.")
    (folder / "empty.txt").touch()
    second = live.run("ingest", folder, "--share", "Support agent")
    assert (second.returncode, "the role Support agent" in second.stdout) == (1, True)
    assert "empty.txt: " in second.stderr
    hits = [hit for hit in live.api("support").search("zeppelins") if "Zeppelins" in hit["text"]]
    assert [(hit["filename"], hit["text"]) for hit in hits] == [("inner/parking.md", "Zeppelins park on the roof.")]


def test_extract_prints_markdown_without_a_server(stack, tmp_path):
    (tmp_path / "a.html").write_text("<h2>Gates</h2><p>请随手关门。</p>")
    assert (
        stack.run("extract", tmp_path / "a.html", WORKMATE_HOME=str(tmp_path), PYTHONIOENCODING="ascii").stdout
        == "## Gates\n\n请随手关门。\n"
    )
