"""Writes RTF anew: without what is hidden, and with what anydoc would drop."""

import codecs
import re
from typing import NamedTuple

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import marks, symbols
from knowledge.parsers.office import compound, fields, flow
from knowledge.parsers.office.prepared import TITLE_MARK, Prepared, label_mark, position_mark
from knowledge.parsers.office.reading import DELETED_TEXT, OBJECT
from knowledge.parsers.office.records import integer
from knowledge.parsers.office.spans import SPECK, Look, Position
from knowledge.parsers.rtf.groups import Group, Item, Word, written

_COPIED = {"fonttbl", "stylesheet", "listtable", "listoverridetable", "pn"}
_DROPPED = {"colortbl", "info", "nonshppict", "nonesttables", "shprslt", "xe", "tc", "txe"}
# Groups that a program may skip if it does not know them.
_OPTIONAL_CONTENT = {"shppict", "nesttableprops", "do", "ud"}
_SIGNS = {"emdash", "endash", "lquote", "rquote", "ldblquote", "rdblquote", "bullet", "~", "_"}
_SCRIPTS = {"super": Position.SUPERSCRIPT, "sub": Position.SUBSCRIPT, "nosupersub": Position.ON_LINE}
_MARGIN = re.compile("(header|footer)([lrf]?)")
_TICK_BOX, _DROP_DOWN, _UNCHANGED = 1, 2, 25
_TWIPS_PER_CENTIMETRE = 567


class Story(NamedTuple):
    group: Group
    is_margin: bool = False


