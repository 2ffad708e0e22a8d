"""Builders for the files that the parser tests read."""

import struct
import zipfile
from io import BytesIO

import openpyxl
import pytest
from fpdf import FPDF

from knowledge.parsers import Unreadable, parse


def texts(data, filename):
    return [block.text for block in parse(data.encode() if isinstance(data, str) else data, filename).blocks]


def refusal(data, filename):
    with pytest.raises(Unreadable) as caught:
        parse(data, filename)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def read_or_refused(data, filename, place, noise):
    """Damages the file. Only a one-line refusal may come of that, or text."""
    place %= len(data)
    try:
        assert parse(data[:place] + noise + data[place + len(noise) :], filename).blocks
    except Unreadable as error:
        assert "\n" not in str(error)


def saved(document, **options):
    buffer = BytesIO()
    document.save(buffer, **options)
    return buffer.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return saved(book)


def with_members(archive, members):
    buffer = BytesIO()
    with zipfile.ZipFile(BytesIO(archive)) as old, zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | members).items():
            new.writestr(name, content)
    return buffer.getvalue()


def new_pdf():
    pdf = FPDF(unit="pt")
    pdf.set_font("Helvetica", size=10)
    pdf.add_page()
    return pdf


def raw_pdf(content, font, *more_objects, catalog="", page="", trailer=""):
    """One page with the font /F. Further objects are numbered from 6."""
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R {page}"
        " /Resources << /Font << /F 5 0 R >> >> >>",
        pdf_stream(content),
        f"<< /Type /Font {font} >>",
        *more_objects,
    ]
    body = "".join(f"{number} 0 obj\n{source}\nendobj\n" for number, source in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF".encode("latin-1")


def pdf_stream(content, entries=""):
    return f"<< /Length {len(content)} {entries} >>\nstream\n{content}\nendstream"


def compound_file(tree):
    """An OLE file from nested dicts of bytes. Each stream is padded with NULs to 4,096 bytes."""
    none, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries, table, sectors = [], [0xFFFFFFFD], []

    def store(content):
        start, count = len(table), -(-len(content) // 512)
        table.extend([*range(start + 1, start + count), end])
        sectors.append(content.ljust(count * 512, b"\0"))
        return start

    def add(name, content, sibling, kind):
        index, child, start, size = len(entries), none, end, 0
        entries.append(b"")
        if isinstance(content, dict):
            for key, value in content.items():
                child = add(key, value, child, 1 if isinstance(value, dict) else 2)
        else:
            start, size = store(content.ljust(4096, b"\0")), max(len(content), 4096)
        fields = (name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, none, sibling, child, start, size)
        entries[index] = struct.pack("<64sHBBIII36xIQ", *fields)
        return index

    add("Root Entry", tree, none, 5)
    directory = store(b"".join(entries))
    fields = (0x3E, 3, 0xFFFE, 9, 6, 1, directory, 4096, end, 0, end, 0, 0)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H10xII4x6I", *fields)
    return header.ljust(512, b"\xff") + struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff") + b"".join(sectors)
