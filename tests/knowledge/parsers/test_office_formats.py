"""One document and one deck, saved by LibreOffice in each format, must say the same in all of them."""

import struct
from contextlib import suppress
from functools import cache
from pathlib import Path

import docx
import pytest
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import RGBColor
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.parsers import Unreadable, office, parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from knowledge.parsers.office import compound, reading, records
from knowledge.parsers.ppt import LIST_NUMBERS, symbol_runs
from knowledge.parsers.rtf import groups
from tests.knowledge.parsers.samples import refusal, saved, texts

SOURCES = Path(__file__).parent / "sources"
DOCUMENTS, DECKS = ["docx", "doc", "rtf", "odt"], ["pptx", "ppt", "odp"]
HOTELS = """| City | Limit / Hotel | Limit / Meals |
| --- | --- | --- |
| London | 240 | 60 |
| Chester | 240 | 45 |
| Lisbon | 150 | 40 |"""


@pytest.fixture(scope="module")
def file(converted):
    @cache
    def saved_as(suffix):
        source = SOURCES / ("policy.fodt" if suffix in DOCUMENTS else "briefing.fodp")
        return converted(source.read_bytes(), source.suffix[1:], suffix)

    return saved_as


@pytest.fixture(scope="module")
def read(file):
    return cache(lambda suffix: parse(file(suffix), f"a.{suffix}"))


@pytest.mark.parametrize("suffix", DOCUMENTS + DECKS)
def test_formatting_that_changes_a_meaning_is_kept(read, suffix):
    text = read(suffix).markdown()
    assert "At most 10⁵ CFU in H₂O." in text
    assert "Filter 5 µm, sealed ✓" in text
    assert "See [the rules](https://example.com/rules). 差旅费用标准" in text
    assert "Comment by Ana: Ask Finance first." in text
    assert HOTELS in text
    # PowerPoint 97-2003 cannot strike text out.
    assert "The fee is ~~EUR 90~~ EUR 120." in text or suffix == "ppt"


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_hidden_and_deleted_text_stays_out_and_the_warning_says_so(read, suffix):
    parsed = read(suffix)
    assert "Notice is thirty days.\n\nThe price is fixed.\n\nRates are reviewed yearly." in parsed.markdown()
    assert "secret" not in parsed.markdown()
    assert HIDDEN_TEXT in parsed.warning
    assert reading.DELETED_TEXT in parsed.warning


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_clauses_have_the_numbers_that_are_shown(read, suffix):
    text = read(suffix).markdown()
    assert "## Part B Audit" in text
    assert (
        "3. Travel\n    3.1 Trains\n    3.2 Flights\n        (a) Economy\n\nBook early.\n\n3.3 Taxis\n4. Hotels" in text
    )
    assert "第十一条 总则" in text
    assert "| 7. | 8. Wash |" in text


@pytest.mark.parametrize("suffix", DOCUMENTS)
@pytest.mark.parametrize("has_page_colour", [False, True])
def test_white_text_stays_out_only_where_nothing_gives_it_a_background(converted, suffix, has_page_colour):
    document = docx.Document()
    on_page, highlighted, shaded = (document.add_paragraph() for _ in range(3))
    in_table = document.add_table(1, 1).cell(0, 0).paragraphs[0]
    for paragraph, text in [(on_page, "Bare"), (highlighted, "Marked"), (shaded, "Shaded"), (in_table, "Cell")]:
        paragraph.add_run(text).font.color.rgb = RGBColor(255, 255, 255)
    highlighted.runs[0].font.highlight_color = WD_COLOR_INDEX.BLACK
    shaded._p.get_or_add_pPr().append(parse_xml(f"<w:shd {nsdecls('w')} w:val='clear' w:fill='000080'/>"))
    if has_page_colour:
        document.element.insert(0, parse_xml(f"<w:background {nsdecls('w')} w:color='000080'/>"))
        document.settings.element.insert(0, parse_xml(f"<w:displayBackgroundShape {nsdecls('w')}/>"))
    parsed = parse(converted(saved(document), "docx", suffix), f"a.{suffix}")
    shown = "Marked\n\nShaded\n\nCell"
    assert (parsed.markdown(), parsed.warning) == (
        (f"Bare\n\n{shown}", "") if has_page_colour else (shown, HIDDEN_TEXT)
    )


def test_a_doc_file_whose_default_style_is_numbered_is_read(converted):
    document = docx.Document()
    document.styles["Normal"].element.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = 5
    document.add_paragraph("Wash")
    assert texts(converted(saved(document), "docx", "doc"), "a.doc") == ["1. Wash"]


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_what_stands_beside_the_text_is_read_once(read, suffix):
    parsed = read(suffix)
    text = parsed.markdown()
    assert parsed.title == "Site policy"
    assert text.startswith("Acme Foods\n\nWatermark: SUPERSEDED\n\n# Site policy")
    assert "EUR 250[1] are allowed." in text
    assert text.count("Keep all receipts.") == 1
    assert text.endswith("[1] Including tax.\n\nComment by Ana: Ask Finance first.\n\nInternal use")


