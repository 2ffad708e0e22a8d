"""OpenDocument text and slides, as LibreOffice saves them."""

from collections.abc import Iterator

from knowledge.parsers.blocks import NEEDS_PASSWORD, Block, Parsed, Unreadable
from knowledge.parsers.formatting import compose
from knowledge.parsers.odf.content import Content
from knowledge.parsers.odf.styles import Styles, centimetres
from knowledge.parsers.office import flow, slides
from knowledge.parsers.office.package import Element, Package, value
from knowledge.parsers.office.reading import DELETED_TEXT, Reading


def read(data: bytes) -> Parsed:
    package, reading = Package.open(data), Reading()
    manifest = package.part("META-INF/manifest.xml")
    if manifest and manifest.root.find(".//encryption-data") is not None:
        raise Unreadable(NEEDS_PASSWORD)
    if not (main := package.part("content.xml")):
        raise ValueError("not an OpenDocument file")
    shared = (package.part("styles.xml") or main).root
    body = Content(package, Styles(shared, main.root), reading, main.root)
    # Each of the two parts has automatic styles of its own, under the same names.
    background = Content(package, Styles(shared, shared), reading, shared, is_background=True)
    masters = {master.get("name"): master for master in shared.iterfind("master-styles/master-page")}
    if (deck := main.root.find("body/presentation")) is not None:
        _hide_shapes_beside(deck, shared, masters)
        return slides.deck(_slides(deck, body, background, masters), reading)

    text = main.root.findall("body/text")[0]
    blocks = body.blocks(text)
    if text.find("tracked-changes//deletion/p") is not None:
        reading.warn(DELETED_TEXT)
    # The styles of other pages are kept though no page has them.
    used = [*list(masters)[:1], "Standard", *body.styles.master_pages]
    used += [masters[name].get("next-style-name") for name in used if name in masters]
    margins = [
        margin for name in dict.fromkeys(used) for margin in masters.get(name, ()) if margin.get("display") != "false"
    ]
    headers, footers = (
        [block for margin in margins if margin.tag.startswith(kind) for block in background.blocks(margin)]
        for kind in ("header", "footer")
    )
    title = body.title or compose.top_heading(blocks)
    return reading.finished(title, flow.with_margins(headers, blocks + body.notes + body.comments, footers))


def _hide_shapes_beside(deck: Element, shared: Element, masters: dict[str | None, Element]) -> None:
    layouts = {layout.get("name"): layout for layout in shared.iterfind("automatic-styles/page-layout")}
    for page in deck.iterfind("page"):
        layout = layouts.get(masters.get(page.get("master-page-name"), page).get("page-layout-name"))
        width, height = (
            centimetres(value(layout, "page-layout-properties", f"page-{side}")) for side in ("width", "height")
        )
        # An animation may move a shape in from beside the slide.
        if page.find(".//animateMotion") is None:
            for shape in page.xpath("*[@x and not(@transform) and not(self::annotation)]"):
                left, top, across, down = (centimetres(shape.get(key)) for key in ("x", "y", "width", "height"))
                if slides.is_beside(left, top, across, down, (width, height)):
                    shape.set("display", "none")


def _slides(
    deck: Element, body: Content, background: Content, masters: dict[str | None, Element]
) -> Iterator[slides.Slide | None]:
    footers = {footer.get("name"): footer.text or "" for footer in deck.iter("footer-decl")}
    for page in deck.iterfind("page"):
        settings = body.styles.properties("drawing-page", page.get("style-name"))
        if settings.get("visibility") == "hidden":
            yield None
            continue
        slide = slides.Slide()
        for shape in page:
            if shape.tag == "notes":
                slide.notes = [block for box in shape if box.get("class") == "notes" for block in body.shape(box)]
            elif shape.get("class") == "title" and not slide.title:
                slide.title = compose.cell_text(body.shape(shape))
            elif shape.get("class") in ("header", "footer"):
                slide.background += body.shape(shape)
            elif shape.get("class") not in ("date-time", "page-number"):
                slide.shapes.append(_placed(shape, body))
        if settings.get("display-footer") != "false":
            slide.background.append(Block("text", footers.get(page.get("use-footer-name"), "")))
        if settings.get("background-objects-visible") != "false":
            for shape in masters.pop(page.get("master-page-name"), ()):
                if shape.tag != "notes" and shape.get("class") in (None, "footer"):
                    slide.background += background.shape(shape)
        slide.comments, body.comments = body.comments, []
        yield slide


def _placed(shape: Element, body: Content) -> slides.Shape:
    if shape.tag == "g" and shape.get("display") != "none":
        return slides.group([_placed(member, body) for member in shape])
    blocks = body.shape(shape)
    is_text = all(block.kind == "text" for block in blocks)
    return slides.Shape(
        centimetres(shape.get("y")), centimetres(shape.get("x")), slides.text(blocks) if is_text else blocks
    )
