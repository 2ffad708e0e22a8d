import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.parsers.office import compound
from tests.knowledge.parsers.samples import refusal, texts, workbook

FONTS = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset134 SimSun;}}"


def read(body):
    return texts(rf"{{\rtf1\ansi\deff0{FONTS}{body}}}", "a.rtf")


def tick_box(settings):
    return rf"{{\field{{\*\fldinst FORMCHECKBOX {{\*\formfield{{\fftype1{settings}}}}}}}{{\fldrslt}}}}"


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (r"10\super 5\nosupersub  CFU", "10⁵ CFU"),
        (r"5 \f1 m\plain m", "5 µm"),
        (r"\f2\'b2\'ee\'c2\'c3{\super 2}", "差旅²"),
        (r"\uc2\u24046\'b2\'ee\uc0\u26053 !", "差旅!"),
        (r"a\v secret{\footnote secret}\v0 b", "ab"),
        (r"{\headerf Former client\par}Body", "Body"),
        (tick_box(r"\ffres25\ffdefres1") + tick_box(r"\ffres0\ffdefres1"), "☒☐"),
        (r"{\field{\*\fldinst SYMBOL 179 \\f \'22Symbol\'22}{\fldrslt}} 5", "≥ 5"),
        (r"Add {\mmath{\*\moMath{\mf{\mnum{\mr 3}}{\mden{\mr 4}}}}}", r"Add $\frac{3}{4}$"),
    ],
)
def test_a_paragraph_says_what_word_shows(body, shown):
    assert read(body) == [shown]


def test_an_embedded_workbook_is_read():
    content = compound.file_of({"Package": workbook(["Desk", 410])})
    data = bytes(20) + len(content).to_bytes(4, "little") + content
    assert read(rf"Prices{{\object\objemb{{\*\objdata {data.hex()}}}{{\result old}}}}") == [
        "Prices",
        "Sheet",
        "Desk 410",
    ]


def test_deep_nesting_is_refused():
    assert "nested too deeply" in refusal(rb"{\rtf1" + b"{" * 5000 + b"deep", "a.rtf")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["", r"\v ", r"\deleted ", r"\b "]), st.text("ab\\{}é差", min_size=1))))
def test_exactly_the_text_that_is_shown_is_read(runs):
    body = "".join("{" + look + "".join(rf"\u{ord(letter)}?" for letter in text) + "}" for look, text in runs)
    assert read(f"x{body}") == ["x" + "".join(text for look, text in runs if look in ("", r"\b "))]