@pytest.mark.parametrize("suffix", DOCUMENTS)
def test_a_form_gives_its_answers(read, suffix):
    text = read(suffix).markdown()
    assert "Risk: High" in text
    # LibreOffice does not save the tick in RTF.
    assert ("☐Passed ☐Failed" if suffix == "rtf" else "☒Passed ☐Failed") in text


@pytest.mark.parametrize("suffix", ["docx", "odt", "pptx", "odp"])
def test_a_chart_gives_its_figures(read, suffix):
    text = read(suffix).markdown()
    assert "Chart: Rejected batches" in text
    assert "| 23 |" in text


@pytest.mark.parametrize(
    ("suffix", "warning"), [("doc", reading.OBJECT), ("ppt", reading.OBJECT), ("rtf", reading.PICTURES)]
)
def test_a_chart_that_cannot_be_read_is_named(read, suffix, warning):
    assert warning in read(suffix).warning


@pytest.mark.parametrize("suffix", DECKS)
def test_hidden_slides_and_shapes_beside_a_slide_stay_out(read, suffix):
    parsed = read(suffix)
    pages = {block.text: block.page for block in parsed.blocks}
    assert (parsed.title, pages["Notes: Pause here."], pages[HOTELS]) == ("Site briefing", 1, 3)
    assert parsed.markdown().count("Draft, not approved") == 1
    assert "Secret" not in parsed.markdown()
    assert reading.HIDDEN_SLIDES in parsed.warning
    assert HIDDEN_TEXT in parsed.warning


def test_a_symbol_on_a_slide_takes_the_symbol_font_of_its_run():
    def record(kind, body, version=0):
        return struct.pack("<HHI", version, kind, len(body)) + body

    fonts = record(4023, "Wingdings".encode("utf-16-le")) + record(4023, "Symbol".encode("utf-16-le"), 1 << 4)
    styles = struct.pack("<IHIH", 4, 0, 0x800, 1) + struct.pack("<IIHH", 1, 0x810000, 0, 1) + struct.pack("<II", 3, 0)
    text = record(4000, "\uf0b375".encode("utf-16-le")) + record(4001, styles)
    document = next(records.records(memoryview(record(1000, fonts + text, 0xF))))
    assert "\uf0b375".translate(symbol_runs.characters(document, [])) == "≥75"


def test_the_numbers_of_a_slides_list_are_read_or_named(read):
    assert "c) Wash\nd) Rinse" in read("pptx").markdown()
    assert "c) Wash\nd) Rinse" in read("odp").markdown()
    assert LIST_NUMBERS in read("ppt").warning


@pytest.mark.parametrize(
    ("suffix", "other"), [("doc", "wps"), ("ppt", "dps"), ("docx", "docm"), ("docx", "dotx"), ("rtf", "doc")]
)
def test_the_same_content_is_read_under_another_suffix(file, read, suffix, other):
    assert parse(file(suffix), f"a.{other}") == read(suffix)


@pytest.mark.parametrize("suffix", ["doc", "rtf", "odt", "ppt", "odp"])
def test_too_much_text_is_refused(file, suffix, monkeypatch):
    monkeypatch.setattr(office, "MAX_XML_BYTES", 100)
    monkeypatch.setattr(groups, "MAX_ITEMS", 100)
    assert "too large" in refusal(file(suffix), f"a.{suffix}")


@pytest.mark.parametrize(("at", "value", "cause"), [(0x0B, 0x13, "password"), (2, 0x68, "Word 95")])
def test_a_doc_file_that_cannot_be_read_is_refused_with_the_cause(file, at, value, cause):
    streams = compound.storages(file("doc"))[""]
    streams["WordDocument"] = streams["WordDocument"][:at] + bytes([value, 0]) + streams["WordDocument"][at + 2 :]
    assert cause in refusal(compound.file_of(streams), "a.doc")


@pytest.mark.parametrize("size", [4096, 8_000_000])
def test_a_storage_becomes_a_file_of_its_own(size):
    streams = {"Workbook": b"a" * size, "Data": b"b" * 5000}
    assert compound.storages(compound.file_of(streams))[""] == streams


@pytest.mark.parametrize("suffix", DOCUMENTS + DECKS)
@settings(derandomize=True, max_examples=25, deadline=None)
@given(changes=st.lists(st.tuples(st.floats(0, 1), st.binary(min_size=1, max_size=4)), min_size=1, max_size=20))
def test_a_damaged_file_is_read_or_refused_and_nothing_else(file, suffix, changes):
    data = bytearray(file(suffix))
    for place, noise in changes:
        at = int(place * len(data))
        data[at : at + len(noise)] = noise
    with suppress(Unreadable):
        assert parse(bytes(data), f"a.{suffix}").blocks
