"""Builds a PDF of one page from its drawing commands."""

from knowledge.parsers import parse
from tests.knowledge.parsers.samples import pdf_stream

HELVETICA = "/Subtype /Type1 /BaseFont /Helvetica"
SONG = (
    "/Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<< /Type /Font"
    " /Subtype /CIDFontType0 /BaseFont /STSong-Light /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) >> >>]"
)


def line(text, x=50, y=600, state=""):
    return f"q BT /F 10 Tf {state} {x} {y} Td ({text}) Tj ET Q "


def form(content, entries=""):
    return pdf_stream(content, f"/Subtype /Form /BBox [0 0 200 20] /Resources << /Font << /F 5 0 R >> >> {entries}")


def page_pdf(content, *objects, annotations=(), font=HELVETICA, resources="", catalog=""):
    """/F is Helvetica and /G is `font`. `objects` are numbered from 7, and the annotations follow them."""
    references = " ".join(f"{7 + len(objects) + index} 0 R" for index in range(len(annotations)))
    sources = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog.replace('ANNOTATIONS', references)} >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 600 800]"
        f" /Resources << /Font << /F 5 0 R /G 6 0 R >> {resources} >> >>",
        f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R /Annots [{references}] >>",
        pdf_stream(content),
        f"<< /Type /Font {HELVETICA} >>",
        f"<< /Type /Font {font} >>",
        *objects,
        *(f"<< /Type /Annot {annotation} >>" for annotation in annotations),
    ]
    body = "".join(f"{number} 0 obj\n{source}\nendobj\n" for number, source in enumerate(sources, 1))
    return f"%PDF-1.5\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode("latin-1")


def read_page(*arguments, **options):
    parsed = parse(page_pdf(*arguments, **options), "a.pdf")
    return parsed.markdown(), parsed.warning
