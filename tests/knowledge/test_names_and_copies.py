"""Documents are found by their names, and copies crowd out nothing."""

from datetime import date

import pytest

from knowledge.search.hybrid import search

CONTRACT = "The supplier delivers each week. Either party may end this agreement with a notice period of {} days."
PARKING = (
    "Visitors park in the north yard behind the main gate. Staff cars need a permit from reception, which costs {} "
    "euros a month and must be shown behind the windscreen at all times."
)


def found(mine, query, **more):
    mine.add()
    hits = search(query, acting_user=mine.owner, collection=mine.collection.pk, **more).hits
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    return [hit.chunk.document.filename for hit in hits]


@pytest.mark.parametrize(
    ("query", "filename"),
    [
        ("Harrowgate notice period", "Harrowgate_contract.md"),
        ("Ellesmere notice period", "suppliers/Ellesmere/contract.md"),
        ("QP-7731", "QP-7731.txt"),
        ("qp7732", "QP-7732-rev2.txt"),
        ("华东物流的通知期", "华东物流合同.md"),
    ],
)
def test_a_document_is_found_by_its_name_or_folder(make_collection, query, filename):
    mine = make_collection()
    names = ["Harrowgate_contract.md", "suppliers/Ellesmere/contract.md", "QP-7731.txt", "QP-7732-rev2.txt"]
    for days, name in enumerate([*names, "华东物流合同.md", "Newest contract.md"], 1):
        mine.put(name, CONTRACT.format(days * 10), dated=date(2020 + days, 1, 1))
    assert found(mine, query)[0] == filename


def test_a_radical_matches_its_character_and_a_notes_mark_is_no_digit(make_collection):
    mine = make_collection()
    mine.put("a.md", "The limit is EUR 250¹.")
    mine.put("b.md", "The limit is EUR 2501.")
    mine.put("c.md", "各部\u2ed4须报备。")
    assert [found(mine, query)[0] for query in ("250", "2501", "部门", "部\u2ed4")] == ["a.md", "b.md", "c.md", "c.md"]


@pytest.mark.parametrize("copies", [4, 45])
def test_the_newest_version_leads_and_its_copies_crowd_out_no_other_passage(make_collection, copies):
    mine = make_collection()
    mine.put("new.md", PARKING.format(30), dated=date(2026, 5, 1))
    for number in range(copies):
        mine.put(f"old{number}.md", PARKING.format(20), dated=date(2024, 1, 1))
    mine.put("bicycles.md", "Visitors and staff who come by bicycle park in the shed, and need no permit.")
    results = found(mine, "Where do visitors park, and do staff need a permit?", top_k=3)
    assert (sorted(results[:2]), results[2][:3]) == (["bicycles.md", "new.md"], "old")
