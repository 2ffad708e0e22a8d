"""Picks the format's module by suffix, and holds what it returns or raises to the package's contract."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.limits import MAX_BYTES, TOO_LARGE
from knowledge.parsers.strings import one_line, searchable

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
        kind = f"{one_line(searchable(suffix))} files" if suffix else "Files without a suffix"
        raise Unreadable(f"{kind} are not supported; save it as PDF, DOCX, XLSX, PPTX or text.")
    if not data:
        raise Unreadable("The file is empty.")
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    with _reader_of(suffix) as module:
        parsed = module.read(data)
    return _finished(parsed)


def tables(data: bytes, filename: str) -> list[tuple[str, list[list[str]]]]:
    """The name and cells of each sheet."""
    suffix = PurePath(filename.strip()).suffix.lower()
    if _MODULES.get(suffix) not in ("csv", "workbook"):
        raise Unreadable("Save it as CSV or XLSX.")
    with _reader_of(suffix) as module:
        return list(module.tables(data))


@contextmanager
def _reader_of(suffix: str) -> Iterator[ModuleType]:
    module = import_module(f"knowledge.parsers.{_MODULES[suffix]}")
    try:
        yield module
    except (Unreadable, MemoryError, ImportError, KeyboardInterrupt, SystemExit):
        raise
    except RecursionError as error:
        raise Unreadable("The file's content is nested too deeply.") from error
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise Unreadable(f"The file is corrupt or is not a {suffix} file.") from error


def _finished(parsed: Parsed) -> Parsed:
    blocks = []
    for block in parsed.blocks:
        text = searchable(block.text)
        text = one_line(text) if block.kind == "heading" else text.strip("\n").rstrip()
        if text:
            blocks.append(replace(block, text=text))
    if not blocks:
        raise Unreadable("The file is empty: no text was found in it.")
    return Parsed(one_line(searchable(parsed.title)), blocks, one_line(searchable(parsed.warning)))
