"""Picks the format's module, and holds what it returns or raises to the package's contract."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from common.translation.messages import Message, join, rewritten
from knowledge.parsers.blocks import Parsed, Unreadable
from knowledge.parsers.formatting.strings import decode, one_line, searchable
from knowledge.parsers.limits import MAX_BYTES, TOO_LARGE

# Each module has `read(data: bytes) -> Parsed` and is imported on first use.
_FORMATS = {
    "texts.markdown": (".md", ".markdown"),
    "texts.plain": (".txt", ".log"),
    "texts.csv": (".csv", ".tsv"),
    "texts.structured": (".json", ".jsonl", ".xml"),
    "texts.subtitles": (".vtt", ".srt"),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx", ".docm", ".dotx", ".dotm"),
    "doc": (".doc", ".dot", ".wps", ".wpt"),
    "rtf": (".rtf",),
    "odf": (".odt", ".ott", ".odp", ".otp"),
    "workbook": (".xlsx", ".xlsm", ".xltx", ".xls", ".et", ".ods"),
    "pptx": (".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"),
    "ppt": (".ppt", ".pps", ".pot", ".dps", ".dpt"),
    "mail.eml": (".eml", ".mht", ".mhtml"),
    "mail.msg": (".msg",),
    "mail.invitation": (".ics",),
    "picture": (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp"),
    "archive": (".zip",),
}
_MODULES = {suffix: module for module, suffixes in _FORMATS.items() for suffix in suffixes}
SUFFIXES = frozenset(_MODULES)

# The first record of an Excel file that has no container around it, as some exports have not.
BARE_WORKBOOKS = (b"\t\0\4\0", b"\t\2\6\0", b"\t\4\6\0", b"\t\x08\x08\0", b"\t\x08\x10\0")
_SIGNATURES = (*BARE_WORKBOOKS, b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")
# Business systems export web pages, XML and plain text under these suffixes, since Office opens them all the same.
_EXPORTED_AS = {".xls": ".csv", ".et": ".csv", ".doc": ".txt", ".wps": ".txt", ".rtf": ".txt"}
_EXCEL_XML = b"urn:schemas-microsoft-com:office:spreadsheet"
_WORD_XML = re.compile(rb"<\w+:wordDocument\b|<pkg:package\b")
_FIRST_BYTES = 4096


def parse(data: bytes, filename: str) -> Parsed:
    """Read a file, or raise `Unreadable` with one line that names the cause."""
    suffix = _suffix_of(filename)
    if not suffix:
        raise Unreadable("Files without a suffix are not supported; save it as PDF, DOCX, XLSX, PPTX or text.")
    if suffix not in SUFFIXES:
        kind = one_line(searchable(suffix))
        raise Unreadable("{kind} files are not supported; save it as PDF, DOCX, XLSX, PPTX or text.", kind=kind)
    if not data:
        raise Unreadable("The file is empty.")
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    with _refusing_as_corrupt(suffix):
        parsed = _reader(_real_suffix(data, suffix)).read(data)
    return _finished(parsed)


def read_tables(data: bytes, filename: str) -> list[tuple[str, list[list[str]]]]:
    """The name and cells of each sheet."""
    suffix = _suffix_of(filename)
    if _MODULES.get(suffix) in ("texts.csv", "workbook"):
        with _refusing_as_corrupt(suffix):
            if hasattr(reader := _reader(_real_suffix(data, suffix)), "tables"):
                return list(reader.tables(data))
    raise Unreadable("Save it as CSV or XLSX.")


def is_hidden(path: str) -> bool:
    """Whether it is a file that people do not see. `~$` marks the lock that Office keeps beside an open document."""
    parts = PurePath(path.lower()).parts
    return any(part.startswith((".", "~$")) or part in ("__macosx", "thumbs.db", "desktop.ini") for part in parts)


def _suffix_of(filename: str) -> str:
    return PurePath(filename.strip()).suffix.lower()


def _real_suffix(data: bytes, suffix: str) -> str:
    if data.startswith(_SIGNATURES):
        from anydoc import format_from_bytes

        kind = None if suffix in (".msg", ".zip") else format_from_bytes(data)
        return f".{kind}" if kind else suffix
    if suffix in (".xml", ".xls", ".et") and _EXCEL_XML in data[:_FIRST_BYTES] and b"Workbook" in data[:_FIRST_BYTES]:
        return ".html" if b"<html" in data[:_FIRST_BYTES].lower() else ".xls"
    if suffix in (".xml", ".doc", ".wps", ".docx") and _WORD_XML.search(data, 0, _FIRST_BYTES):
        return ".docx"
    if suffix not in _EXPORTED_AS:
        return suffix
    start = decode(data).lstrip()[:_FIRST_BYTES]
    if re.search(r"(?im)^MIME-Version:", start):
        return ".mht"
    if re.search(r"(?i)<(?:html|table|!doctype html|meta|body)\b", start):
        return ".html"
    return ".xml" if start.startswith("<?xml") else _EXPORTED_AS[suffix]


def _reader(suffix: str) -> ModuleType:
    return import_module(f"knowledge.parsers.{_MODULES[suffix]}")


@contextmanager
def _refusing_as_corrupt(suffix: str) -> Iterator[None]:
    try:
        yield
    except (Unreadable, MemoryError, ImportError, KeyboardInterrupt, SystemExit):
        raise
    except RecursionError as error:
        raise Unreadable("The file's content is nested too deeply.") from error
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise Unreadable("The file is corrupt or is not a {suffix} file.", suffix=suffix) from error


def _finished(parsed: Parsed) -> Parsed:
    blocks = []
    for block in parsed.blocks:
        text = searchable(block.text)
        text = one_line(text) if block.kind == "heading" else text.strip("\n").rstrip()
        if text:
            blocks.append(replace(block, text=text))
    warning = rewritten(parsed.warning, lambda text: one_line(searchable(text)))
    if not blocks:
        raise Unreadable(join(" ", [Message("The file is empty: no text was found in it."), warning]))
    return Parsed(one_line(searchable(parsed.title)), blocks, warning)
