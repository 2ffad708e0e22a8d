import struct
from io import BytesIO

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.shared import Cm
from PIL import Image

from knowledge.parsers import Block, parse
from knowledge.parsers.blocks import HIDDEN_TEXT
from knowledge.parsers.office import reading
from tests.knowledge.parsers.samples import compound_file, saved, texts, workbook

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:o="urn:schemas-microsoft-com:office:office" '
    'xmlns:dgm="http://schemas.openxmlformats.org/drawingml/2006/diagram" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
)


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def add_paragraph(document, content):
    document.element.body.sectPr.addprevious(parse_xml(f"<w:p {NAMESPACES}>{content}</w:p>"))


def test_a_nested_table_and_a_text_box_each_appear_once_and_in_order():
    document = docx.Document()
    document.add_paragraph("Before")
    outer = document.add_table(2, 2)
    outer.cell(0, 0).merge(outer.cell(0, 1)).text = "Wide"
    outer.cell(1, 0).text = "Left"
    inner = outer.cell(1, 1).add_table(2, 2)
    for index, text in enumerate("abcd"):
        inner.cell(*divmod(index, 2)).text = text
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    choices = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    add_paragraph(document, f"{run('Anchor')}<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>")
    document.add_paragraph("After")
    assert texts(saved(document), "a.docx") == ["Before", "Wide", "Left a, b; c, d", "Anchor", "Boxed", "After"]


def test_styles_give_the_title_headings_and_lists():
    document = docx.Document()
    document.add_heading("Handbook", 0)
    document.add_heading("Leave", 2)
    for text, style in [("Ask", "List Number"), ("Book", "List Number"), ("Relax", "List Bullet")]:
        document.add_paragraph(text, style)
    parsed = parse(saved(document), "a.docx")
    assert parsed.title == "Handbook"
    assert parsed.blocks[1:] == [Block("heading", "Leave", 2), Block("text", "1. Ask\n2. Book\n- Relax")]


def test_clauses_carry_the_numbers_that_word_shows():
    document = docx.Document()
    formats = [("chineseCounting", "第%1条", 10), ("lowerRoman", "(%2)", 4)]
    levels = "".join(
        f"<w:lvl w:ilvl='{depth}'><w:start w:val='{start}'/><w:numFmt w:val='{style}'/><w:lvlText w:val='{label}'/>"
        "</w:lvl>"
        for depth, (style, label, start) in enumerate(formats)
    )
    numbering = document.part.numbering_part.element
    numbering.append(parse_xml(f"<w:abstractNum {NAMESPACES} w:abstractNumId='90'>{levels}</w:abstractNum>"))
    list_id = numbering.add_num(90).numId
    for depth in (0, 1, 1, 0, 1):
        item = f"<w:numPr><w:ilvl w:val='{depth}'/><w:numId w:val='{list_id}'/></w:numPr>"
        add_paragraph(document, f"<w:pPr>{item}</w:pPr>{run('x')}")
    assert texts(saved(document), "a.docx") == ["第十条 x\n    (iv) x\n    (v) x\n第十一条 x\n    (iv) x"]


def test_tracked_insertions_stay_and_deletions_go():
    document = docx.Document()
    changes = f"<w:del><w:r><w:delText>ten</w:delText></w:r></w:del><w:ins>{run('twenty')}</w:ins>"
    add_paragraph(document, f"{changes}<w:moveFrom>{run('moved')}</w:moveFrom>{run(' days')}")
    assert texts(saved(document), "a.docx") == ["twenty days"]


def test_headers_and_footers_appear_once_without_page_numbers():
    document = docx.Document()
    document.add_paragraph("Body")
    for section in (document.sections[0], document.add_section()):
        section.header.is_linked_to_previous = section.footer.is_linked_to_previous = False
        section.header.paragraphs[0].text = "Acme"
        section.footer.paragraphs[0].text = "Internal"
        section.footer.add_paragraph("Page 1 of 9")
    assert texts(saved(document), "a.docx") == ["Acme", "Body", "Internal"]


def test_footnotes_and_comments_follow_the_body():
    document = docx.Document()
    add_paragraph(document, f"{run('Claim')}<w:r><w:footnoteReference w:id='7'/></w:r>")
    notes = f"<w:footnotes {NAMESPACES}><w:footnote w:id='7'><w:p>{run('Source')}</w:p></w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.add_comment(document.paragraphs[0].runs[0], "Is it so?", author="Ana")
    assert texts(saved(document), "a.docx") == ["Claim[1]", "[1] Source", "Comment by Ana: Is it so?"]


