"""What Word and PowerPoint keep in parts of their own: charts, SmartArt, embedded files and ActiveX controls."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose, symbols
from knowledge.parsers.office import compound, controls, equations, flow
from knowledge.parsers.office.package import Element, Part, number, value
from knowledge.parsers.office.reading import OBJECT, Reading
from knowledge.parsers.office.spans import Position, Span, written
from knowledge.parsers.tables import charts

OBJECT_TAGS = ("chart", "relIds", "OLEObject", "oleObj", "objectEmbed")
_UNITS_PER_CENTIMETRE = 360_000


def object_blocks(element: Element, part: Part, reading: Reading) -> list[Block]:
    name = part.target(element.get("id") or element.get("dm"))
    if not reading.is_first_time(name):
        return []
    if element.tag not in ("chart", "relIds"):
        return reading.embedded(part.package.file(name))
    found = []
    if linked := part.package.part(name):
        with suppress(ValueError):
            found = charts.blocks(linked.root) if element.tag == "chart" else _diagram(linked)
    if not linked or (not found and element.tag == "chart"):
        reading.warn(OBJECT)
    return found


def control_text(element: Element, part: Part) -> str:
    control = part.linked(element.get("id"))
    if not control or not control.root.get("classid", "").upper().startswith("{8BD21D"):
        return ""
    data = part.package.file(control.target(control.root.get("id")))
    if data.startswith(compound.SIGNATURE):
        data = bytes(16) + compound.storages(data)[""].get("contents", b"")
    return controls.shown(data[16:])


def note_picture(picture: Element, part: Part, reading: Reading) -> None:
    width, height = (number(value(picture, "spPr/xfrm/ext", side)) / _UNITS_PER_CENTIMETRE for side in ("cx", "cy"))
    name = part.target(value(picture, "blipFill/blip", "embed"))
    reading.picture(width * height, lambda: part.package.file(name))


def paragraph_text(paragraph: Element, part: Part) -> str:
    return written(_spans(paragraph, part))


def _spans(parent: Element, part: Part) -> Iterator[Span]:
    for element in parent:
        if element.tag in ("r", "fld"):
            yield _run(element, part)
        elif element.tag == "br":
            yield Span("\n")
        elif element.tag == "oMath":
            yield Span(equations.from_office_math(element))
        elif element.tag == "AlternateContent":
            yield from _spans(element[0], part) if len(element) else ()
        elif element.tag in ("m", "oMathPara"):
            yield from _spans(element, part)


def _run(run: Element, part: Part) -> Span:
    text, look = run.findtext("t") or "", run.find("rPr")
    if look is None:
        return Span(text)
    text = symbols.to_unicode(text, value(look, "latin", "typeface") or "")
    return Span(
        symbols.private_use_to_unicode(text, value(look, "sym", "typeface") or ""),
        Position.of(number(look.get("baseline", "").rstrip("%"))),
        look.get("strike", "noStrike") != "noStrike",
        part.target(value(look, "hlinkClick", "id")),
    )


def _diagram(part: Part) -> list[Block]:
    """SmartArt as a nested list, which keeps the order of steps and who reports to whom."""
    points = {point.get("modelId"): point for point in part.root.iterfind("ptLst/pt")}
    children = defaultdict(list)
    for link in sorted(part.root.iterfind("cxnLst/cxn"), key=lambda link: number(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link)

    def text(key: str | None) -> str:
        lines = points[key].iterfind("t/p") if key in points else ()
        return compose.row_text(paragraph_text(line, part) for line in lines)

    def below(key: str | None, depth: int) -> Iterator[flow.ListItem]:
        for link in children.pop(key, ()):
            keys = (link.get("parTransId"), link.get("destId"), link.get("sibTransId"))
            if label := compose.row_text(map(text, keys)):
                yield flow.ListItem(flow.BULLET, label, depth)
            yield from below(link.get("destId"), depth + 1)

    return flow.blocks(item for key, point in points.items() if point.get("type") == "doc" for item in below(key, 0))
