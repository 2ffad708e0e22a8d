"""Reads what is inside a Word paragraph: runs of text, fields, form controls, equations and drawings."""

import re
from dataclasses import dataclass, field

from knowledge.parsers.blocks import Block
from knowledge.parsers.docx.styles import Look, Styles
from knowledge.parsers.formatting import marks, symbols
from knowledge.parsers.office import drawings, equations, fields, flow
from knowledge.parsers.office.package import Element, Part, child, is_on, is_true, number, value
from knowledge.parsers.office.reading import DELETED_TEXT, Reading
from knowledge.parsers.office.spans import Span, written

DELETIONS = ("del", "moveFrom")
# Pronunciation guides and formatting.
_SKIPPED = {"rt", "pPr", "rPr", "sdtPr", "tcPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_HIDDEN_SHAPE = re.compile(r"visibility: ?hidden")
_SHAPE_SIZE = re.compile(r"\b(?:width|height):(\d+)[.\d]*pt")
_POINTS_PER_CENTIMETRE = 28.35


@dataclass
class Context:
    """What all the stories of a document share."""

    reading: Reading
    styles: Styles
    has_white_pages: bool
    note_numbers: dict[tuple[str, str], int] = field(default_factory=dict)
    unseen_notes: set[tuple[str, str]] = field(default_factory=set)

    def leave_out(self, element: Element, *, is_deleted: bool) -> None:
        self.unseen_notes.update(("comment", link.get("id", "")) for link in element.iter("commentReference"))
        text = "".join(part.text or "" for part in element.iter("t", "delText"))
        if not is_deleted:
            self.reading.leave_out_hidden(text)
        elif text.strip() and element.tag != "moveFrom":
            self.reading.warn(DELETED_TEXT)


@dataclass
class _Field:
    start: int
    answer: str | None
    instruction: str = ""
    has_result: bool = False


class Line:
    """`anchored` gathers what stands beside the paragraph: finished blocks, and text boxes still to be read."""

    def __init__(self, part: Part, context: Context) -> None:
        self._part, self._context = part, context
        self._spans: list[Span] = []
        self._fields: list[_Field] = []
        self.anchored: list[Block | Element] = []

    def text(self) -> str:
        return written(self._spans)

    def add(self, parent: Element, look: Look) -> None:
        for element in children(parent):
            tag = element.tag
            if tag == "r":
                own = self._context.styles.look(look, child(element, "rPr"))
                if own.is_hidden:
                    self._context.leave_out(element, is_deleted=False)
                else:
                    self.add(element, own)
            elif (
                tag == "t"
                and (look.is_speck or self._is_white_on_white(element, look))
                and (element.text or "").strip()
            ):
                self._context.leave_out(element, is_deleted=False)
            elif tag == "t":
                self._write(symbols.to_unicode(element.text or "", look.font), look)
            elif tag in _CHARACTERS:
                self._write(_CHARACTERS[tag], look)
            elif tag in DELETIONS:
                self._context.leave_out(element, is_deleted=True)
            else:
                self._add_other(element, look)

    def _is_white_on_white(self, text: Element, look: Look) -> bool:
        """In a table or a shape, something else may give it a background."""
        if not look.is_white or look.is_shaded or not self._context.has_white_pages:
            return False
        return next(text.iterancestors("tbl", "txbxContent"), None) is None

    def _write(self, text: str, look: Look) -> None:
        if self._fields and not self._fields[-1].has_result:
            self._fields[-1].instruction += text
        elif text:
            self._spans.append(Span(text, look.position, look.is_struck or look.is_struck_twice))

    def _add_other(self, element: Element, look: Look) -> None:
        start = len(self._spans)
        match element.tag:
            case "sym" if re.fullmatch("[0-9A-Fa-f]{1,4}", code := element.get("char", "")):
                self._write(symbols.to_unicode(chr(int(code, 16)), element.get("font", "")), look)
            case "footnoteReference" | "endnoteReference":
                key, numbers = (
                    (element.tag.removesuffix("Reference"), element.get("id", "")),
                    self._context.note_numbers,
                )
                self._write(f"[{numbers.setdefault(key, len(numbers) + 1)}]", Look())
            case "hyperlink":
                self.add(element, look)
                self._link(start, self._part.target(element.get("id")))
            case "fldSimple":
                self.add(element, look)
                self._finish(_Field(start, None, element.get("instr", "")), look)
            case "fldChar":
                self._mark_field(element, look)
            case "instrText":
                if self._fields and not self._fields[-1].has_result:
                    self._write(symbols.private_use_to_unicode(element.text or "", look.font), look)
            case "sdt" if (box := element.find("sdtPr/checkbox")) is not None:
                self._write(marks.tick_box(is_on(box.find("checked"))), look)
            case "oMath":
                self._write(equations.from_office_math(element), Look())
            case _:
                self._add_drawing(element, look)

    def _add_drawing(self, element: Element, look: Look) -> None:
        reading = self._context.reading
        if _HIDDEN_SHAPE.search(element.get("style", "")) or is_true(value(element, "docPr", "hidden")):
            self._context.leave_out(element, is_deleted=False)
            return
        match element.tag:
            case "txbxContent":
                self.anchored.append(element)
            case "docPr" if description := flow.description(element.get("descr")):
                self._write(f" {description} ", Look())
            case "textpath" if text := element.get("string"):
                self.anchored.append(flow.watermark(text) if self._part.root.tag == "hdr" else Block("text", text))
            case "control":
                self._write(drawings.control_text(element, self._part), Look())
            case tag if tag in drawings.OBJECT_TAGS:
                self.anchored += drawings.object_blocks(element, self._part, reading)
            case "pic" if self._part.root.tag == "document":
                drawings.note_picture(element, self._part, reading)
            case "imagedata" if self._part.root.tag == "document" and not list(element.iterancestors("object")):
                width, height, *_ = [*map(int, _SHAPE_SIZE.findall(element.getparent().get("style", ""))), 0, 0]
                name = self._part.target(element.get("id"))
                reading.picture(width * height / _POINTS_PER_CENTIMETRE**2, lambda: self._part.package.file(name))
            case _:
                self.add(element, look)

    def _mark_field(self, mark: Element, look: Look) -> None:
        kind = mark.get("fldCharType")
        if kind == "begin":
            self._fields.append(_Field(len(self._spans), _answer(mark)))
        elif self._fields and kind == "separate":
            self._fields[-1].has_result = True
        elif self._fields:
            self._finish(self._fields.pop(), look)

    def _finish(self, ended: _Field, look: Look) -> None:
        result = self._spans[ended.start :]
        if ended.answer is not None:
            del self._spans[ended.start :]
            self._write(ended.answer, look)
        elif not result:
            self._write(fields.shown(ended.instruction), look)
        elif self._fields and not self._fields[-1].has_result:
            # The result of a field within another's instruction is not shown.
            del self._spans[ended.start :]
        else:
            self._link(ended.start, fields.url(ended.instruction))

    def _link(self, start: int, url: str) -> None:
        if url:
            self._spans[start:] = [span._replace(url=url) for span in self._spans[start:]]


def _answer(mark: Element) -> str | None:
    """That of a form's tick box or drop-down. Until someone changes it, it is the default."""
    if (box := mark.find("ffData/checkBox")) is not None:
        return marks.tick_box(is_on(box.find("default" if box.find("checked") is None else "checked")))
    if (menu := mark.find("ffData/ddList")) is not None:
        entries = [entry.get("val", "") for entry in menu.iter("listEntry")]
        return fields.choice(entries, number(value(menu, "result") or value(menu, "default")))
    return None


def children(parent: Element) -> list[Element]:
    if parent.tag == "AlternateContent":
        return list(parent)[:1]  # Each alternative holds the same content.
    return [element for element in parent if element.tag not in _SKIPPED]
