"""Finds the font of each symbol character in a deck, which office-oxide does not give."""

from collections.abc import Iterable, Iterator

from knowledge.parsers.formatting import symbols
from knowledge.parsers.office import records
from knowledge.parsers.office.records import Record, integer

_TEXT, _STYLES, _FONT = 4000, 4001, 4023
# The mask bits and size of each optional field of a TextPFException and a TextCFException, in their order.
_TAB_STOPS, _SYMBOL_FONT = 0x100000, 0x800000
_PARAGRAPH_FIELDS = {0xF: 2, 0x80: 2, 0x10: 2, 0x40: 2, 0x20: 4, 0x800: 2, 0x1000: 2, 0x2000: 2, 0x4000: 2, 0x100: 2}
_PARAGRAPH_FIELDS |= {0x400: 2, 0x8000: 2, _TAB_STOPS: 2, 0x10000: 2, 0xE0000: 2, 0x200000: 2}
_CHARACTER_FIELDS = {
    0xFFFF: 2,
    0x10000: 2,
    0x200000: 2,
    0x400000: 2,
    _SYMBOL_FONT: 2,
    0x20000: 2,
    0x40000: 4,
    0x80000: 2,
}


def characters(document: Record, slides: Iterable[Record]) -> dict[int, str]:
    """What each private use character shows, for `str.translate`."""
    fonts = {font.instance: records.text(font.body[:64]) for font in document.descendants(_FONT)}
    found = {}
    for part in (document, *slides):
        text = ""
        for record in part.descendants(_TEXT, _STYLES):
            if record.kind == _TEXT:
                text = records.text(record.body)
                continue
            if symbols.private_use_to_unicode(text, "Symbol") != text:
                for run, font in _runs(text, record.body):
                    shown = symbols.private_use_to_unicode(run, fonts.get(font, ""))
                    found.update({ord(code): sign for code, sign in zip(run, shown, strict=True) if code != sign})
            text = ""
    return found


def _runs(text: str, styles: memoryview) -> Iterator[tuple[str, int]]:
    """Each run that has a symbol font. The styles of the paragraphs come before those of the runs."""
    at = covered = 0
    while covered <= len(text) and at < len(styles):
        covered, mask, at = covered + integer(styles, at), integer(styles, at + 6), at + 10
        for bits, size in _PARAGRAPH_FIELDS.items():
            if mask & bits:
                at += size + (4 * integer(styles, at, 2) if bits == _TAB_STOPS else 0)
    start = 0
    while at < len(styles):
        end, mask, at = start + integer(styles, at), integer(styles, at + 4), at + 8
        for bits, size in _CHARACTER_FIELDS.items():
            if mask & bits:
                if bits == _SYMBOL_FONT:
                    yield text[start:end], integer(styles, at, 2)
                at += size
        start = end
