import os
import signal

import pytest
from django.core.files.base import ContentFile

from knowledge import library, sharing
from knowledge.indexing import indexer
from tests.knowledge.parsers.samples import new_pdf
from tests.tools.earlier import refusal
from tools.builtin.documents import parsing
from tools.builtin.documents.actions import read_document
from tools.plugin import ToolError
from tools.plugin.helpers.isolation import Slots, isolated
from tools.testing import Bench

HANDBOOK = "# 手册\n\n" + "".join(f"## 第{n}章\n\n" + f"第{n}章的规定。" * 150 + "\n\n" for n in range(12))


def text_of(envelope):
    return "".join(one["text"] for one in envelope["evidence"])


def test_a_long_file_gives_its_outline_then_every_part_and_is_parsed_once(monkeypatch):
    bench = Bench()
    file = bench.attach("手册.md", HANDBOOK.encode())
    first = bench.run(read_document, file=file)
    outline = first["data"]["outline"]
    assert not first["evidence"]
    assert list(dict.fromkeys(line["heading"] for line in outline)) == [f"手册 › 第{n}章" for n in range(12)]

    monkeypatch.delattr(parsing, "isolated")
    parts = [bench.run(read_document, file=file, part=n + 1) for n in range(first["data"]["parts"])]
    assert "".join(map(text_of, parts)) == "".join(f"第{n}章的规定。" * 150 for n in range(12))
    assert all(line["heading"] in {one["title"] for one in parts[line["part"] - 1]["evidence"]} for line in outline)
    assert "part 2" in parts[0]["next_actions"][0] and not parts[-1]["truncated"]
    assert "last part" in refusal(bench.run(read_document, file=file, part=99))
    assert "no page numbers" in refusal(bench.run(read_document, file=file, pages="1"))
    assert Bench().run(read_document, file=file)["error"]["code"] == "not_found"


def test_a_long_heading_is_not_cut_inside_a_personal_value():
    bench, kept = Bench(), "someone@x.example " + "a" * 110
    file = bench.attach("notes.md", f"# Write to {kept}\n\nSoon.".encode())
    assert [one["title"] for one in bench.run(read_document, file=file)["evidence"]] == [kept]


def test_pages_are_cited_by_number_and_a_short_file_comes_whole():
    pdf, bench = new_pdf(), Bench()
    for word in ("Apples", "Pears", "Plums"):
        pdf.text(50, 300, f"{word} are sold here.")
        pdf.add_page()
    file = bench.attach("fruit.pdf", bytes(pdf.output()))
    evidence = bench.run(read_document, file=file, pages="2-3")["evidence"]
    assert [(one["location"], one["text"]) for one in evidence] == [
        ("fruit.pdf, page 2", "Pears are sold here."),
        ("fruit.pdf, page 3", "Plums are sold here."),
    ]
    assert "Apples" in text_of(bench.run(read_document, file=file))
    assert "last page with text is 3" in refusal(bench.run(read_document, file=file, pages="9"))


def test_a_broken_file_is_refused_with_the_cause():
    bench = Bench()
    assert "corrupt" in refusal(bench.run(read_document, file=bench.attach("a.docx", b"not a document")))
    assert "either" in refusal(bench.run(read_document))


@pytest.mark.parametrize(
    ("work", "said"), [((signal.pause,), "after 1 seconds"), ((bytearray, 2**31), "memory"), ((os._exit, 9), "crashed")]
)
def test_a_child_that_stalls_swells_or_dies_is_reported(work, said):
    with pytest.raises(ToolError, match=said):
        isolated(*work, slots=Slots(1), seconds=1, memory=2**30)


def test_what_a_child_prints_does_not_spoil_its_answer():
    assert isolated(os.write, 1, b"noise", slots=Slots(1), seconds=30) == 5


def test_company_documents_are_read_with_the_persons_own_rights(stack, db, make_user, unique):
    owner, stranger = make_user(), make_user()
    eastern = make_user(department="Sales East", rows=[("tickets", "region")])
    shared, private = (sharing.create_collection(name, owner=owner, acting_user=None) for name in ("Open", "Closed"))
    shared.users.add(eastern)

    def add(collection, name, text, **place):
        about = library.FileInfo(f"{unique}/{name}", place=library.Place(**place))
        return library.add_document(collection, ContentFile(text.encode()), about, acting_user=None).document

    def read(user, name):
        bench = Bench()
        bench.user = user
        return bench.run(read_document, document=str(name))

    rules, secret = add(shared, "rules.md", "Open rules."), add(private, "rules.md", "Closed rules.")
    east, south = (add(shared, f"{one}.md", one, domain="tickets", region=one) for one in ("east", "south"))
    withdrawn = add(shared, "old.md", "Old rules.")
    while indexer.index_next_batch():
        pass
    library.set_published([withdrawn], False, acting_user=owner)

    chunk = f"chunk:{rules.chunks.get().pk}"
    for name in (rules.filename, f"{rules.filename.upper()}, page 1", rules.pk, chunk):
        assert [(one["id"], one["text"]) for one in read(eastern, name)["evidence"]] == [(chunk, "Open rules.")]
    assert text_of(read(eastern, east.filename)) == "east"

    missing = read(eastern, "nothing.md")
    assert missing["error"]["code"] == "not_found"
    for name in (secret.pk, f"chunk:{secret.chunks.get().pk}", south.filename, withdrawn.pk):
        assert read(eastern, name) == missing
    assert read(stranger, rules.filename) == read(owner, withdrawn.pk) == missing

    namesakes = refusal(read(owner, rules.filename))
    assert all(str(one) in namesakes for one in (rules.pk, secret.pk, "Open", "Closed"))
    assert text_of(read(owner, secret.pk)) == "Closed rules."
