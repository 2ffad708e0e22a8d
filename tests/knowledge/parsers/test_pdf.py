import pytest
from fpdf.enums import AccessPermission

from knowledge.parsers import Block, parse
from tests.knowledge.parsers.pdf_samples import HELVETICA, SONG
from tests.knowledge.parsers.samples import new_pdf, pdf_stream, raw_pdf, refusal, texts

SENTENCE = "Every claim needs a receipt and the approval of a manager before the month ends."


def read(pdf):
    return parse(bytes(pdf.output()), "a.pdf")


def lines_of(pdf):
    return [block.text for block in read(pdf).blocks]


def test_a_nul_in_the_text_or_the_metadata_leaves_searchable_text():
    mapping = pdf_stream("begincmap 1 beginbfchar <7E> <0000> endbfchar endcmap")
    content = "BT /F 24 Tf 50 700 Td (Travel~ policy) Tj /F 10 Tf 0 -40 Td (Keep~ every receipt you get.) Tj ET"
    data = raw_pdf(content, f"{HELVETICA} /ToUnicode 6 0 R", mapping, "<< /Title (a\\000b) >>", trailer="/Info 7 0 R")
    parsed = parse(data, "a.pdf")
    assert (parsed.title, parsed.markdown()) == ("Travel policy", "# Travel policy\n\nKeep every receipt you get.")


def test_type_sizes_give_headings_and_blocks_know_their_page():
    pdf = new_pdf()
    for style, size, text in [("", 20, "Handbook"), ("", 14, "Travel"), ("B", 10, "Claims"), ("", 10, SENTENCE)]:
        pdf.set_font("Helvetica", style, size)
        pdf.multi_cell(200, 1.3 * size, text, new_x="LMARGIN")
        pdf.ln(10)
    pdf.add_page()
    pdf.text(50, 200, "The end.")
    assert read(pdf).blocks == [
        Block("heading", "Handbook", 1, 1),
        Block("heading", "Travel", 2, 1),
        Block("heading", "Claims", 3, 1),
        Block("text", SENTENCE, page=1),
        Block("text", "The end.", page=2),
    ]


@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_read_in_turn_even_if_drawn_line_by_line(count):
    pdf = new_pdf()
    pdf.text(100, 150, SENTENCE)
    columns = [[f"column {column} goes on with its line {line}" for line in range(6)] for column in range(count)]
    for line in range(6):
        for column in range(count):
            pdf.text(50 + 170 * column, 200 + 12 * line, columns[column][line])
    assert lines_of(pdf) == [SENTENCE, " ".join(line for column in columns for line in column)]


def test_indents_start_paragraphs_and_broken_words_are_mended():
    pdf = new_pdf()
    lines = [
        (62, "A part-time worker may claim the same reim-"),
        (50, "bursement as the others do, and any other part-"),
        (50, "time worker may approve it for the whole team."),
        (62, "Nobody approves a claim of their own mak-"),
        (50, "ing."),
    ]
    for index, (x, text) in enumerate(lines):
        pdf.text(x, 200 + 12 * index, text)
    assert lines_of(pdf) == [
        "A part-time worker may claim the same reimbursement as the others do, and any other part-time worker may "
        "approve it for the whole team.",
        "Nobody approves a claim of their own making.",
    ]


def test_chinese_lines_join_without_spaces():
    lines = ["员工出差前应当填写申请单并由部门", "经理批准，回来后五日内办理报销手", "续。"]
    shown = " 0 -16 Td ".join(f"<{line.encode('utf-16-be').hex()}> Tj" for line in lines)
    assert texts(raw_pdf(f"BT /F 12 Tf 50 600 Td {shown} ET", SONG), "a.pdf") == ["".join(lines)]


def test_list_items_stay_on_their_own_lines():
    pdf = new_pdf()
    for index, (marker, text) in enumerate([("1.", "Ask"), ("2.", "Book"), ("3.", "Claim")]):
        pdf.text(50, 200 + 12 * index, marker)
        pdf.text(75, 200 + 12 * index, text)
    assert lines_of(pdf) == ["1. Ask\n2. Book\n3. Claim"]


@pytest.mark.parametrize("borders", ["ALL", "INTERNAL", "HORIZONTAL_LINES", "NONE"])
def test_a_table_is_found_with_or_without_lines(borders):
    pdf = new_pdf()
    rows = [("City", "Hotel", "Meals"), ("New York", "250", "80"), ("Oslo", "", "95")]
    with pdf.table(rows, borders_layout=borders, text_align="LEFT"):
        pass
    table = "| City | Hotel | Meals |\n| --- | --- | --- |\n| New York | 250 | 80 |\n| Oslo |  | 95 |"
    assert read(pdf).blocks == [Block("table", table, page=1)]


def test_a_wrapped_cell_stays_one_cell():
    pdf = new_pdf()
    with pdf.table([("Rule", "Text"), (SENTENCE * 2, SENTENCE * 2)]):
        pass
    assert lines_of(pdf) == [f"| Rule | Text |\n| --- | --- |\n| {SENTENCE * 2} | {SENTENCE * 2} |"]