class Rewriter:
    def __init__(self, document: Group) -> None:
        self.prepared = Prepared(Story(document))
        self._reading = self.prepared.reading
        self._settings = document.numbers()
        self._encoding = _encoding(self._settings.get("ansicpg", 1252))
        self._fonts = _symbol_fonts(next(document.find("fonttbl"), Group()))
        styles = [style for style in next(document.find("stylesheet"), ()) if isinstance(style, Group)]
        self._title_styles = {style.numbers().get("s") for style in styles if style.text().strip() == "Title;"}
        # Without the numbers as they were shown, anydoc counts them from the table of lists.
        self._has_labels = next(document.find("listtext"), None) is not None
        is_anything_behind = any(next(document.find(name), None) for name in ("background", "shp", "shpgrp", "do"))
        self._whites = set() if is_anything_behind else _whites(next(document.find("colortbl"), Group()))
        self._is_paragraph_filled = False
        self._output: list[bytes] = []
        self._is_margin = False
        self._author, self._depth = "", 0
        self._label: str | None = None

    def rewritten(self) -> bytes:
        for opening, (group, is_margin) in self.prepared.stories():
            self._output.append(b"{\\pard\\plain\\par " + written(opening) + b"\\par}{")
            self._label, self._is_margin = None, is_margin
            self._rewrite([item for item in group if item not in (Word("*"), Word(group.name))], Look())
            self._output.append(b"\\par}")
        return b"{\\rtf1" + b"".join(self._output) + b"}"

    def _rewrite(self, items: list[Item], look: Look) -> None:
        for item in items:
            if isinstance(item, Group):
                self._group(item, look)
            elif not isinstance(item, Word) or item.name in _SIGNS:
                self._text(item, look)
            elif item.name != "*":
                look = self._word(item, look)

    def _word(self, word: Word, look: Look) -> Look:
        if word.name in ("par", "cell", "nestcell") and self._label:
            # An empty paragraph may number a table's row.
            if word.name != "par" and not (look.is_hidden or look.is_deleted):
                self._write("", look)
            self._label = None
        self._output.append(written(word))
        match word.name:
            case "plain":
                self._output.append(written(Word("f", self._settings.get("deff", 0))))
                return Look()
            case "v":
                return look._replace(is_hidden=word.number != 0)
            case "fs":
                return look._replace(is_speck=0 < (word.number or 0) <= SPECK)
            case "cf":
                return look._replace(is_white=word.number in self._whites)
            case "highlight" | "chcbpat" | "cb" | "chshdng" if word.number:
                return look._replace(is_filled=True)
            case "intbl" | "cbpat" | "shading" if word.number != 0:
                self._is_paragraph_filled = True
            case "deleted":
                return look._replace(is_deleted=word.number != 0)
            case "f":
                return look._replace(font=self._fonts.get(word.number, ""))
            case "super" | "sub" | "nosupersub":
                return look._replace(position=_SCRIPTS[word.name] if word.number != 0 else Position.ON_LINE)
            case "up" | "dn" if look.position not in (Position.SUPERSCRIPT, Position.SUBSCRIPT):
                distance = 6 if word.number is None else word.number
                return look._replace(position=Position.moved(distance if word.name == "up" else -distance))
            case "s" if word.number in self._title_styles:
                self._output.append(written(TITLE_MARK))
            case "pard" | "ilvl":
                self._depth = word.number or 0
                self._is_paragraph_filled &= word.name != "pard"
        return look

    def _text(self, text: Word | bytes | str, look: Look) -> None:
        is_unseen = look.is_speck or (look.is_white and not look.is_filled and not self._is_paragraph_filled)
        if look.is_deleted:
            self._reading.warn(DELETED_TEXT)
        elif look.is_hidden or (is_unseen and Group([text]).text().strip()):
            self._reading.leave_out_hidden(Group([text]).text())
        else:
            is_symbol = look.font and not isinstance(text, Word)
            self._write(symbols.to_unicode(Group([text]).text(), look.font) if is_symbol else text, look)

    def _write(self, text: Item, look: Look) -> None:
        if self._label is not None:
            self._output.append(written(label_mark(self._label, self._depth)))
            self._label = None
        parts = [text]
        if look.position is not Position.ON_LINE:
            parts = [position_mark(look.position), text, position_mark(Position.ON_LINE)]
        self._output += map(written, parts)

    def _group(self, group: Group, look: Look) -> None:
        name = group.name
        if name in _DROPPED or (name == "listtable" and self._has_labels):
            return
        if margin := _MARGIN.fullmatch(name):
            if {"l": "facingp", "f": "titlepg"}.get(margin[2], "rtf") in self._settings:
                self.prepared.margin(margin[1], Story(group, is_margin=True))
        elif name in ("listtext", "pntext"):
            self._label = self._list_label(group)
        elif name == "atnauthor":
            self._author = group.text(self._encoding).strip()
        elif name in ("footnote", "annotation", "field", "shp", "shpgrp", "dptxbxtext", "object", "pict", "mmath"):
            if look.is_deleted or look.is_hidden:
                self._text("".join(inner.text() for inner in group.find("fldrslt")), look)
            else:
                self._anchored(group, look)
        elif name in _COPIED:
            self._output.append(written(group))
        elif name == "upr":  # The same text twice, the second time in Unicode
            self._nested(next(group.find("ud"), group), look)
        elif group[:1] != [Word("*")] or name in _OPTIONAL_CONTENT:
            self._nested(group, look)

    def _nested(self, items: list[Item], look: Look) -> None:
        self._output.append(b"{")
        self._rewrite(items, look)
        self._output.append(b"}")

    def _anchored(self, group: Group, look: Look) -> None:
        match group.name:
            case "footnote":
                self._write(self.prepared.note(Story(group)), Look())
            case "annotation":
                self.prepared.comment(self._author, Story(group))
            case "dptxbxtext":
                self._write(self.prepared.text_box(Story(group)), Look())
            case "field":
                self._field(group, look)
            case "object":
                self._object(group, look)
            case "pict":
                self._picture(group)
            case "mmath":
                self._write(Group(item for item in group if getattr(item, "name", "") != "mmathPict"), Look())
            case _:
                for shape in [group] if group.name == "shp" else group.find("shp"):
                    self._shape(shape)

    def _field(self, field: Group, look: Look) -> None:
        code, result = (next(field.find(name), Group()) for name in ("fldinst", "fldrslt"))
        form = next(code.find("formfield"), Group())
        settings = next((inner.numbers() for inner in [form, *form] if _is_form(inner)), {})
        chosen = settings.get("ffres", _UNCHANGED)
        chosen = settings.get("ffdefres", 0) if chosen == _UNCHANGED else chosen
        instruction = code.text(self._encoding)
        if settings.get("fftype") == _TICK_BOX:
            self._write(marks.tick_box(bool(chosen)), look)
        elif settings.get("fftype") == _DROP_DOWN:
            self._write(fields.choice([entry.text(self._encoding) for entry in form.find("ffl")], chosen), look)
        elif text := fields.shown(instruction):
            self._write(text, look)
        else:
            link = f'HYPERLINK "{url}"' if (url := fields.url(instruction)) else ""
            self._output.append(b"{\\field{\\*\\fldinst " + written(link) + b"}" if link else b"{")
            self._nested(result, look)
            self._output.append(b"}")

    def _shape(self, shape: Group) -> None:
        found = {_first_text(setting, "sn"): next(setting.find("sv"), Group()) for setting in shape.find("sp")}
        box, art = next(shape.find("shptxt"), Group()), found.get("gtextUNICODE", Group()).text(self._encoding)
        if found.get("fHidden", Group()).text() == "1":
            self._reading.leave_out_hidden(art or box.text())
        elif art:
            self._write(self.prepared.beside([flow.watermark(art) if self._is_margin else Block("text", art)]), Look())
        elif box:
            self._write(self.prepared.text_box(Story(box, self._is_margin)), Look())
        for picture in found.get("pib", Group()).find("pict"):
            self._picture(picture)

    def _picture(self, picture: Group) -> None:
        size = picture.numbers()
        width, height = (
            size.get(f"pic{side}goal", 0) * size.get(f"picscale{axis}", 100) for side, axis in ("wx", "hy")
        )
        if not self._is_margin:
            self._reading.picture(width * height / (100 * _TWIPS_PER_CENTIMETRE) ** 2)

    def _object(self, group: Group, look: Look) -> None:
        """Its data is an OLE 1.0 object: three names, and then the content, each after its length."""
        if "objemb" not in group.numbers():
            self._nested(next(group.find("result"), Group()), look)
            return
        try:
            data, at = bytes.fromhex("".join(_first_text(group, "objdata").split())), 8
        except ValueError:
            self._reading.warn(OBJECT)
            return
        for _ in range(3):
            at += 4 + integer(data, at)
        content = data[at + 4 : at + 4 + integer(data, at)]
        read = self._reading.embedded if content.startswith(compound.SIGNATURE) else self._reading.packaged
        self._write(self.prepared.beside(read(content)), Look())

    def _list_label(self, group: Group) -> str:
        """The number as its program showed it, which is in any language and also stands within tables."""
        font = self._fonts.get(group.numbers().get("f"), "")
        label = (symbols.to_unicode(group.text(), font) if font else group.text(self._encoding)).strip()
        is_bullet = font or "bullet" in group.numbers() or label == "o" or (len(label) == 1 and not label.isalnum())
        return flow.bullet(label) if is_bullet else label


