"""Finds the text that a page holds but does not show.

Painting a page is slow, so colours and places pick out the text that may be hidden. Painting the page with and
without that text then decides.
"""

import ctypes
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from knowledge.parsers.layout.geometry import Box, area_of, enclosing, intersection
from knowledge.parsers.pdf.drawing import WHITE, Area, Drawing, Handle, Text, address
from knowledge.parsers.pdf.rendering import Rendering
from knowledge.parsers.pdf.words import LINE, WORD, Characters

BLACKED_OUT = "█"

_SCALE = 2
# In levels of a colour channel, out of 255.
_NOTICEABLE, _SIMILAR, _INK, _DARK = 10, 32, 40, 70
# In points. Letters that are no higher than this look like a speck or a line.
_TINY = 1.1
_MAX_LAYERS = 50


@dataclass
class Visibility:
    # For each hidden character's index, whether a black bar stands in its place.
    hidden: dict[int, bool] = field(default_factory=dict)
    # The indexes of invisible characters that say what a picture shows, as the OCR layer of a scan does.
    transcript: set[int] = field(default_factory=set)

    def hides_anything(self, text: str) -> bool:
        """Some programs paint over a text and then draw it again."""
        if not self.hidden:
            return False
        hidden = "".join(text[index] if index in self.hidden else " " for index in range(len(text)))
        return not set(hidden.split()) <= set(self.shown(text).split())

    def shown(self, text: str) -> str:
        """The text with one character for each index still. A word that is cut off ends in an ellipsis."""
        shown = list(text)
        for index, is_black in self.hidden.items():
            before = index - 1
            if is_black:
                shown[index] = BLACKED_OUT
                if before > 0 and text[before] == " " and self.hidden.get(before - 1):
                    shown[before] = BLACKED_OUT
            else:
                is_cut = before >= 0 and before not in self.hidden and text[before].isalnum() and text[index].isalnum()
                shown[index] = "…" if is_cut else " "
        return "".join(shown)


class Finder:
    """For the pages of one document."""

    def __init__(self, data: bytes) -> None:
        # PDFium does not tell whether there are layers, and an object stream may hold their list in compressed form.
        self._may_have_layers = b"/OCProperties" in data or b"/ObjStm" in data
        # What was painted over much text and hid none: a watermark, which need not be tried on every page.
        self._see_through: set[tuple[object, ...]] = set()

    def visibility(self, page: pypdfium2.PdfPage, drawing: Drawing, characters: Characters) -> Visibility:
        areas = [area for area in drawing.areas if area[1:] not in self._see_through]
        suspects, covered, wide_covers = _suspects(drawing.texts, areas)
        suspects |= _cut_off(drawing.texts, characters)
        if self._may_have_layers:
            suspects |= _in_unseen_layers(page, drawing, suspects)
        if not suspects:
            return Visibility()
        found = _Examination(page, drawing, characters, covered).of(suspects)
        if not found.hidden and not found.transcript:
            self._see_through.update(area[1:] for area in wide_covers)
        return found


def _suspects(texts: list[Text], areas: list[Area]) -> tuple[set[int], set[int], list[Area]]:
    """The order of each text that may be hidden, of each that is painted over, and the areas over many texts."""
    if not texts:
        return set(), set(), []
    left, top, right, bottom = np.array([text.box for text in texts]).T
    orders, colours = np.array([text.order for text in texts]), np.array([text.colour for text in texts])
    backdrops = np.full(colours.shape, WHITE)
    covered, blends_in = np.zeros(len(texts), bool), np.zeros(len(texts), bool)
    middle, wide_covers = (top + bottom) / 2, []
    for area in _without_tints(areas, texts):
        box = area.box
        touched = (box[1] < middle) & (middle < box[3]) & (box[0] < right - 1) & (left + 1 < box[2])
        if (area.colour and area.colour[3] < 200) or not touched.any():
            continue
        under, over = touched & (orders < area.order), touched & (orders > area.order)
        covered |= under
        if under.sum() >= 10:
            wide_covers.append(area)
        if not area.colour:
            backdrops[over] = WHITE
            continue
        within = over & (box[0] <= left + 1) & (right - 1 <= box[2]) & area.is_rectangle
        backdrops[within], blends_in[within] = area.colour, False
        blends_in |= over & (np.abs(colours - area.colour)[:, :3].max(axis=1) < _SIMILAR)
    contrast = np.abs(colours - backdrops)[:, :3].max(axis=1) * colours[:, 3] / 255
    is_tiny = np.minimum(bottom - top, right - left) < _TINY
    suspects = {texts[index].order for index in is_tiny.nonzero()[0] if _is_tiny(texts[index])}
    suspects.update(orders[covered | blends_in | (contrast < _SIMILAR)].tolist())
    return suspects, set(orders[covered].tolist()), wide_covers


