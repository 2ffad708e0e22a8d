from io import BytesIO
from zipfile import ZipFile

import pytest

from knowledge.parsers import parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from tests.knowledge.parsers.samples import refusal, texts


def document(body, members=None):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("content.xml", f"<document-content><body><text>{body}</text></body></document-content>")
        for name, content in (members or {}).items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "hidden",
    [
        "<section display='none'><p>Secret</p></section>",
        "<p><hidden-paragraph is-hidden='true'/>Secret</p>",
        "<p><hidden-text is-hidden='true' string-value='Secret'>Secret</hidden-text></p>",
    ],
)
def test_hidden_sections_and_fields_stay_out(hidden):
    parsed = parse(document(f"<p>Shown</p>{hidden}"), "a.odt")
    assert (parsed.markdown(), parsed.warning) == ("Shown", HIDDEN_TEXT)


def test_a_prompt_is_no_answer():
    prompts = "<placeholder>Name</placeholder><content-control showing-place-holder='true'>Choose</content-control>"
    assert texts(document(f"<p>Signed:{prompts}</p>"), "a.odt") == ["Signed:"]


def test_the_controls_of_a_form_give_their_answers():
    menu = (
        "<listbox id='c'><option label='Low' selected='true'/><option label='High' current-selected='true'/></listbox>"
    )
    form = f"<checkbox id='a' label='Passed' current-state='checked'/><radio id='b' label='Again'/>{menu}"
    line = "<s/>".join(f"<control control='{key}'/>" for key in "abc")
    data = document(f"<forms><form>{form}</form></forms><p>{line}</p>")
    assert texts(data, "a.odt") == ["☒ Passed ☐ Again High"]


def test_an_equation_stands_in_its_line():
    math = "<math><msup><mn>10</mn><mn>5</mn></msup></math>"
    data = document("<p>Up to <frame><object href='./A'/></frame> CFU</p>", {"A/content.xml": math})
    assert texts(data, "a.odt") == ["Up to ${10}^{5}$ CFU"]


def test_an_encrypted_file_is_refused():
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    assert "password" in refusal(document("", {"META-INF/manifest.xml": manifest}), "a.odt")


def test_tables_that_repeat_each_other_without_end_are_refused():
    opening = "<table><table-row number-rows-repeated='99'><table-cell number-columns-repeated='99'>"
    body = opening * 5 + "<p>x</p>" + "</table-cell></table-row></table>" * 5
    assert "too large" in refusal(document(body), "a.odt")
