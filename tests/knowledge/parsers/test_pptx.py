from io import BytesIO
from zipfile import ZipFile

import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from knowledge.parsers import Block, parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from tests.knowledge.parsers.samples import saved, texts, with_members, workbook


def at(top):
    return Inches(1), Inches(top), Inches(4), Inches(1)


def test_a_slide_gives_its_title_bullets_and_notes_with_its_number():
    deck = Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Plan"
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Goals"
    slide.placeholders[1].text = "Grow\nAbroad"
    slide.placeholders[1].text_frame.paragraphs[1].level = 1
    slide.notes_slide.notes_text_frame.text = "Pause here."
    parsed = parse(saved(deck), "a.pptx")
    assert parsed.title == "Plan"
    assert parsed.blocks[1:] == [
        Block("heading", "Goals", 1, 2),
        Block("text", "- Grow\n    - Abroad", page=2),
        Block("text", "Notes: Pause here.", page=2),
    ]


def test_groups_tables_and_charts_are_read_from_top_to_bottom():
    deck = Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    figures = CategoryChartData()
    figures.categories = ["Q1", "Q2"]
    figures.add_series("Sales", [None, 7])
    shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *at(5), figures)
    for cell, text in zip(shapes.add_table(2, 2, *at(3)).table.iter_cells(), "abcd", strict=True):
        cell.text = text
    shapes.add_group_shape().shapes.add_textbox(*at(1)).text = "Grouped"
    assert texts(saved(deck), "a.pptx") == [
        "Grouped",
        "| a | b |\n| --- | --- |\n| c | d |",
        "|  | Sales |\n| --- | --- |\n| Q1 |  |\n| Q2 | 7 |",
    ]


@pytest.mark.parametrize(("suffix", "kind"), [("ppsx", b"slideshow"), ("potx", b"template")])
def test_a_show_and_a_template_open(suffix, kind):
    deck = Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Plan"
    types = ZipFile(BytesIO(saved(deck))).read("[Content_Types].xml").replace(b"presentation.main", kind + b".main")
    assert texts(with_members(saved(deck), {"[Content_Types].xml": types}), f"a.{suffix}") == ["Plan"]


def test_a_hidden_shape_stays_out_and_an_embedded_workbook_is_read():
    deck = Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    box = shapes.add_textbox(*at(1))
    box.text = "Secret"
    box.element.xpath(".//p:cNvPr")[0].set("hidden", "1")
    shapes.add_ole_object(BytesIO(workbook(["Desk", 410])), "Excel.Sheet.12", *at(3))
    parsed = parse(saved(deck), "a.pptx")
    assert (parsed.markdown(), parsed.warning) == ("Sheet\n\nDesk 410", HIDDEN_TEXT)
