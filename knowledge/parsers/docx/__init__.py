"""Word documents: page headers, the body, then notes, comments and page footers."""

from knowledge.parsers import compose, office
from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.docx.numbering import Numbering
from knowledge.parsers.docx.package import Package, Part
from knowledge.parsers.docx.story import Story
from knowledge.parsers.docx.styles import Styles
from knowledge.parsers.strings import is_page_number


def read(data: bytes) -> Parsed:
    archive = office.open_archive(data)
    office.check_xml_size(archive)
    package = Package(archive)
    styles = Styles(package.related("styles"))
    numbering = Numbering(package.related("numbering"))
    notes: dict[tuple[str, str], int] = {}

    def story(part: Part) -> Story:
        return Story(part, styles, numbering, notes)

    def margins(kind: str) -> list[Block]:
        found = (block for part in package.related(kind) for block in story(part).blocks(part.root))
        plain = (Block("text", block.text) if block.kind == "heading" else block for block in found)
        return [block for block in dict.fromkeys(plain) if not is_page_number(block.text)]

    main = story(package.main)
    body = main.blocks(package.main.root)
    after = []
    for kind in ("footnote", "endnote"):
        for part in package.related(f"{kind}s"):
            for note in part.root:
                if number := notes.get((kind, note.get("id", ""))):
                    after.append(Block("text", f"[{number}] {compose.cell_text(story(part).blocks(note))}"))
    for part in package.related("comments"):
        for comment in part.root:
            if text := compose.cell_text(story(part).blocks(comment)):
                author = comment.get("author")
                after.append(Block("text", f"Comment by {author}: {text}" if author else f"Comment: {text}"))
    headers = margins("header")
    footers = [block for block in margins("footer") if block not in headers]
    return Parsed(main.title or compose.top_heading(body), headers + body + after + footers)
