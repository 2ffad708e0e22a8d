import pytest

from knowledge.parsers import parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from tests.knowledge.parsers.pdf_samples import form, line, page_pdf, read_page
from tests.knowledge.parsers.samples import new_pdf, pdf_stream, refusal

FORM = "/AcroForm << /Fields [ANNOTATIONS] >>"
FIELD = "/Subtype /Widget /T (a) /F 4 /Rect [85 595 185 612]"
OVER_FEE = "/Rect [94 597 112 609] /QuadPoints [94 609 112 609 94 597 112 597]"


@pytest.mark.parametrize(
    ("field", "shown"),
    [
        ("/FT /Tx /V (Ana) /AP << /N 7 0 R >>", " Ana"),
        ("/FT /Tx /V (Ana)", " Ana"),
        ("/FT /Tx /V (1200) /AP << /N 7 0 R >> /AA << /F << /S /JavaScript /JS (format) >> >>", " EUR 1,200"),
        ("/FT /Sig /AP << /N 7 0 R >>", " EUR 1,200"),
        ("/FT /Ch /Ff 131072 /V (3) /Opt [[(1) (Low)] [(3) (High)]]", " High"),
        ("/FT /Ch /Ff 2097152 /V [(A) (C)] /Opt [(A) (B) (C)]", " A, C"),
        ("/FT /Tx /Ff 8192 /V (secret)", ""),
        ("/FT /Btn /Ff 65536 /AP << /N 7 0 R >>", ""),
    ],
    ids=["text", "never drawn", "formatted", "signature", "drop-down", "list", "password", "button"],
)
def test_a_field_is_read_beside_its_label(field, shown):
    look = form(line("EUR 1,200", 0, 5)).replace("200 20]", "100 17]")
    assert read_page(line("Value:"), look, annotations=[f"{FIELD} {field}"], catalog=FORM) == (f"Value:{shown}", "")


@pytest.mark.parametrize("catalog", [FORM, ""], ids=["in a form", "after a merge lost the form"])
@pytest.mark.parametrize("flags", [0, 32768], ids=["tick boxes", "radio buttons"])
def test_boxes_show_which_answer_was_chosen(flags, catalog):
    boxes = [
        f"/Subtype /Widget /FT /Btn /Ff {flags} /T ({x}) /Rect [{x} 598 {x + 10} 608]"
        f" /AS /{state} /AP << /N << /Yes 7 0 R >> >>"
        for x, state in [(100, "Off"), (160, "Yes")]
    ]
    content = line("Insured?") + line("Yes", 115) + line("No", 175)
    assert read_page(content, form(""), annotations=boxes, catalog=catalog) == ("Insured? ☐ Yes ☒ No", "")


@pytest.mark.parametrize(
    ("annotation", "added"),
    [
        ("/Subtype /Text /Rect [300 600 320 620] /T (Ana) /Contents (Now 300.)", "Comment by Ana: Now 300."),
        (f"/Subtype /Highlight {OVER_FEE} /C [1 1 0] /Contents (Too low.)", "Comment on “250”: Too low."),
        ("/Subtype /FreeText /Rect [50 500 250 520] /Contents (Paid in May.)", "Paid in May."),
        ("/Subtype /Stamp /Rect [50 500 250 520] /AP << /N 7 0 R >>", "Stamp: Void since May"),
        ("/Subtype /Stamp /Rect [50 500 250 520] /Name /NotApproved", "Stamp: Not Approved"),
    ],
    ids=["note", "highlight", "text box", "stamp", "standard stamp"],
)
def test_comments_and_stamps_are_read(annotation, added):
    read = read_page(line("The fee is 250 a day."), form(line("Void since May", 5, 5)), annotations=[annotation])
    assert read == (f"The fee is 250 a day.\n\n{added}", "")


def test_a_reviewer_strikes_text_out():
    read = read_page(line("The fee is 250 a day."), annotations=[f"/Subtype /StrikeOut {OVER_FEE}"])
    assert read == ("The fee is ~~250~~ a day.", "")


@pytest.mark.parametrize(
    ("annotation", "warning"),
    [
        ("/Subtype /Text /F 2 /Contents (Secret)", HIDDEN_TEXT),
        ("/Subtype /Widget /FT /Tx /T (a) /F 32 /V (Secret)", HIDDEN_TEXT),
        ("/Subtype /Ink /InkList [[300 300 320 320]]", "What was written or drawn by hand on page 1 was not read."),
        ("/Subtype /Sound", "The sound, video or 3D model on page 1 was not read."),
    ],
)
def test_an_annotation_that_is_not_read_is_named(annotation, warning):
    annotations = [f"{annotation} /Rect [300 300 320 320]"]
    assert read_page(line("Shown."), annotations=annotations, catalog=FORM) == ("Shown.", warning)


def test_attached_files_are_read_or_named():
    inner, pdf = new_pdf(), new_pdf()
    inner.text(50, 200, "The annex.")
    pdf.text(50, 200, "The contract.")
    pdf.embed_file(bytes=bytes(inner.output()), basename="annex.pdf")
    pdf.embed_file(bytes=b"\0\1\2", basename="tool.exe")
    parsed = parse(bytes(pdf.output()), "a.pdf")
    assert parsed.markdown().startswith(
        "The contract.\n\n## Attachment: annex.pdf\n\nThe annex.\n\n## Attachment: tool"
    )
    assert parsed.warning.startswith("tool.exe: Not read.")


def test_a_file_that_is_pinned_to_a_page_is_read():
    pin = "/Subtype /FileAttachment /Rect [300 300 320 320] /FS << /F (terms.txt) /EF << /F 7 0 R >> >>"
    read = read_page(line("Shown."), pdf_stream("Pay in May."), annotations=[pin])
    assert read == ("Shown.\n\n## Attachment: terms.txt\n\nPay in May.", "")


def test_a_form_that_only_adobe_reader_shows_is_refused_and_not_read_as_its_notice():
    catalog = "/NeedsRendering true /AcroForm << /Fields [] /XFA 7 0 R >>"
    assert "print it to PDF" in refusal(
        page_pdf(line("Please wait..."), pdf_stream("<xdp/>"), catalog=catalog), "a.pdf"
    )
