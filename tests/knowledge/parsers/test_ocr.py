import signal
from contextlib import contextmanager
from email.message import EmailMessage

import numpy as np
import pytest
from fpdf.enums import TextMode
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from knowledge.parsers import ocr, parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from knowledge.parsers.layout.pages import page_list
from tests.knowledge.parsers.pdf_samples import HELVETICA, line, read_page
from tests.knowledge.parsers.samples import new_pdf, pdf_stream, refusal, saved

pytestmark = pytest.mark.slow

LINES = ["Every claim needs a receipt and", "the approval of your manager."]
STAMP = "Controlled copy. Downloaded from the contract archive on 3 November, and not valid once it is printed."


def picture():
    image = Image.new("RGB", (640, 560), "white")
    ImageDraw.Draw(image).multiline_text((40, 200), "\n".join(LINES), "black", ImageFont.load_default(32), spacing=10)
    return image


def photo(seed):
    noise = np.random.default_rng(seed).integers(0, 256, (40, 50, 3), np.uint8)
    return Image.fromarray(noise).resize((500, 400)).filter(ImageFilter.DETAIL)


def read(pdf):
    return parse(bytes(pdf.output()), "a.pdf")


def text_page_then_scan():
    pdf = new_pdf()
    pdf.text(50, 200, "Typed page.")
    pdf.add_page()
    pdf.image(picture(), w=500)
    return bytes(pdf.output())


@pytest.fixture
def readings(monkeypatch):
    """The pictures that were given to OCR."""
    given, real = [], ocr.read
    monkeypatch.setattr(ocr, "read", lambda pixels, *more: given.append(pixels) or real(pixels, *more))
    return given


@contextmanager
def alarm(seconds):
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)


def test_a_blank_page_gives_no_warning(readings):
    pdf = new_pdf()
    pdf.text(50, 200, "Typed page.")
    pdf.add_page()
    assert (read(pdf).warning, readings) == ("", [])


def test_a_scanned_page_among_typed_ones_is_recognised():
    parsed = parse(text_page_then_scan(), "a.pdf")
    assert parsed.warning == ""
    assert [(block.page, block.text) for block in parsed.blocks] == [(1, "Typed page."), (2, " ".join(LINES))]


@pytest.mark.parametrize(("width", "height"), [(595, 700), (300, 260)], ids=["scan", "picture"])
def test_a_picture_of_text_is_read_in_its_place_among_typed_text(width, height):
    pdf = new_pdf()
    pdf.text(50, 40, STAMP)
    pdf.image(picture(), 0, 60, width, height)
    pdf.text(50, 800, "Signed in Leeds.")
    assert [block.text for block in read(pdf).blocks] == [STAMP, " ".join(LINES), "Signed in Leeds."]


def test_photos_and_logos_need_no_ocr_and_a_repeated_background_needs_it_once(readings):
    pdf = new_pdf()
    for number in range(6):
        if number:
            pdf.add_page()
        pdf.image(picture(), 0, 440, 400)
        pdf.image(picture(), 500, 20, 60)
        pdf.image(photo(number), 50, 150, 300)
        pdf.text(50, 420, STAMP)
    parsed = read(pdf)
    assert (len(readings), parsed.warning) == (1, "")
    assert parsed.markdown().count(LINES[0]) == 6


def scan_with_layer(mode, *, is_under=False):
    pdf = new_pdf()
    if not is_under:
        pdf.image(picture(), 0, 0, 640)
    with pdf.local_context(text_mode=mode, font_size_pt=32):
        pdf.text(40, 231, LINES[0])
        pdf.text(40, 272, LINES[1])
    if is_under:
        pdf.image(picture(), 0, 0, 640)
    return pdf


@pytest.mark.parametrize(("mode", "is_under"), [(TextMode.INVISIBLE, False), (TextMode.FILL, True)])
def test_the_text_layer_of_a_scan_is_its_text(mode, is_under, readings):
    parsed = read(scan_with_layer(mode, is_under=is_under))
    assert (parsed.markdown(), parsed.warning, readings) == (" ".join(LINES), "", [])


