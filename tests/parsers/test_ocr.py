from email.message import EmailMessage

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
    assert '.venv/bin/pip install -c constraints.txt ".[ocr]"' in message


def test_without_the_extra_the_typed_pages_are_still_read(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    parsed = parse(text_page_then_scan(), "a.pdf")
    assert parsed.markdown() == "Typed page."
    assert parsed.warning.startswith("Page 2 was skipped; scans and pictures need the ocr extra")


def test_a_blank_page_gives_no_warning(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    pdf = new_pdf()
    pdf.text(50, 200, "Typed page.")
    pdf.add_page()
    assert parse(bytes(pdf.output()), "a.pdf").warning == ""


def test_a_mail_passes_on_the_warning_of_its_attachment(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    message = EmailMessage()
    message.add_attachment(text_page_then_scan(), "application", "pdf", filename="claim.pdf")
    assert parse(bytes(message), "a.eml").warning.startswith("claim.pdf: Page 2 was skipped")


def test_many_skipped_pages_still_make_a_short_line():
    assert ocr.skipped_warning([2, 3, 4, 9]).startswith("Pages 2-4, 9 were skipped")
    assert "37, 39 and 480 more were skipped" in ocr.skipped_warning(list(range(1, 1000, 2)))


@needs_ocr
def test_a_scanned_page_among_typed_ones_is_recognised():
    parsed = parse(text_page_then_scan(), "a.pdf")
    assert parsed.warning == ""
    assert [(block.page, block.text) for block in parsed.blocks] == [(1, "Typed page."), (2, " ".join(LINES))]


@needs_ocr
@pytest.mark.parametrize("angle", [90, 180])
def test_a_turned_picture_is_read_in_order(angle):
    data = saved(picture().rotate(angle, expand=True), format="PNG")
    assert parse(data, "a.png").markdown() == " ".join(LINES)


@needs_ocr
def test_a_blank_picture_is_refused():
    assert "No text was found" in refusal(saved(Image.new("RGB", (64, 64), "white"), format="PNG"), "a.png")