def _is_form(item: Item) -> bool:
    return isinstance(item, Group) and "fftype" in item.numbers()


def _first_text(group: Group, name: str) -> str:
    return next(group.find(name), Group()).text().strip()


def _encoding(code_page: int) -> str:
    try:
        return codecs.lookup(f"cp{code_page}").name
    except LookupError:
        return "cp1252"


def _whites(table: Group) -> set[int]:
    """The numbers of the colours that are white. A semicolon ends each colour."""
    found, number, full = set(), 0, 0
    for item in table:
        if isinstance(item, bytes) and b";" in item:
            if full == 3:
                found.add(number)
            number, full = number + item.count(b";"), 0
        elif item in (Word("red", 255), Word("green", 255), Word("blue", 255)):
            full += 1
    return found


def _symbol_fonts(table: Group) -> dict[int | None, str]:
    """Each font may be in a group of its own, or follow the one before."""
    fonts: dict[int | None, str] = {}
    number = None
    for item in (inner for entry in table for inner in (entry if isinstance(entry, Group) else [entry])):
        if isinstance(item, Word) and item.name == "f":
            number = item.number
        elif isinstance(item, bytes) and symbols.is_symbol_font(name := item.decode("latin-1").strip("; ")):
            fonts[number] = name
    return fonts
