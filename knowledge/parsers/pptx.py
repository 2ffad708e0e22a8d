"""PowerPoint: each slide's title, text, tables, chart data and speaker notes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import zip_longest
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture
from pptx.util import Inches

from knowledge.parsers import compose, office
from knowledge.parsers.blocks import Block, Parsed

# Shapes whose tops differ by less than about this stand side by side.
_ROW_HEIGHT = Inches(0.5)
_FURNITURE = {PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE}
_BULLETED = {PP_PLACEHOLDER.BODY, PP_PLACEHOLDER.OBJECT}


def read(data: bytes) -> Parsed:
    office.check_xml_size(office.open_archive(data))
    slides = Presentation(BytesIO(data)).slides
    blocks = [replace(block, page=number) for number, slide in enumerate(slides, 1) for block in _slide(slide)]
    return Parsed(compose.top_heading([block for block in blocks if block.page == 1]), blocks)


def _slide(slide: Any) -> Iterator[Block]:
    title = slide.shapes.title
    if title is not None and title.has_text_frame:
        yield Block("heading", title.text_frame.text, 1)
    yield from _shapes(shape for shape in slide.shapes if shape != title)
    notes = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    if notes is not None and notes.text.strip():
        yield Block("text", f"Notes: {notes.text.strip()}")


def _shapes(shapes: Iterable[Any]) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: ((shape.top or 0) // _ROW_HEIGHT, shape.left or 0)):
        role = shape.placeholder_format.type if shape.is_placeholder else None
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif isinstance(shape, Picture):
            # The description defaults to the picture's file name.
            alt = "".join(shape.element.xpath(".//p:cNvPr/@descr"))
            if not alt.lower().endswith((".png", ".jpg", ".jpeg", ".gif")):
                yield Block("text", alt)
        elif getattr(shape, "has_table", False):
            yield from compose.table([[cell.text for cell in row.cells] for row in shape.table.rows])
        elif getattr(shape, "has_chart", False):
            yield from _chart(shape.chart)
        elif shape.has_text_frame and role not in _FURNITURE:
            yield Block("text", "\n".join(_lines(shape.text_frame, bulleted=role in _BULLETED)))


def _lines(frame: Any, *, bulleted: bool) -> Iterator[str]:
    paragraphs = [paragraph for paragraph in frame.paragraphs if paragraph.text.strip()]
    numbers: dict[int, int] = {}
    for paragraph in paragraphs:
        text, depth, xpath = paragraph.text.strip(), paragraph.level, paragraph._p.xpath
        numbers = {level: number for level, number in numbers.items() if level <= depth}
        if xpath("a:pPr/a:buAutoNum"):
            numbers[depth] = numbers.get(depth, 0) + 1
            yield compose.list_item(f"{numbers[depth]}.", text, depth)
        elif xpath("a:pPr/a:buChar") or (bulleted and len(paragraphs) > 1 and not xpath("a:pPr/a:buNone")):
            yield compose.list_item("-", text, depth)
        else:
            yield text


def _chart(chart: Any) -> Iterator[Block]:
    """From the XML, since python-pptx refuses many chart types, the 3-D ones among them."""
    root = chart.element
    yield Block("text", "".join(root.xpath("c:chart/c:title//a:t/text()")))
    columns: list[list[str]] = []
    for series in root.xpath(".//c:ser"):
        if not columns:
            columns.append(["", *_points(series.xpath("c:cat//c:pt[not(../preceding-sibling::c:lvl)]|c:xVal//c:pt"))])
        name = "".join(series.xpath("c:tx//c:v/text()"))
        columns.append([name, *_points(series.xpath("c:val//c:pt|c:yVal//c:pt"))])
    yield from compose.table(list(zip_longest(*columns, fillvalue="")))


def _points(points: list[Any]) -> list[str]:
    values = {int(point.get("idx")): point.findtext("{*}v") or "" for point in points}
    count = max(values, default=-1) + 1
    compose.check_cell_count(count)
    return [values.get(index, "") for index in range(count)]
