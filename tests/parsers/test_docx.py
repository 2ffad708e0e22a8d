import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml

from knowledge.parsers import Block, parse
from tests.parsers.samples import saved, texts

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def run(text):
    return f"<w:r><w:t xml:space='preserve'>{text}</w:t></w:r>"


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
    table = "| Wide |  |\n| --- | --- |\n| Left | a, b; c, d |"
    assert texts(saved(document), "a.docx") == ["Before", table, "Anchor", "Boxed", "After"]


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