@pytest.mark.parametrize("repeat_headings", [0, 1])
def test_a_long_table_has_its_header_once_on_each_page(repeat_headings):
    pdf = new_pdf()
    with pdf.table([("Item", "Cost"), *((f"item {n}", str(n)) for n in range(60))], repeat_headings=repeat_headings):
        pass
    tables = lines_of(pdf)
    assert [table.count("| Item | Cost |") for table in tables] == [1, 1]
    assert sum(table.count("| item ") for table in tables) == 60


def test_a_running_header_is_kept_once_and_page_numbers_are_dropped():
    pdf = new_pdf()
    for number in range(3):
        if number:
            pdf.add_page()
        pdf.text(50, 30, f"Acme handbook, sheet {number + 11}")
        pdf.text(50, 80, f"Order {number * 7 + 100} is due.")
        pdf.text(50, 300, "Same on every page.")
        pdf.text(280, 810, f"Page {number + 1} of 3")
    body = [text for n in (100, 107, 114) for text in (f"Order {n} is due.", "Same on every page.")]
    assert lines_of(pdf) == ["Acme handbook", *body]


@pytest.mark.parametrize("angle", [0, 40])
def test_a_footer_and_a_watermark_are_kept_once_and_a_number_that_counts_up_is_kept_on_each_page(angle):
    pdf = new_pdf()
    for number in range(3):
        if number:
            pdf.add_page()
        pdf.text(50, 30, f"Invoice {number + 1001}")
        pdf.text(50, 300, SENTENCE)
        pdf.text(50, 810, f"QP-7731, valid until 2027-03-31 | Page {number + 1} of 3")
        with pdf.rotation(angle, 200, 400), pdf.local_context(font_size_pt=60, text_color=200):
            pdf.text(200, 400, "DRAFT COPY")
    first, rest = ["Invoice 1001", SENTENCE], ["Invoice 1002", SENTENCE, "Invoice 1003", SENTENCE]
    assert lines_of(pdf) == [*first, "DRAFT COPY", "QP-7731, valid until 2027-03-31", *rest]


def ruled(pdf, cells):
    """Each cell is its text, column and row, and how many columns and rows it takes."""
    for text, column, row, columns, rows in cells:
        pdf.rect(50 + 100 * column, 150 + 20 * row, 100 * columns, 20 * rows)
        pdf.text(55 + 100 * column, 164 + 20 * row, text)


def test_the_frames_of_a_form_do_not_swallow_the_table_within_them():
    pdf = new_pdf()
    ruled(pdf, [("", 0, 0, 4, 3), ("Net", 0, 3, 2, 1), ("30", 2, 3, 2, 1), ("Gross", 0, 4, 2, 1), ("36", 2, 4, 2, 1)])
    for index, (name, value) in enumerate([("Make", "Jeep"), ("Year", "2022"), ("Colour", "White")]):
        pdf.text(55, 164 + 18 * index, name)
        pdf.text(255, 164 + 18 * index, value)
    assert "| Year | 2022 |" in read(pdf).markdown()


@pytest.mark.parametrize("repeats_header", [False, True])
def test_merged_cells_and_a_header_of_two_rows_are_carried_into_each_row_across_pages(repeats_header):
    pdf = new_pdf()
    header = [("Country", 0, 0, 1, 2), ("City", 1, 0, 1, 2), ("Limit", 2, 0, 2, 1)]
    header += [("Hotel", 2, 1, 1, 1), ("Meals", 3, 1, 1, 1)]
    ruled(pdf, [*header, ("UK", 0, 2, 1, 2), ("York", 1, 2, 1, 1), ("240", 2, 2, 1, 2), ("40", 3, 2, 1, 1)])
    ruled(pdf, [("Chester", 1, 3, 1, 1), ("45", 3, 3, 1, 1)])
    pdf.add_page()
    top = 2 if repeats_header else 0
    ruled(pdf, header if repeats_header else [])
    for row, texts_ in enumerate([("", "Leeds", "", "50"), ("Portugal", "Lisbon", "150", "30")], top):
        ruled(pdf, [(text, column, row, 1, 1) for column, text in enumerate(texts_)])
    names = "| Country | City | Limit / Hotel | Limit / Meals |\n| --- | --- | --- | --- |\n"
    assert lines_of(pdf) == [
        f"{names}| UK | York | 240 | 40 |\n| UK | Chester | 240 | 45 |",
        f"{names}| UK | Leeds | 240 | 50 |\n| Portugal | Lisbon | 150 | 30 |",
    ]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_turned_text_is_read_upright(angle):
    pdf = new_pdf()
    with pdf.rotation(angle, 300, 400):
        pdf.set_xy(200, 380)
        pdf.multi_cell(150, 12, SENTENCE)
    assert lines_of(pdf) == [SENTENCE]


def test_only_a_password_to_open_is_refused():
    def locked(**options):
        pdf = new_pdf()
        pdf.text(50, 200, SENTENCE)
        pdf.set_encryption("owner", **options)
        return bytes(pdf.output())

    assert "password" in refusal(locked(user_password="secret"), "a.pdf")
    assert texts(locked(permissions=AccessPermission.none()), "a.pdf") == [SENTENCE]
