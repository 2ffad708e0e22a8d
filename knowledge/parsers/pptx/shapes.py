"""The shapes of a slide, with the places and bullets that they take from its layout and master."""

from collections.abc import Iterator
from functools import cached_property

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose, symbols
from knowledge.parsers.office import drawings, flow, slides
from knowledge.parsers.office.package import Element, Part, is_true, number, value
from knowledge.parsers.office.reading import RECORDING, Reading
from knowledge.parsers.tables.merges import Merge

_SHAPES = ("sp", "grpSp", "pic", "graphicFrame", "cxnSp")
_TITLES = ("title", "ctrTitle")
_MARGINS = ("ftr", "hdr", "dt", "sldNum")
_UNITS_PER_CENTIMETRE = 360_000


class Page:
    """A slide, a layout or a master. `base` is the one that it is drawn on."""

    def __init__(self, part: Part, base: "Page | None", reading: Reading, size: tuple[int, int]) -> None:
        self._part, self._base, self._reading = part, base, reading
        self._is_slide = part.root.tag == "sld"
        self._slide = slides.Slide()
        # An animation may move a shape in from beside the slide.
        self._size = size if part.root.find("timing//animMotion") is None else (0, 0)

    def slide(self) -> slides.Slide:
        self._slide.shapes = list(self._shapes(self._part.root.find("cSld/spTree")))
        for control in self._part.root.iterfind("cSld/controls//control"):
            if self._reading.is_first_time(self._part.target(control.get("id"))):
                text = drawings.control_text(control, self._part)
                self._slide.shapes.append(slides.Shape(*_place([control]), [Block("text", text)]))
        if self._base and self._part.root.get("showMasterSp") not in ("0", "false"):
            self._slide.background += self._base.artwork
        return self._slide

    @cached_property
    def artwork(self) -> list[Block]:
        page = self.slide()
        return slides.in_order(page.shapes) + page.background

    @cached_property
    def _placeholders(self) -> dict[str, Element]:
        """Each by its index and by its kind."""
        found: dict[str, Element] = {}
        for shape in self._part.root.iter("sp"):
            if (holder := shape.find("nvSpPr/nvPr/ph")) is not None:
                found.setdefault(holder.get("idx", "0"), shape)
                found.setdefault(_kind(holder), shape)
        return found

    def _models(self, holder: Element | None) -> list[Element]:
        """The placeholders that this one is modelled on, the nearest first."""
        if holder is None or self._base is None:
            return []
        others = self._base._placeholders
        keys = [holder.get("idx", "0"), _kind(holder)] if self._is_slide else [_kind(holder)]
        return [others[key] for key in keys if key in others][:1] + self._base._models(holder)

    def _shapes(self, parent: Element | None) -> Iterator[slides.Shape]:
        for shape in () if parent is None else parent:
            if shape.tag == "AlternateContent":
                yield from self._shapes(shape.find("*"))
            elif shape.tag not in _SHAPES:
                continue
            elif is_true(value(shape, "*/cNvPr", "hidden")) or self._is_beside(shape):
                if self._is_slide:
                    self._reading.leave_out_hidden("".join(text.text or "" for text in shape.iter("t")))
            elif shape.tag == "grpSp":
                yield slides.Shape(*_place([shape]), slides.in_order(self._shapes(shape)))
            # A layout's own placeholders hold only prompts, such as "Click to add title".
            elif (holder := shape.find("*/nvPr/ph")) is None or self._is_slide:
                family = [shape, *self._models(holder)]
                yield slides.Shape(*_place(family), self._content(family, "" if holder is None else _kind(holder)))

    def _is_beside(self, shape: Element) -> bool:
        place = next(iter(shape.xpath("xfrm | spPr/xfrm | grpSpPr/xfrm")), None)
        # The members of a group are placed on a scale of its own.
        if place is None or number(place.get("rot")) or next(shape.iterancestors("grpSp"), None) is not None:
            return False
        left, top = (number(value(place, "off", axis)) for axis in "xy")
        width, height = (number(value(place, "ext", side)) for side in ("cx", "cy"))
        return slides.is_beside(left, top, width, height, self._size)

    def _content(self, family: list[Element], kind: str) -> list[Block]:
        shape = family[0]
        if shape.tag == "pic":
            return self._picture(shape) if self._is_slide else []
        if shape.tag == "graphicFrame":
            if (table := shape.find(".//tbl")) is not None:
                return self._table(table)
            inner = next(shape.iter(*drawings.OBJECT_TAGS), None)
            return [] if inner is None else drawings.object_blocks(inner, self._part, self._reading)
        if kind == "title" and not self._slide.title:
            self._slide.title = compose.cell_text(paragraphs(shape, self._part))
            return []
        if kind in _MARGINS or not self._is_slide:
            if shape.find(".//fld") is None:  # Not the slide's number or today's date
                self._slide.background += paragraphs(shape, self._part)
            return []
        styles = [style for member in family for style in member.iterfind("txBody/lstStyle")]
        if kind == "body" and self._base and self._base._base:
            styles += self._base._base._part.root.findall("txStyles/bodyStyle")
        return slides.text(self._lines(shape, styles))

    def _picture(self, picture: Element) -> list[Block]:
        if next(picture.iter("videoFile", "audioFile", "wavAudioFile"), None) is not None:
            self._reading.warn(RECORDING)
        else:
            drawings.note_picture(picture, self._part, self._reading)
        return [Block("text", flow.description(value(picture, "*/cNvPr", "descr")))]

    def _lines(self, shape: Element, styles: list[Element]) -> Iterator[flow.Piece]:
        lines = [(line, text) for line in shape.iterfind("txBody/p") if (text := self._text(line))]
        numbering = slides.Numbering()
        for line, text in lines:
            depth = min(max(number(value(line, "pPr", "lvl")), 0), 8)
            levels = line.findall("pPr") + [level for style in styles for level in style.iterfind(f"lvl{depth + 1}pPr")]
            marks = (mark for level in levels for mark in level.iter("buNone", "buAutoNum", "buChar", "buBlip"))
            mark = next(marks, line)
            label = numbering.next_label(depth, mark.get("type", ""), number(mark.get("startAt"), 1))
            # A lone paragraph is no list, unless it was given a bullet of its own.
            if mark.tag in ("buChar", "buBlip") and (len(lines) > 1 or mark.getparent().tag == "pPr"):
                font = value(mark.getparent(), "buFont", "typeface") or ""
                label = flow.bullet(symbols.to_unicode(mark.get("char", ""), font))
            yield flow.paragraph(text, label, depth)

    def _text(self, line: Element) -> str:
        return drawings.paragraph_text(line, self._part)

    def _table(self, table: Element) -> list[Block]:
        rows, merges = [], []
        for top, row in enumerate(table.iterfind("tr")):
            cells = []
            for left, cell in enumerate(row.iterfind("tc")):
                is_covered = is_true(cell.get("hMerge")) or is_true(cell.get("vMerge"))
                cells.append("" if is_covered else compose.cell_text(slides.text(self._lines(cell, []))))
                height, width = number(cell.get("rowSpan"), 1), number(cell.get("gridSpan"), 1)
                if not is_covered and max(height, width) > 1:
                    merges.append(Merge(top, left, top + max(height, 1) - 1, left + max(width, 1) - 1))
            rows.append(cells)
        return compose.merged_table(rows, merges)


def paragraphs(shape: Element, part: Part) -> list[Block]:
    return slides.text(Block("text", drawings.paragraph_text(line, part)) for line in shape.iterfind("txBody/p"))


def _kind(holder: Element) -> str:
    kind = holder.get("type", "body")
    if kind in _TITLES:
        return "title"
    return kind if kind in _MARGINS else "body"


def _place(family: list[Element]) -> tuple[float, float]:
    corner = next((corner for shape in family for corner in shape.iterfind(".//xfrm/off")), family[0])
    return number(corner.get("y")) / _UNITS_PER_CENTIMETRE, number(corner.get("x")) / _UNITS_PER_CENTIMETRE
