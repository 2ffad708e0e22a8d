"""Lists anew the pieces that make up a Word 97-2003 text: without what is hidden, and with what anydoc would drop."""

import re
from dataclasses import dataclass

from knowledge.parsers import office
from knowledge.parsers.blocks import Block
from knowledge.parsers.doc import anchored, lists
from knowledge.parsers.doc.file import Piece, WordFile
from knowledge.parsers.doc.formatting import Formatting
from knowledge.parsers.formatting import symbols
from knowledge.parsers.office import controls, fields, flow, records
from knowledge.parsers.office.prepared import TITLE_MARK, Prepared, label_mark, position_mark
from knowledge.parsers.office.reading import DELETED_TEXT
from knowledge.parsers.office.spans import Look, Position

_TOKEN = re.compile("[\x00-\x08\x0b-\x15]|[^\x00-\x08\x0b-\x15]+")
_PICTURE, _DRAWING, _FIELD_START, _FIELD_RESULT, _FIELD_END = "\x01\x08\x13\x14\x15"
_CELL_END = "\x07"
_PARAGRAPH_ENDS = "\r\x07\x0c\x0e"
# The properties of a shape.
_TEXT_BOX, _WORD_ART, _IMAGE, _DESCRIPTION = 0x80, 0xC0, 0x104, 0x381


@dataclass
class _Field:
    instruction: str = ""
    answer: str = ""
    is_in_result: bool = False
    has_result: bool = False
    is_object: bool = False


