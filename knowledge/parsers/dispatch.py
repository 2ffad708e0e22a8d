"""Picks the format's module by suffix, and holds what it returns or raises to the package's contract."""

from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.limits import MAX_BYTES, TOO_LARGE
from knowledge.parsers.strings import one_line, storable

# Each module has `read(data: bytes) -> Parsed` and is imported on first use.
_FORMATS = {
    "markdown": (".md", ".markdown"),
    "text": (".txt",),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "workbook": (".xlsx", ".xlsm", ".xls"),
    "csv": (".csv", ".tsv"),
    "pptx": (".pptx",),
    "eml": (".eml",),
    "msg": (".msg",),
    "picture": (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp"),
}
_MODULES = {suffix: module for module, suffixes in _FORMATS.items() for suffix in suffixes}
SUFFIXES = frozenset(_MODULES)


def parse(data: bytes, filename: str) -> Parsed:
    """Read a file, or raise `Unreadable` with one line that names the cause."""
    suffix = PurePath(filename.strip()).suffix.lower()
    if suffix not in SUFFIXES:
        kind = f"{one_line(storable(suffix))} files" if suffix else "Files without a suffix"
        raise Unreadable(f"{kind} are not supported; save it as PDF, DOCX, XLSX, PPTX or text.")
    if not data:
        raise Unreadable("The file is empty.")
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    return _finished(_read(data, suffix))


def _read(data: bytes, suffix: str) -> Parsed:
    module = import_module(f"knowledge.parsers.{_MODULES[suffix]}")
    try:
        parsed: Parsed = module.read(data)
    except (Unreadable, MemoryError, ImportError, KeyboardInterrupt, SystemExit):
        raise
    except RecursionError as error:
        raise Unreadable("The file's content is nested too deeply.") from error
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise Unreadable(f"The file is corrupt or is not a {suffix} file.") from error
    return parsed


def _finished(parsed: Parsed) -> Parsed:
    blocks = []
    for block in parsed.blocks:
        text = storable(block.text)
        text = one_line(text) if block.kind == "heading" else text.strip("\n").rstrip()
        if text:
            blocks.append(replace(block, text=text))
    if not blocks:
        raise Unreadable("The file is empty: no text was found in it.")
    return Parsed(one_line(storable(parsed.title)), blocks, one_line(storable(parsed.warning)))
