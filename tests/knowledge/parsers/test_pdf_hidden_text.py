import pytest

from knowledge.parsers.blocks import HIDDEN_TEXT
from tests.knowledge.parsers.pdf_samples import SONG, form, line, read_page

SHOWN = line("Shown to all.", y=700)
LAYER = {
    "resources": "/Properties << /L 7 0 R >> /XObject << /X 8 0 R >>",
    "catalog": "/OCProperties << /OCGs [7 0 R] /D << /OFF [7 0 R] >> >>",
}
LAYER_OBJECTS = ("<< /Type /OCG /Name (Notes) >>", form(line("Secret", 0, 5), "/OC 7 0 R"))


@pytest.mark.parametrize(
    "content",
    [
        line("Secret", state="3 Tr"),
        line("Secret", state="1 g"),
        line("Secret", state="/Clear gs"),
        line("Secret", state="/F 0.5 Tf"),
        line("Secret", x=700),
        line("Secret", y=-40),
        "q 0 0 10 10 re W n " + line("Secret") + "Q",
        line("Secret") + "1 g 40 590 100 30 re f",
        "0 0.5 1 rg 40 590 100 30 re f " + line("Secret"),
        "q 0.9 g 40 590 100 30 re f Q " + line("Secret", state="3 Tr"),
        line("Secret", y=700, state="3 Tr"),
    ],
    ids=[
        "invisible",
        "white",
        "transparent",
        "tiny",
        "beside the page",
        "below the page",
        "clipped",
        "painted over",
        "blue on blue",
        "invisible on a tint",
        "invisible over other text",
    ],
)
def test_text_that_the_page_does_not_show_is_left_out(content):
    resources = "/ExtGState << /Clear << /ca 0 >> >>"
    assert read_page(SHOWN + content, resources=resources) == ("Shown to all.", HIDDEN_TEXT)


@pytest.mark.parametrize("content", [f"/OC /L BDC {line('Secret')} EMC", "1 0 0 1 50 600 cm /X Do"])
def test_a_layer_is_read_only_if_it_is_switched_on(content):
    assert read_page(SHOWN + content, *LAYER_OBJECTS, **LAYER) == ("Shown to all.", HIDDEN_TEXT)
    switched_on = {**LAYER, "catalog": LAYER["catalog"].replace("/OFF", "/ON")}
    assert read_page(SHOWN + content, *LAYER_OBJECTS, **switched_on) == ("Shown to all.\n\nSecret", "")


SALARY, BAR = line("Her pay is 84,000 gross a year."), "96 597 60 12 re f "


@pytest.mark.parametrize(
    ("content", "annotations"),
    [
        (SALARY + BAR, []),
        (BAR + SALARY, []),
        (SALARY + "12 w 96 603 m 156 603 l S", []),
        (SALARY, ["/Subtype /Square /Rect [96 597 156 609] /IC [0 0 0] /C [0 0 0]"]),
    ],
    ids=["box over it", "black highlight", "thick line", "annotation"],
)
def test_text_under_a_black_bar_is_left_out(content, annotations):
    assert read_page(content, annotations=annotations) == ("Her pay is ███ a year.", HIDDEN_TEXT)


def test_a_figure_that_was_painted_over_and_typed_again_is_read_as_corrected():
    content = line("The fee is 250") + "q 1 g 94 597 30 12 re f Q " + line("300", 95)
    assert read_page(content) == ("The fee is 300", HIDDEN_TEXT)


@pytest.mark.parametrize(
    "content",
    [
        "0 0 0.4 rg 40 590 200 30 re f " + line("Plain to see.", state="1 g"),
        "40 590 m 240 590 l 250 605 l 240 620 l 40 620 l 30 605 l f " + line("Plain to see.", state="1 g"),
        line("Plain to see.") + "/Tint gs 1 1 0 rg 40 590 200 30 re f",
        line("Plain to see.") + "40 580 200 50 re 45 590 190 30 re f*",
        line("Plain to see.", state="1 g") + line("Plain to see."),
        line("Plain to see.", state="3 Tr") + line("Plain to see."),
        line("Plain to see.", state="0.9 g"),
    ],
    ids=["white on blue", "white on a shape", "highlighted", "framed", "halo", "invisible twin", "pale"],
)
def test_text_that_only_might_be_hidden_is_read(content):
    assert read_page(content, resources="/ExtGState << /Tint << /BM /Multiply >> >>") == ("Plain to see.", "")


def test_chinese_in_a_font_that_is_not_in_the_file_is_hidden_only_where_it_would_be():
    shown = f"BT /G 12 Tf 50 600 Td <{'工资为八万元整'.encode('utf-16-be').hex()}> Tj ET "
    assert read_page(shown + "86 596 24 16 re f", font=SONG) == ("工资为███元整", HIDDEN_TEXT)


@pytest.mark.parametrize("matrix", ["1 0 0 1 {0} 0", "{0} 0 0 {0} 0 0", "1 {0} 0 1 0 0"])
def test_a_broken_number_costs_only_the_text_that_it_places(matrix):
    content = f"{matrix.format('9' * 40 + '.0')} cm " * 2 + line("Lost words")
    assert read_page(SHOWN + content)[0] == "Shown to all."