def field(instruction, result="", form=""):
    marks = [f"<w:r><w:fldChar w:fldCharType='{kind}'>{{}}</w:fldChar></w:r>" for kind in ("begin", "separate", "end")]
    shown = marks[1].format("") + run(result) if result else ""
    return f"{marks[0].format(form)}<w:r><w:instrText>{instruction}</w:instrText></w:r>{shown}{marks[2].format('')}"


def control(settings, text):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"


def add_part(part, name, content):
    content = content.encode() if isinstance(content, str) else content
    other = Part(PackURI(f"/word/{name}"), "application/octet-stream", content, part.package)
    return part.relate_to(other, "urn:test/other"), other


RAISED = "<w:vertAlign w:val='superscript'/>"
MENU = "<w:ddList><w:default w:val='1'/><w:listEntry w:val='Low'/><w:listEntry w:val='High'/></w:ddList>"
FRACTION = "<m:f><m:num><m:r><m:t>3</m:t></m:r></m:num><m:den><m:r><m:t>4</m:t></m:r></m:den></m:f>"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (run("10") + run("-", RAISED) + run("3", RAISED), "10⁻³"),
        (run("10") + run("5", "<w:position w:val='8'/>"), "10⁵"),
        (run("(signature)", RAISED), "(signature)"),
        (run("old", "<w:dstrike/>") + run(" new", "<w:strike w:val='0'/>"), "~~old~~ new"),
        (run("5 ") + run("W", "<w:rFonts w:ascii='Symbol'/>"), "5 Ω"),
        ("<w:r><w:sym w:font='Wingdings 2' w:char='0052'/></w:r>" + run("否"), "☑否"),
        (field('SYMBOL 179 \\f "Symbol" \\s 10') + run(" 5"), "≥ 5"),
        (field("eq \\o\\ac(□,√)") + run("是"), "☑是"),
        (field("EQ \\f(1,2)"), "(1)/(2)"),
        (field('HYPERLINK "https://example.com/a"', "rules"), "[rules](https://example.com/a)"),
        (field("FORMCHECKBOX", form="<w:ffData><w:checkBox><w:default w:val='1'/></w:checkBox></w:ffData>"), "☒"),
        (field("FORMDROPDOWN", form=f"<w:ffData>{MENU}</w:ffData>"), "High"),
        (run("Name:") + field("MACROBUTTON NoMacro [Click here]"), "Name:"),
        (control("<w14:checkbox><w14:checked w14:val='1'/></w14:checkbox>", "R") + run(" Yes"), "☒ Yes"),
        (run("Risk: ") + control("<w:showingPlcHdr/><w:dropDownList/>", "Choose an item."), "Risk:"),
        (run("Risk: ") + control("<w:dropDownList/>", "High"), "Risk: High"),
        (run("Add ") + f"<m:oMath>{FRACTION}</m:oMath>", "Add $\\frac{3}{4}$"),
    ],
)
def test_a_paragraph_says_what_word_shows(content, shown):
    document = docx.Document()
    add_paragraph(document, content)
    assert texts(saved(document), "a.docx") == [shown]