def _without_tints(areas: list[Area], texts: list[Text]) -> Iterator[Area]:
    """A table may have hundreds of pale cells with dark text on them, which can hide nothing."""
    texts = sorted(texts, key=lambda text: text.box[1] + text.box[3])
    middles = [(text.box[1] + text.box[3]) / 2 for text in texts]
    for area in areas:
        left, top, right, bottom = area.box
        first, last = bisect(middles, top), bisect(middles, bottom)
        if not area.colour or min(area.colour[:3]) < 192 or last - first > 50:
            yield area
            continue
        touched = (text for text in texts[first:last] if left < text.box[2] - 1 and text.box[0] + 1 < right)
        if any(text.order < area.order or min(text.colour[:3]) > 128 for text in touched):
            yield area


def _cut_off(texts: list[Text], characters: Characters) -> set[int]:
    """Those with a word beyond the edge of the page or of their cell. Often only spaces are."""
    clipped = {address(text.handle): (text.order, text.clip) for text in texts if text.clip}
    found = set()
    for word in WORD.finditer(characters.text) if clipped else ():
        for index in (word.start(), word.end() - 1):
            if (owner := characters.owner(index)) in clipped:
                order, clip = clipped[owner]
                left, top, right, bottom = characters.box(index)
                if not (clip[0] < (left + right) / 2 < clip[2] and clip[1] < (top + bottom) / 2 < clip[3]):
                    found.add(order)
    return found


def _is_tiny(text: Text) -> bool:
    """A full stop or a dash in ordinary type is small too."""
    size, matrix = ctypes.c_float(), pdfium.FS_MATRIX()
    pdfium.FPDFTextObj_GetFontSize(text.handle, size)
    pdfium.FPDFPageObj_GetMatrix(text.handle, matrix)
    left, top, right, bottom = text.box
    is_thin = 0 < min(right - left, bottom - top) < _TINY
    # A font that the file draws itself has no name, and a size that says nothing.
    has_name = pdfium.FPDFFont_GetBaseFontName(pdfium.FPDFTextObj_GetFont(text.handle), None, 0) > 1
    return bool(is_thin and has_name and abs(size.value) * np.hypot(matrix.c, matrix.d) < _TINY)


def _in_unseen_layers(page: pypdfium2.PdfPage, drawing: Drawing, suspects: set[int]) -> set[int]:
    """A layer or a group of objects is switched off as a whole, so one text of each is tried."""
    layers = defaultdict(list)
    for text in drawing.texts:
        if text.order not in suspects and any(key := (text.form, *_layer_names(text.handle))):
            layers[key].append(text)
    unseen: set[int] = set()
    for texts in layers.values():
        sample = max(texts, key=lambda text: area_of(text.box))
        if len(layers) > _MAX_LAYERS or not _difference(page, sample.box, [sample])[1].any():
            unseen.update(text.order for text in texts)
    return unseen


def _layer_names(handle: Handle) -> Iterator[bytes]:
    for index in range(pdfium.FPDFPageObj_CountMarks(handle)):
        mark = pdfium.FPDFPageObj_GetMark(handle, index)
        if pdfium.FPDFPageObjMark_GetParamValueType(mark, b"Type") == pdfium.FPDF_OBJECT_NAME:
            name = (pdfium.FPDF_WCHAR * 256)()
            if pdfium.FPDFPageObjMark_GetParamStringValue(mark, b"Name", name, ctypes.sizeof(name), ctypes.c_ulong()):
                yield bytes(name)


