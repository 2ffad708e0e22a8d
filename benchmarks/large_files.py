"""Time and peak memory to index a long PDF and a long sheet, and a tenth of each, from upload to `ready`.

python -m benchmarks.large_files
"""

import io
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import fpdf
import openpyxl
import psutil

from tests.support.stack import Stack

PROSE = " ".join(path.read_text() for path in sorted(Path("demo/documents").rglob("[a-z]*.md")))
WORDS = [word for word in PROSE.split() if word.isascii() and word.strip(".,").isalpha()]


def pdf(pages: int) -> bytes:
    chance, document = random.Random(0), fpdf.FPDF()
    document.set_font("helvetica", size=11)
    for _ in range(pages):
        document.add_page()
        for line in range(30):
            document.text(20, 25 + line * 5.5 + line // 6 * 5, " ".join(chance.choices(WORDS, k=12)))
    return bytes(document.output())


def sheet(rows: int) -> bytes:
    chance, book, saved = random.Random(0), openpyxl.Workbook(write_only=True), io.BytesIO()
    page = book.create_sheet("Orders")
    page.append(["Order", "Day", "Note", "Amount"])
    for row in range(rows):
        day = date(2026, 1, 1) + timedelta(row % 365)
        page.append([f"PO-{row}", day, " ".join(chance.choices(WORDS, k=2)), chance.randint(1, 9999)])
    book.save(saved)
    return saved.getvalue()


def files() -> Iterator[tuple[str, bytes]]:
    yield from ((f"{pages} pages.pdf", pdf(pages)) for pages in (100, 1000))
    yield from ((f"{rows} rows.xlsx", sheet(rows)) for rows in (10_000, 100_000))


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Stack(home) as stack:
        admin, pids = stack.api("admin"), stack.pids()
        admin.indexed(admin.upload(admin.collection(), "warm-up.txt", b"Warm up."))
        for name, content in files():
            started, indexer, inference = time.perf_counter(), 0, 0
            document = admin.upload(admin.collection(), name, content)
            while document["status"] in ("pending", "indexing"):
                for _ in range(10):
                    time.sleep(0.05)
                    with suppress(psutil.Error):
                        indexers = psutil.Process(pids["index-worker"]).children()
                        indexer = max([indexer, *(one.memory_info().rss for one in indexers)])
                inference = max(inference, psutil.Process(pids["inference"]).memory_info().rss)
                document = admin.get(f"documents/{document['id']}/").json()
            assert document["status"] == "ready", document["error"]
            seconds = time.perf_counter() - started
            print(f"{name}: {seconds:.1f} s, indexer {indexer >> 20} MB, inference {inference >> 20} MB", flush=True)


if __name__ == "__main__":
    main()