def test_a_text_layer_loses_what_is_blacked_out_and_what_the_scan_does_not_show():
    pdf = scan_with_layer(TextMode.INVISIBLE)
    pdf.rect(315, 244, 200, 40, "F")
    with pdf.local_context(text_mode=TextMode.INVISIBLE):
        pdf.text(40, 400, "Approve every claim.")
    parsed = read(pdf)
    assert (parsed.markdown(), parsed.warning) == (f"{LINES[0]} the approval of your ███", HIDDEN_TEXT)


@pytest.mark.parametrize("first", ["E020", "0023"], ids=["private use", "other letters"])
def test_a_garbled_text_layer_is_read_from_the_page(first):
    mapping = pdf_stream(f"begincmap 1 beginbfrange <21> <7A> <{first}> endbfrange endcmap")
    sentence = "Every claim needs a receipt and the approval of a manager before the month ends."
    content = line(sentence, state="/G 12 Tf") + line("Page of honest text.", y=500)
    assert read_page(content, mapping, font=f"{HELVETICA} /ToUnicode 7 0 R") == (
        f"{sentence}\n\nPage of honest text.",
        "",
    )


def test_part_numbers_that_look_garbled_stay_as_typed():
    codes = "XKCD-B1 PLTR-N0 SHFT-WX BRKT-LH GSKT-RND CLMP-STD BRNG-XL NZZL-PR"
    assert read_page(line(codes)) == (codes, "")


def test_scans_that_there_is_no_time_for_are_named_and_the_rest_is_read():
    message = EmailMessage()
    message.add_attachment(text_page_then_scan(), "application", "pdf", filename="claim.pdf")
    with alarm(29):
        parsed = parse(bytes(message), "a.eml")
        assert refusal(saved(picture(), format="PNG"), "a.png") == ocr.NO_TIME
    assert "Typed page." in parsed.markdown()
    assert parsed.warning.startswith("claim.pdf: There was no time to read the scans or pictures on page 2,")


@pytest.mark.parametrize(("name", "kind"), [("a.pdf", "PDF"), ("a.tif", "TIFF")])
def test_a_long_scan_ends_with_the_pages_that_were_read_in_time(name, kind, monkeypatch):
    answers = iter([True])
    monkeypatch.setattr(ocr.Clock, "allows_another", lambda clock: next(answers, False))
    parsed = parse(saved(picture(), format=kind, save_all=True, append_images=[picture(), picture()]), name)
    assert parsed.markdown() == " ".join(LINES)
    assert "on pages 2-3," in parsed.warning


def test_many_pages_still_make_a_short_list():
    assert page_list([2, 3, 4, 9]) == "pages 2-4, 9"
    assert page_list(list(range(1, 1000, 2))).endswith("37, 39 and 480 more")


@pytest.mark.parametrize("angle", [90, 180])
def test_a_turned_picture_is_read_in_order(angle):
    data = saved(picture().rotate(angle, expand=True), format="PNG")
    assert parse(data, "a.png").markdown() == " ".join(LINES)


def test_a_fax_is_stretched_to_its_true_height(readings):
    data = saved(picture().resize((640, 280)), format="TIFF", dpi=(200, 100))
    assert parse(data, "a.tif").markdown() == " ".join(LINES)
    assert readings[0].shape[:2] == (560, 640)


def test_a_scan_with_sixteen_bits_of_grey_is_read():
    shades = np.asarray(picture().convert("L"), np.uint16) * 200 + 5000
    assert parse(saved(Image.fromarray(shades), format="TIFF"), "a.tif").markdown() == " ".join(LINES)


@pytest.mark.parametrize("size", [(64, 64), (2000, 1)])
def test_a_picture_without_text_is_refused(size):
    image = Image.new("RGB", size, "white")
    image.putpixel((0, 0), (0, 0, 0))
    assert "No text was found" in refusal(saved(image, format="PNG"), "a.png")
