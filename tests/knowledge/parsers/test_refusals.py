import random
import subprocess
import sys

import docx
import pptx
import pytest

from knowledge.parsers import MAX_BYTES, SUFFIXES, Unreadable, office, parse
from knowledge.parsers.texts import plain
from tests.knowledge.parsers.samples import compound_file, new_pdf, refusal, saved, with_members, workbook
from tests.support.paths import ROOT


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
def test_an_empty_file_is_refused(suffix):
    assert "empty" in refusal(b"", f"file{suffix}")


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
def test_random_bytes_are_refused(suffix):
    assert refusal(random.Random(1).randbytes(3000), f"file{suffix}")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.csv"])
def test_white_space_alone_is_refused(name):
    assert "no text" in refusal(b" \n\n ", name)


@pytest.mark.parametrize("name", ["setup.exe", "README", "old.pages", "a.b\nc"])
def test_an_unknown_suffix_is_refused(name):
    assert "not supported" in refusal(b"text", name)


def test_the_case_of_a_suffix_does_not_matter():
    assert parse(b"Hello", "NOTES.TXT").markdown() == "Hello"


def test_an_oversized_file_is_refused():
    assert "100 MB" in refusal(bytes(MAX_BYTES + 1), "a.txt")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.pptx"])
def test_an_archive_that_unpacks_too_large_is_refused(name, monkeypatch):
    monkeypatch.setattr(office, "MAX_UNPACKED_BYTES", 1_000_000)
    assert "unpacks" in refusal(with_members(workbook(["a"]), {"filler": bytes(1_000_001)}), name)


def test_a_document_with_too_much_xml_is_refused(monkeypatch):
    monkeypatch.setattr(office, "MAX_XML_BYTES", 1000)
    assert "unpacks" in refusal(saved(docx.Document()), "a.docx")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.pptx"])
def test_an_encrypted_office_file_is_refused(name):
    assert "password" in refusal(compound_file({"EncryptionInfo": b"", "EncryptedPackage": b""}), name)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"<div>" * 5000 + b"deep", "a.html"),
        (b"<div>" * 900 + b"deep", "a.html"),
        (b"Top\n\n" + b">" * 500 + b" deep", "a.md"),
        (with_members(saved(docx.Document()), {"word/document.xml": "<p>" * 500 + "</p>" * 500}), "a.docx"),
        (b"Content-Type: message/rfc822\n\n" * 20 + b"Subject: deep\n\ndeep", "a.eml"),
    ],
    ids=["html", "shallower html", "markdown", "docx", "mail"],
)
def test_deep_nesting_is_refused(data, name):
    assert "nested too deeply" in refusal(data, name)


def small_files():
    pdf, document, deck = new_pdf(), docx.Document(), pptx.Presentation()
    pdf.text(50, 200, "Quarterly report")
    document.add_paragraph("Quarterly report")
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Quarterly report"
    return {"a.pdf": bytes(pdf.output()), "a.docx": saved(document), "a.pptx": saved(deck), "a.xlsx": workbook([1])}


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.pptx", "a.xlsx"])
def test_a_damaged_file_is_read_or_refused_and_nothing_else(name):
    data, chance = small_files()[name], random.Random(2)
    assert "corrupt" in refusal(data[:40], name)
    for _ in range(20):
        at = chance.randrange(len(data))
        try:
            assert parse(data[:at] + chance.randbytes(8) + data[at + 8 :], name).blocks
        except Unreadable as error:
            assert "\n" not in str(error)


def test_running_out_of_memory_is_not_blamed_on_the_file(monkeypatch):
    def exhausted(data):
        raise MemoryError

    monkeypatch.setattr(plain, "read", exhausted)
    with pytest.raises(MemoryError):
        parse(b"text", "a.txt")


def test_importing_the_package_loads_no_library():
    heavy = "{'django', 'lxml', 'pypdfium2', 'python_calamine', 'chardet', 'markdown_it', 'numpy'}"
    script = f"import sys, knowledge.parsers; print({heavy} & set(sys.modules))"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert result.stdout.strip() == b"set()"