def _difference(page: pypdfium2.PdfPage, box: Box, texts: list[Text]) -> tuple[Rendering, NDArray[np.bool_]]:
    """The box without the texts, and the pixels that they change."""
    complete, bare = Rendering(page, box, _SCALE).pixels, Rendering(page, box, _SCALE, texts)
    is_changed = np.maximum(complete, bare.pixels) - np.minimum(complete, bare.pixels) > _NOTICEABLE
    return bare, is_changed[..., 0] | is_changed[..., 1] | is_changed[..., 2]


class _Examination:
    def __init__(self, page: pypdfium2.PdfPage, drawing: Drawing, characters: Characters, covered: set[int]) -> None:
        self._page, self._drawing, self._characters, self._covered = page, drawing, characters, covered
        by_address = {address(text.handle): text for text in drawing.texts}
        owners = ((at, characters.owner(at)) for at, character in enumerate(characters.text) if not character.isspace())
        self._owners = {index: by_address[owner] for index, owner in owners if owner in by_address}
        self._found = Visibility()

    def of(self, suspects: set[int]) -> Visibility:
        owners = {index: text for index, text in self._owners.items() if text.order in suspects}
        invisible = {index for index, text in owners.items() if not text.colour[3]}
        if painted := {index: text for index, text in owners.items() if index not in invisible}:
            self._check_painted(painted)
        # Some scanners put their OCR layer under the picture.
        half = area_of(self._drawing.box) / 2
        last_scan = max(
            (area.order for area in self._drawing.areas if area.picture and area_of(area.box) > half), default=0
        )
        invisible.update(index for index in self._found.hidden if owners[index].order < last_scan)
        if invisible:
            self._check_invisible(invisible)
        return self._found

    def _check_painted(self, owners: dict[int, Text]) -> None:
        # Of a text that is drawn twice, as for a shadow, PDFium reports only the first.
        reported = {text.order for text in self._owners.values()}
        suspects = {text.order: text for text in owners.values()}
        repeats = [text for text in self._drawing.texts if text.order not in reported]
        box = intersection(enclosing(text.box for text in suspects.values()), self._drawing.box)
        bare, is_changed = _difference(self._page, box, [*suspects.values(), *repeats])
        tiny = {order for order, text in suspects.items() if _is_tiny(text)}
        for index, text in owners.items():
            glyph = self._characters.glyph_box(index)
            if not area_of(intersection(glyph, text.box)):
                glyph = text.box  # In a group of objects, PDFium misplaces a character that stands for a glyph.
            if text.order not in tiny and _shows(is_changed[bare.window(glyph)], glyph, bare.scale):
                continue
            patch = bare.patch(self._middle(index))
            if text.order in tiny or self._has_glyph(index, text) or self._would_not_show(text, patch):
                self._found.hidden[index] = _is_black(patch)

    def _has_glyph(self, index: int, text: Text) -> bool:
        """A font that is not in the file may be missing here, and yet be on the reader's computer."""
        font, character = pdfium.FPDFTextObj_GetFont(text.handle), self._characters.text[index]
        if not area_of(self._characters.glyph_box(index)) or not character.isprintable():
            return False
        return bool(pdfium.FPDFFont_GetIsEmbedded(font) or pdfium.FPDFFont_GetGlyphPath(font, ord(character), 1))

    def _would_not_show(self, text: Text, patch: NDArray[np.uint8]) -> bool:
        if not patch.size or not area_of(text.box):
            return not patch.size and text.clip is not None
        blends_in = np.abs(patch - np.array(text.colour[:3])).max() <= _NOTICEABLE
        return bool(blends_in or (text.order in self._covered and _is_black(patch)))

    def _check_invisible(self, indexes: set[int]) -> None:
        """Invisible text is a transcript where there is writing in its place. It is often a little out of line."""
        self._found.hidden.update(dict.fromkeys(indexes, False))
        reported = {text.order: text for text in self._owners.values()}
        if not self._drawing.areas and len(reported) == len(self._drawing.texts):
            return
        bare = Rendering(self._page, self._drawing.box, 1.5, reported.values())
        first_picture = next((area.order for area in self._drawing.areas if area.picture), np.inf)
        covers = [area.box for area in self._drawing.areas if area.is_rectangle and area.order > first_picture]
        lines = [[(word, bare.patch(self._place(word))) for word in line] for line in self._lines(indexes)]
        patches = [patch for line in lines for _, patch in line]
        is_scan = 2 * sum(map(_is_writing, patches)) > len(patches)
        for line in lines:
            # In a scan of text, any ink will do: bold type leaves little plain ground.
            written = sum(not _is_plain(patch) if is_scan else _is_writing(patch) for _, patch in line)
            is_transcript = 2 * written >= sum(not _has_black_bar(patch) for _, patch in line)
            for word, patch in line:
                near = [cover for cover in covers if area_of(intersection(self._place(word), cover))]
                blotted = self._blotted(word, bare, near) if near or _has_black_bar(patch) else {}
                self._found.hidden.update(blotted)
                if is_transcript and patch.size:
                    self._found.transcript.update(index for index in word if index not in blotted)
        for index in self._found.transcript:
            del self._found.hidden[index]

    def _lines(self, indexes: set[int]) -> Iterator[list[list[int]]]:
        """The indexes, by line and word."""
        text = self._characters.text
        for line in LINE.finditer(text):
            words = ([at for at in range(*word.span()) if at in indexes] for word in WORD.finditer(text, *line.span()))
            yield [word for word in words if word]

    def _place(self, word: list[int]) -> Box:
        return enclosing([self._characters.box(word[0]), self._characters.box(word[-1])])

    def _blotted(self, word: list[int], bare: Rendering, covers: list[Box]) -> dict[int, bool]:
        """The characters under a cover or under a bar in the picture itself, each with whether that is black."""
        found = {}
        for index in word:
            middle = self._middle(index)
            spot = bare.patch(middle)
            is_covered = any(area_of(intersection(middle, cover)) > area_of(middle) / 2 for cover in covers)
            if _is_black(spot) or (is_covered and _is_plain(spot)):
                found[index] = _is_black(spot)
        return found

    def _middle(self, index: int) -> Box:
        """A square at the centre of a character's place, which any bar over the character fills."""
        left, top, right, bottom = self._characters.box(index)
        x, y, reach = (left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top) / 5
        return x - reach, y - reach, x + reach, y + reach