class Rewriter:
    def __init__(self, file: WordFile) -> None:
        self._file, self._formatting = file, Formatting(file)
        self.prepared = Prepared(file.stories["body"])
        self._reading = self.prepared.reading
        self._notes, self._comments = anchored.notes(file), anchored.comments(file)
        self._numbering = lists.numbering(file, self._formatting)
        self._drawings = anchored.drawings(file)
        self._has_white_pages = not self._drawings and not anchored.has_page_colour(file)
        self._boxes = {"body": file.parts(56, "boxes", 22), "margins": file.parts(58, "margin boxes", 22)}
        self._pieces: list[Piece] = []
        self._added = bytearray()
        self._fields: list[_Field] = []
        self._position, self._has_text = Position.ON_LINE, False

    def rewritten(self) -> bytes:
        for kind, text in anchored.margins(self._file):
            self.prepared.margin(kind, text)
        size = 0
        for opening, characters in self.prepared.stories():
            self._write(f"{_FIELD_END * len(self._fields)}\r{opening}\r")
            self._fields, self._position = [], Position.ON_LINE
            for start, piece in self._file.pieces(characters):
                size += piece.length
                office.check_text_size(size)
                for run, look in self._formatting.runs(piece):
                    for token in _TOKEN.finditer(self._file.text(run)):
                        self._take(token[0], run.cut(*token.span()), look, start + token.start())
                    start += run.length
        return self._file.with_body(self._pieces, bytes(self._added))

    def _take(self, text: str, piece: Piece, look: Look, at: int) -> None:
        if text in _PARAGRAPH_ENDS:
            self._end_paragraph(text, piece, look)
        elif text in (_FIELD_START, _FIELD_RESULT, _FIELD_END):
            self._keep(piece)
            self._mark_field(text, look)
        elif self._fields and not self._fields[-1].is_in_result:
            if text == _PICTURE:
                if "FORM" in self._fields[-1].instruction and look.location >= 0:
                    self._fields[-1].answer = anchored.answer(self._file, look.location)
            elif not look.is_deleted:
                self._fields[-1].instruction += look.symbol or symbols.private_use_to_unicode(text, look.font)
                self._keep(piece)
        elif look.is_deleted:
            self._reading.warn(DELETED_TEXT)
        elif at in self._comments:  # Word formats a comment's mark as hidden.
            self.prepared.comment(*self._comments.pop(at))
        elif look.is_hidden or (self._is_unseen(look) and text >= " " and text.strip()):
            self._reading.leave_out_hidden(text if text >= " " else "")
        else:
            self._show(text, piece, look, at)

    def _is_unseen(self, look: Look) -> bool:
        return look.is_speck or (look.is_white and self._has_white_pages)

    def _end_paragraph(self, mark: str, piece: Piece, look: Look) -> None:
        # An empty paragraph has its number too, but shows it only as that of a table's row.
        if self._has_text or (mark in ("\r", _CELL_END) and not look.is_hidden and not look.is_deleted):
            list_id, depth = self._formatting.list_place(piece)
            label = self._numbering.next_label(str(list_id), depth)
            if list_id and (self._has_text or mark == _CELL_END):
                self._write(label_mark(label, depth))
        if self._has_text and self._formatting.is_title(piece):
            self._write(TITLE_MARK)
        self._keep(piece)
        self._position, self._has_text = Position.ON_LINE, False

    def _show(self, text: str, piece: Piece, look: Look, at: int) -> None:
        self._has_text = True
        if self._fields:
            self._fields[-1].has_result = True
        if at in self._notes:
            self._place(Position.ON_LINE)
            self._write(self.prepared.note(self._notes.pop(at)))
        elif text == _DRAWING:
            self._draw(at)
        elif text == _PICTURE:
            if at in self._file.stories["body"] and not any(field.is_object for field in self._fields):
                self._reading.picture(anchored.picture_area(self._file, look.location))
        elif text >= "\t":
            self._place(look.position)
            if look.symbol or look.font:
                self._write(look.symbol * len(text) or symbols.to_unicode(text, look.font))
            else:
                self._keep(piece)

    def _mark_field(self, mark: str, look: Look) -> None:
        is_shown = not (look.is_hidden or look.is_deleted)
        if mark == _FIELD_START:
            self._fields.append(_Field())
        elif self._fields and mark == _FIELD_RESULT:
            self._fields[-1].is_in_result = True
            storage = self._file.storages.pop(f"ObjectPool/_{look.location}", None)
            if storage and is_shown:
                self._fields[-1].is_object = True
                self._write(self._object(storage))
        elif self._fields:
            ended = self._fields.pop()
            if is_shown and not ended.has_result and (text := ended.answer or fields.shown(ended.instruction)):
                self._place(look.position)
                self._write(text)

    def _object(self, storage: dict[str, bytes]) -> str:
        if "\x03OCXNAME" not in storage:
            return self.prepared.beside(self._reading.embedded_storage(storage))
        is_answer = re.search(
            r"Forms\.(?:CheckBox|OptionButton|ToggleButton|TextBox|ComboBox)", self._fields[-1].instruction
        )
        return controls.shown(storage.get("contents", b"")) if is_answer else ""

    def _draw(self, at: int) -> None:
        story = "body" if at in self._file.stories["body"] else "margins"
        area, shapes = self._drawings.pop(at, (0, []))
        for shape in shapes:
            found = records.properties(shape)
            index, art = records.integer(found.get(_TEXT_BOX, b"")) >> 16, records.text(found.get(_WORD_ART, b""))
            if records.is_hidden(shape):
                self._reading.leave_out_hidden("a text box" if index else art)
            elif 0 < index <= len(self._boxes[story]):
                if self._reading.is_first_time((story, index)):
                    self._write(self.prepared.text_box(self._boxes[story][index - 1]))
            elif art:
                self._write(self.prepared.beside([Block("text", art) if story == "body" else flow.watermark(art)]))
            elif description := flow.description(records.text(found.get(_DESCRIPTION, b""))):
                self._write(f" {description} ")
            if _IMAGE in found and story == "body" and not any(field.is_object for field in self._fields):
                self._reading.picture(area)

    def _place(self, position: Position) -> None:
        if position is not self._position:
            self._position = position
            self._write(position_mark(position))

    def _write(self, text: str) -> None:
        if content := text.encode("utf-16-le", "surrogatepass"):
            self._keep(Piece(len(self._file.stream) + len(self._added), len(content) // 2, 2))
            self._added += content

    def _keep(self, piece: Piece) -> None:
        last = self._pieces[-1] if self._pieces else None
        if last and last.cut(last.length, last.length + piece.length) == piece:
            self._pieces[-1] = last.cut(0, last.length + piece.length)
        else:
            self._pieces.append(piece)
