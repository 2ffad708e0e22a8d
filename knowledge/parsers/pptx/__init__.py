"""PowerPoint: each slide's title, text, tables, charts, diagrams, speaker notes and comments."""

from collections.abc import Iterator
from functools import cache

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.office import flow, slides
from knowledge.parsers.office.package import Package, Part, number, value
from knowledge.parsers.office.reading import Reading
from knowledge.parsers.pptx.shapes import Page, paragraphs


def read(data: bytes) -> Parsed:
    main, reading = Package.open(data).main("presentation"), Reading()
    lists = main.related("commentAuthors") + main.related("authors")
    authors = {author.get("id"): author.get("name") for part in lists for author in part.root}

    size = (number(value(main.root, "sldSz", "cx")), number(value(main.root, "sldSz", "cy")))

    @cache
    def page(part: Part) -> Page:
        bases = part.related("slideLayout") if part.root.tag == "sld" else []
        bases += part.related("slideMaster") if part.root.tag == "sldLayout" else []
        return Page(part, page(bases[0]) if bases else None, reading, size)

    def slide(part: Part) -> slides.Slide | None:
        if part.root.get("show") in ("0", "false"):
            return None
        found = page(part).slide()
        for notes in part.related("notesSlide"):
            for shape in notes.root.iter("sp"):
                if value(shape, "nvSpPr/nvPr/ph", "type") in ("body", None):
                    found.notes += paragraphs(shape, notes)
        found.comments = [block for comments in part.related("comments") for block in _comments(comments, authors)]
        return found

    parts = dict.fromkeys(main.linked(entry.get("id")) for entry in main.root.iterfind("sldIdLst/sldId"))
    if None in parts:
        raise ValueError("a slide is missing")
    return slides.deck((slide(part) for part in parts if part), reading)


def _comments(part: Part, authors: dict[str | None, str | None]) -> Iterator[Block]:
    for comment in part.root.iter("cm", "reply"):
        content = [Block("text", comment.findtext("text") or ""), *paragraphs(comment, part)]
        yield from flow.comment(authors.get(comment.get("authorId")), content)
