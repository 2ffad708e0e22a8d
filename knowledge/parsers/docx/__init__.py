"""Word documents: page headers, the body, then notes, comments and page footers."""

from codecs import BOM_UTF8

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.docx import flat
from knowledge.parsers.docx.numbering import Numbering
from knowledge.parsers.docx.runs import Context
from knowledge.parsers.docx.story import Story
from knowledge.parsers.docx.styles import Styles
from knowledge.parsers.formatting import compose
from knowledge.parsers.office import flow
from knowledge.parsers.office.package import Package, Part, is_on, is_true
from knowledge.parsers.office.reading import Reading


def read(data: bytes) -> Parsed:
    main = (
        flat.main_part(data)
        if data.lstrip(BOM_UTF8 + b" \r\n\t").startswith(b"<")
        else Package.open(data).main("document")
    )
    context = Context(Reading(), Styles(main.related("styles")), _has_white_pages(main))
    numbering = Numbering([part.root for part in main.related("numbering")])

    def margins(kind: str) -> list[Block]:
        parts = _shown_margins(main, kind)
        return [block for part in parts for block in Story(part, context, numbering).blocks(part.root)]

    story = Story(main, context, numbering)
    body = story.blocks(main.root)
    title = story.title or compose.top_heading(body)
    headers, footers = margins("header"), margins("footer")
    for part in main.related("footnotes") + main.related("endnotes") + main.related("comments"):
        story = Story(part, context, numbering)
        # Those that belong to hidden or deleted text go with it.
        for note in part.root:
            key = (note.tag, note.get("id", ""))
            if note.tag == "comment" and key not in context.unseen_notes:
                body += flow.comment(note.get("author"), story.blocks(note))
            elif number := context.note_numbers.get(key):
                body.append(flow.note(number, story.blocks(note)))
    return context.reading.finished(title, flow.with_margins(headers, body, footers))


def _has_white_pages(main: Part) -> bool:
    """Whether there is no page colour, and no shape behind the text other than a watermark."""
    for part in (main, *_shown_margins(main, "header"), *_shown_margins(main, "footer")):
        for element in part.root.iter("background", "anchor", "pict"):
            if element.tag == "background" and element.get("color", "").upper() != "FFFFFF":
                return False
            is_behind = is_true(element.get("behindDoc")) or element.xpath("*[contains(@style, 'z-index:-')]")
            if is_behind and element.find("*/textpath") is None:
                return False
    return True


def _shown_margins(main: Part, kind: str) -> list[Part]:
    """Word keeps the headers of first and even pages even while it does not show them."""
    shown = {"default"}
    if any(is_on(setting) for setting in main.root.iter("titlePg")):
        shown.add("first")
    if any(is_on(part.root.find("evenAndOddHeaders")) for part in main.related("settings")):
        shown.add("even")
    references = (link for link in main.root.iter(f"{kind}Reference") if link.get("type", "default") in shown)
    return [part for part in dict.fromkeys(main.linked(link.get("id")) for link in references) if part]
