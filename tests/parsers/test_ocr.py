import pytest
from PIL import Image, ImageDraw, ImageFont

from knowledge.parsers import ocr, parse
from tests.parsers.samples import new_pdf, refusal, saved

LINES = ["Every claim needs a receipt and", "the approval of your manager."]

needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")


def picture():
    image = Image.new("RGB", (640, 560), "white")
    ImageDraw.Draw(image).multiline_text((40, 200), "\n".join(LINES), "black", ImageFont.load_default(32), spacing=10)
    return image


def text_page_then_scan():
    pdf = new_pdf()
    pdf.text(50, 200, "Typed page.")
    pdf.add_page()
    pdf.image(picture(), w=500)
    return bytes(pdf.output())


@pytest.mark.parametrize(("name", "kind"), [("scan.pdf", "PDF"), ("photo.png", "PNG")])
def test_without_the_extra_a_scan_is_refused_and_the_extra_is_named(name, kind, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    message = refusal(saved(picture(), format=kind), name)
    assert "No text was found" in message
    assert "workmate[ocr]" in message


def test_without_the_extra_the_typed_pages_are_still_read(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    assert parse(text_page_then_scan(), "a.pdf").markdown() == "Typed page."


@needs_ocr
def test_a_scanned_page_among_typed_ones_is_recognised():
    blocks = parse(text_page_then_scan(), "a.pdf").blocks
    assert [(block.page, block.text) for block in blocks] == [(1, "Typed page."), (2, " ".join(LINES))]


@needs_ocr
@pytest.mark.parametrize("angle", [90, 180])
def test_a_turned_picture_is_read_in_order(angle):
    data = saved(picture().rotate(angle, expand=True), format="PNG")
    assert parse(data, "a.png").markdown() == " ".join(LINES)


@needs_ocr
def test_a_blank_picture_is_refused():
    assert "No text was found" in refusal(saved(Image.new("RGB", (64, 64), "white"), format="PNG"), "a.png")