def _shows(is_changed: NDArray[np.bool_], glyph: Box, scale: float) -> bool:
    """The tail of a letter that sticks out from under a bar does not show the letter."""
    rows, columns = is_changed.nonzero()
    if not rows.size:
        return False
    height, width = rows[-1] - rows[0] + 1, columns.max() - columns.min() + 1
    return bool(height >= 0.35 * scale * (glyph[3] - glyph[1]) and width >= 0.35 * scale * (glyph[2] - glyph[0]))


def _is_plain(patch: NDArray[np.uint8]) -> bool:
    return not patch.size or int(patch[..., 1].max()) - int(patch[..., 1].min()) < _INK


def _is_black(patch: NDArray[np.uint8]) -> bool:
    return bool(patch.size and patch.max() < _DARK)


def _is_writing(patch: NDArray[np.uint8]) -> bool:
    """Strokes on a plain ground, which neither blank paper nor most of a photo has."""
    if _is_plain(patch):
        return False
    shades = np.bincount(patch[..., 1].ravel() // 16, minlength=16)
    return bool((shades[:-1] + shades[1:]).max() > 0.35 * shades.sum())


def _has_black_bar(patch: NDArray[np.uint8]) -> bool:
    height = len(patch)
    if not patch.size:
        return False
    is_dark = patch[height // 4 : height - height // 4, :, 1].max(axis=0) < _DARK
    return b"\1" * max(height // 2, 2) in is_dark.tobytes()
