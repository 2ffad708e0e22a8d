"""What lies on top of the cells of an XLSX sheet: comments, tick boxes, text boxes and charts."""

from collections.abc import Iterator
from zipfile import ZipFile

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import marks
from knowledge.parsers.formatting.strings import one_line
from knowledge.parsers.tables import charts
from knowledge.parsers.workbook.sheet import comment
from knowledge.parsers.workbook.xlsx.package import part, place_of, related


def notes(archive: ZipFile, sheet_path: str) -> Iterator[tuple[int, int, str]]:
    for path in related(archive, sheet_path, "comments").values():
        root = part(archive, path)
        authors = {str(index): author.text or "" for index, author in enumerate(root.iterfind(".//{*}author"))}
        for note in root.iterfind(".//{*}comment"):
            author, text = authors.get(note.get("authorId", ""), ""), "".join(note.itertext("{*}t"))
            if author.startswith("tc="):  # A thread, which is saved with a paragraph for older versions of Excel
                author, text = "", text.partition("\n\n")[2].partition("\n\n")[2].partition("\n")[2] or text
            yield *place_of(note.get("ref", "")), comment(author, text)
    for path in related(archive, sheet_path, "vmlDrawing").values():
        for shape in part(archive, path).iterfind(".//{*}ClientData/.."):
            control = next(shape.iterfind("{*}ClientData"))
            if control.get("ObjectType") in ("Checkbox", "Radio") and (anchor := control.findtext("{*}Anchor")):
                left, _, top, _, _, _, bottom, _ = map(int, anchor.split(","))
                box = marks.tick_box((control.findtext("{*}Checked") or "").strip() == "1")
                label = "".join(text for one in shape.iterfind("{*}textbox") for text in one.itertext())
                yield (top + bottom) // 2, left, one_line(f"{box} {label}")


def drawn(archive: ZipFile, sheet_path: str) -> Iterator[Block]:
    for path in related(archive, sheet_path, "drawing").values():
        for shape in part(archive, path).iter("{*}sp", "{*}pic"):
            properties = shape.find(".//{*}cNvPr")
            is_fallback = next(shape.iterancestors("{*}Fallback"), None) is not None
            if properties is not None and properties.get("hidden") not in ("1", "true") and not is_fallback:
                lines = ["".join(line.itertext("{*}t", with_tail=False)) for line in shape.iter("{*}p")]
                yield Block("text", "\n".join(lines) or properties.get("descr", ""))
        for chart in related(archive, path, "chart", "chartEx").values():
            yield from charts.blocks(part(archive, chart))