def test_what_a_character_style_hides_stays_out_with_its_comment():
    document = docx.Document()
    document.styles.add_style("Guidance", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("Shown")
    document.add_comment(paragraph.add_run("Secret", "Guidance"), "Also secret")
    paragraph.runs[-1].font.hidden = True
    paragraph.add_run(" too", "Guidance").font.hidden = False
    parsed = parse(saved(document), "a.docx")
    assert (parsed.markdown(), parsed.warning) == ("Shown too", HIDDEN_TEXT)


def test_a_first_page_header_that_is_switched_off_stays_out():
    document = docx.Document()
    document.add_paragraph("Body")
    document.sections[0].first_page_header.paragraphs[0].text = "Former client"
    assert texts(saved(document), "a.docx") == ["Body"]
    document.sections[0].different_first_page_header_footer = True
    assert texts(saved(document), "a.docx") == ["Former client", "Body"]


def test_smartart_keeps_who_reports_to_whom():
    document = docx.Document()
    names = ["", "Director", "Finance", "Sales"]
    points = "".join(
        f"<dgm:pt modelId='{key}' type='{'node' if name else 'doc'}'>"
        f"<dgm:t><a:p><a:r><a:t>{name}</a:t></a:r></a:p></dgm:t></dgm:pt>"
        for key, name in enumerate(names)
    )
    links = "".join(f"<dgm:cxn srcId='{a}' destId='{b}' srcOrd='{b}'/>" for a, b in [(0, 1), (1, 3), (1, 2)])
    model = (
        f"<dgm:dataModel {NAMESPACES}><dgm:ptLst>{points}</dgm:ptLst><dgm:cxnLst>{links}</dgm:cxnLst></dgm:dataModel>"
    )
    link, _ = add_part(document.part, "data1.xml", model)
    add_paragraph(document, f"<w:r><w:drawing><dgm:relIds r:dm='{link}'/></w:drawing></w:r>")
    assert texts(saved(document), "a.docx") == ["- Director\n    - Finance\n    - Sales"]


def test_an_activex_tick_box_gives_its_state_and_caption():
    document = docx.Document()
    mask = 1 << 6 | 1 << 8 | 1 << 22 | 1 << 23
    contents = struct.pack("<HHQB3xII8x4s6s", 512, 0, mask, 4, 1 << 31 | 1, 1 << 31 | 6, b"1", b"Passed")
    box = f"<ocx {NAMESPACES} classid='{{8BD21D40-EC42-11CE-9E0D-00AA006002F3}}' r:id='rId1'/>"
    link, part = add_part(document.part, "activeX1.xml", box)
    add_part(part, "activeX1.bin", compound_file({"contents": contents}))
    add_paragraph(document, f"<w:r><w:object><w:control r:id='{link}'/></w:object></w:r>")
    assert texts(saved(document), "a.docx") == ["☒ Passed"]


def test_embedded_files_are_read_in_place_or_named():
    document = docx.Document()
    note = b"\2\0terms.txt\0C:\\terms.txt\0\0\0\3\0" + struct.pack("<II", 0, 7) + b"30 days"
    objects = [
        workbook(["Item", "Price"], ["Desk", 410]),
        compound_file({"\x01Ole10Native": bytes(4) + note}),
        compound_file({"Equation Native": b""}),
        compound_file({"VisioDocument": b""}),
    ]
    for index, content in enumerate(objects):
        link, _ = add_part(document.part, f"object{index}.bin", content)
        add_paragraph(document, f"<w:r><w:object><o:OLEObject r:id='{link}'/></w:object></w:r>")
    parsed = parse(saved(document), "a.docx")
    table = "| Item | Price |\n| --- | --- |\n| Desk | 410 |"
    assert parsed.markdown() == f"Sheet\n\n{table}\n\nEmbedded file: terms.txt\n\n30 days"
    assert parsed.warning == f"{reading.OLD_EQUATION} {reading.OBJECT}"


@pytest.mark.parametrize(("width", "warning"), [(3, ""), (15, reading.PICTURES)])
def test_a_large_picture_is_named_and_a_logo_is_not(width, warning):
    document = docx.Document()
    document.add_paragraph("Signed copy")
    document.add_picture(BytesIO(saved(Image.new("L", (9, 9)), format="PNG")), Cm(width))
    assert parse(saved(document), "a.docx").warning == warning


def test_an_export_in_the_xml_of_word_2003_is_read_as_a_document():
    level = "<w:lvl w:ilvl='0'><w:start w:val='4'/><w:nfc w:val='1'/><w:lvlText w:val='%1.'/></w:lvl>"
    lists = f"<w:listDef w:listDefId='0'>{level}</w:listDef><w:list w:ilfo='1'><w:ilst w:val='0'/></w:list>"
    item = "<w:pPr><w:listPr><w:ilvl w:val='0'/><w:ilfo w:val='1'/></w:listPr></w:pPr>"
    note = f"<w:r><w:footnote><w:p>{run('Net')}</w:p></w:footnote></w:r>"
    header = f"<w:sectPr><w:hdr w:type='odd'><w:p>{run('Acme')}</w:p></w:hdr></w:sectPr>"
    xml = (
        "<?xml version='1.0'?><w:wordDocument xmlns:w='http://schemas.microsoft.com/office/word/2003/wordml'>"
        f"<w:lists>{lists}</w:lists><w:body><w:p>{item}{run('EUR 250')}{note}</w:p>{header}</w:body></w:wordDocument>"
    )
    assert texts(xml, "a.doc") == ["Acme", "IV. EUR 250[1]", "[1] Net"]


def test_an_export_that_lists_its_parts_in_one_xml_file_is_read_as_a_document():
    parts = {
        "/_rels/.rels": "<Relationships><Relationship Id='a' Type='x/officeDocument' Target='a.xml'/></Relationships>",
        "/a.xml": f"<w:document {NAMESPACES}><w:body><w:p>{run('m') + run('2', RAISED)}</w:p></w:body></w:document>",
    }
    listed = (f"<pkg:part pkg:name='{name}'><pkg:xmlData>{xml}</pkg:xmlData></pkg:part>" for name, xml in parts.items())
    assert texts(f"<pkg:package xmlns:pkg='urn:package'>{''.join(listed)}</pkg:package>", "a.doc") == ["m²"]
