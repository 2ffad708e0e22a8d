import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.indexing.chunking import LONGEST_CHUNK, chunks_of, sections_of
from knowledge.inference import client as inference
from knowledge.parsers import Block, Parsed, parse


def chunks(document, embed=lambda texts: np.ones((len(texts), 1))):
    return [cut for section in sections_of(document) for cut in chunks_of(section, embed(section.texts_to_embed()))]


def markdown(text):
    return parse(text.encode(), "file.md")


def test_chunks_end_at_headings_and_carry_their_path():
    found = chunks(
        markdown("# Leave\n\n## Sick\n\nSee a doctor.\n\n### Long\n\nCall us.\n\n## Annual\n\nRest.\n\n## Bare")
    )
    assert [(cut.heading, cut.text) for cut in found] == [
        ("Leave › Sick", "See a doctor."),
        ("Leave › Sick › Long", "Call us."),
        ("Leave › Annual", "Rest."),
        ("Leave › Bare", "Bare"),
    ]


def test_a_long_section_is_cut_where_its_subject_changes(stack):
    flights = "Book flights in economy class through the travel desk, and keep each boarding pass for your trip claim. "
    passwords = "Choose a long password, never share it, and change it at once if a login or account looks hacked. "
    for before, after in ((2, 3), (3, 2)):
        document = markdown("\n\n".join([flights * 3] * before + [passwords * 3] * after))
        found = chunks(document, inference.embed)
        assert [("flights" in cut.text, "password" in cut.text) for cut in found] == [(True, False), (False, True)]


def test_a_split_table_repeats_its_header_and_keeps_its_rows_whole():
    header, rows = "| City | Rate |\n| --- | --- |", [f"| City {number} | {number * 3} |" for number in range(300)]
    found = chunks(Parsed("", [Block("table", "\n".join([header, *rows]))]))
    assert len(found) > 3
    assert all(cut.text.startswith(header) for cut in found)
    assert [row for cut in found for row in cut.text.splitlines()[2:]] == rows


def test_a_chunk_stays_on_one_page():
    found = chunks(Parsed("", [Block("text", "One.", page=1), Block("text", "Two.", page=2)]))
    assert [(cut.page, cut.text) for cut in found] == [(1, "One."), (2, "Two.")]


PARAGRAPH = st.lists(
    st.sampled_from(["word ", "End. ", "句子。", "很长" * 90, "x" * 700, "\n", "1,5"]), min_size=1, max_size=40
)


@settings(derandomize=True, database=None, max_examples=100, deadline=None)
@given(st.lists(PARAGRAPH.map("".join).filter(str.strip), min_size=1, max_size=6))
def test_no_text_is_lost_and_every_part_of_a_chunk_is_in_a_window(paragraphs):
    found = chunks(Parsed("", [Block("text", paragraph) for paragraph in paragraphs]))
    embedded = "".join(cut.text[start:end] for cut in found for start, end in cut.spans)
    assert "".join(embedded.split()) == "".join("".join(paragraphs).split())
    assert all(0 < len(cut.text) <= LONGEST_CHUNK for cut in found)


def test_a_wide_tables_rows_stay_whole_under_their_header():
    header = "| " + " | ".join(f"Quarter {number} / Planned amount" for number in range(30)) + " |\n|" + " --- |" * 30
    rows = ["|" + f" Region {number}, as agreed |" * 30 for number in range(20)]
    found = chunks(Parsed("", [Block("table", "\n".join([header, *rows]))]))
    assert all(cut.text.startswith(header) and cut.text != header for cut in found)
    assert [row for cut in found for row in cut.text.splitlines()[2:]] == rows


def test_a_row_that_heads_others_is_repeated_with_the_header():
    rows = [f"| Worker {number} | Desk |" for number in range(200)]
    rows[0], rows[100] = "| Day shift |  |", "| Night shift |  |"
    found = chunks(Parsed("", [Block("table", "\n".join(["| Name | Place |", "| --- | --- |", *rows]))]))
    for worker, shift in ((99, "Day"), (199, "Night")):
        [text] = [cut.text for cut in found if f"Worker {worker} " in cut.text]
        assert text.splitlines()[2] == f"| {shift} shift |  |"
