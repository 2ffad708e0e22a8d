import pytest

from knowledge.parsers import parse
from tests.knowledge.parsers.pdf_samples import line, read_page


def runs(*pieces):
    """Each piece is a text, or a text with its size and rise."""
    pieces = [(piece, 10, 0) if isinstance(piece, str) else piece for piece in pieces]
    return "BT 50 600 Td " + " ".join(f"/F {size} Tf {rise} Ts ({text}) Tj" for text, size, rise in pieces) + " ET "


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        (["Reject above 10", ("5", 6, 4), " CFU."], "Reject above 10⁵ CFU."),
        (["Reject above 10", ("-5", 10, 3), " CFU."], "Reject above 10⁻⁵ CFU."),
        (["The fee is EUR 250", ("1", 7, 3), "."], "The fee is EUR 250¹."),
        (["Add H", ("2", 6, -2), "SO", ("4", 6, -2), " slowly."], "Add H₂SO₄ slowly."),
        (["Due on the 1", ("st", 6, 4), " of May."], "Due on the 1st of May."),
        (["The fee is 250", ("a, b", 6, 4), " a month."], "The fee is 250^(a, b) a month."),
        ([("1", 6, 4), "250 from next year."], "¹ 250 from next year."),
        (["S", ("MALL", 8, 0), " capitals stay."], "SMALL capitals stay."),
    ],
)
def test_raised_and_lowered_text_is_marked(pieces, expected):
    assert read_page(runs(*pieces)) == (expected, "")


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("50 603 m 89 603 l S", "~~EUR 250~~300 a night"),
        ("50 602.7 39 0.6 re f", "~~EUR 250~~300 a night"),
        ("50 598.5 m 89 598.5 l S", "EUR 250300 a night"),
        ("10 603 m 500 603 l S", "EUR 250300 a night"),
    ],
    ids=["line", "thin box", "underline", "grid line"],
)
def test_a_line_through_text_strikes_it_out(rule, expected):
    assert read_page(line("EUR 250300 a night") + rule) == (expected, "")


@pytest.mark.parametrize(
    ("font", "code", "expected"),
    [
        ("/Subtype /Type1 /BaseFont /Symbol", r"\243", "≤"),
        ("/Subtype /TrueType /BaseFont /ABCDEF+SymbolMT /Encoding /WinAnsiEncoding", "W", "Ω"),
        ("/Subtype /TrueType /BaseFont /ABCDEF+OpenSymbol /Encoding /WinAnsiEncoding", "W", "Ω"),
        ("/Subtype /TrueType /BaseFont /Wingdings-Regular /Encoding /WinAnsiEncoding", r"\376", "☑"),
        ("/Subtype /TrueType /BaseFont /Wingdings-Regular /Encoding /WinAnsiEncoding", r"\374", "✓"),
    ],
)
def test_a_symbol_font_gives_the_signs_that_it_draws(font, code, expected):
    assert (
        read_page(f"BT 50 600 Td /G 10 Tf ({code}) Tj /F 10 Tf ( 5 checked) Tj ET", font=font)[0]
        == f"{expected} 5 checked"
    )


@pytest.mark.parametrize(
    "frame",
    [
        "{0} 599 9 9 re S ",
        "{0} 599 9 9 re {0}.6 599.6 7.8 7.8 re f* ",
        "{0} 599 9 9 re f 1 g {0}.6 599.6 7.8 7.8 re f 0 g ",
    ],
    ids=["stroke", "ring", "white on black"],
)
@pytest.mark.parametrize("tick", ["51 600 m 54 600 l 58 607 l S", "50 599 m 59 608 l S", line("X", 51)])
def test_tick_boxes_that_are_only_drawn_are_read(tick, frame):
    boxes = frame.format(50) + frame.format(110)
    assert read_page(boxes + line("Passed", 63) + line("Failed", 123) + tick)[0] == "☒ Passed ☐ Failed"


def test_a_filled_square_is_a_ticked_box_only_with_a_tick_on_it():
    squares, tick = "q 0 0 1 rg 50 599 9 9 re f 50 569 9 9 re f Q ", "1 G 52 603 m 54 601 l 57 606 l S"
    assert read_page(squares + line("Passed.", 63) + line("Sales", 63, 570) + tick)[0] == "☒ Passed.\n\nSales"


def test_a_document_from_a_word_processor_keeps_its_meaning(converted):
    source = (
        "<meta charset='utf-8'><p><br><p>Reject above 10<sup>5</sup> CFU or 5 m<sup>2</sup> of CO<sub>2</sub>.</p>"
        "<p>The limit is <s>EUR 250 a night</s> EUR 300.<font color='#ffffff'> Secret.</font></p>"
        "<p>☒ Passed</p><p>☐ Failed</p>"
        "<table border='1' cellspacing='0' cellpadding='4'><tr><td>City<td>Limit"
        "<tr><td>York<td rowspan='2'>240<tr><td>Chester</table>"
    )
    assert parse(converted(source, "html", "pdf"), "a.pdf").markdown() == (
        "Reject above 10⁵ CFU or 5 m² of CO₂.\n\nThe limit is ~~EUR 250 a night~~ EUR 300.\n\n☒ Passed\n☐ Failed\n\n"
        "| City | Limit |\n| --- | --- |\n| York | 240 |\n| Chester | 240 |"
    )
