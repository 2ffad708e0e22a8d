"""A spreadsheet reads as a person who opens it would understand it, whichever program saved it."""

import struct
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.parsers import parse, read_tables
from knowledge.parsers.formatting.number_formats import number_format, written
from tests.knowledge.parsers.samples import read_or_refused, refusal, saved, texts, with_members, workbook

FORMATS = ["xlsx", "xls", "ods"]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (9000, "[$$-409]#,##0.00", "$9,000.00"),
        (8500.125, '"£"#,##0.00', "£8,500.125"),
        (12.5, r"#,##0.00\ [$€-407]", "12.50 €"),
        (-40, "$#,##0_);[Red]($#,##0)", "-$40"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$0.00"),
        (-40, '0.00" Dr";0.00" Cr"', "40.00 Cr"),
        (-5, "+0%;-0%", "-500%"),
        (5, '0" kg"', "5 kg"),
        (5, 'General" 天"', "5 天"),
        (1234567, '0.0,,"M"', "1.234567M"),
        (1234000, "#,##0,", "1234"),
        (1, '"Yes";;"No"', "Yes"),
        (0, '"Yes";;"No"', "No"),
        (99, '[<100]0" g";0.0," kg"', "99 g"),
        (1500, '[<100]0" g";0.0," kg"', "1.5 kg"),
        (2025550123, "[<=9999999]###-####;(###) ###-####", "(202) 555-0123"),
        (0.75, '# ?/?" in"', "0.75 in"),
        (0.75, "# ?/4", "0.75"),
        (120000, "0.00E+00", "120000"),
        ("A7", '"Room "@', "Room A7"),
        (7, "@", "7"),
        (100 / 3, "$0.00", "$33.33"),
        (date(2026, 6, 1), "mmm-yy", "2026-06"),
        (7, ";;;", ""),
        ("secret", ";;;", ""),
    ],
)
def test_a_number_format_keeps_what_it_adds_to_the_meaning(value, code, shown):
    assert (number_format(code) or written)(value) == shown


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text('0#?.,;%$"\\[]<=1@E+-()/ k_*', max_size=14), st.floats(-1e15, 1e15) | st.text(max_size=3))
def test_any_number_format_gives_text(code, value):
    assert isinstance((number_format(code) or written)(value), str)


@pytest.fixture(scope="module")
def limits(converted):
    with xlsxwriter.Workbook(buffer := BytesIO()) as book:
        sheet, style = book.add_worksheet("Limits"), book.add_format
        sheet.merge_range("A1:A2", "City")
        sheet.merge_range("B1:C1", "Per night")
        sheet.write_row("B2", ["Summer", "Winter"])
        sheet.merge_range("D1:D2", "Note")
        sheet.write_column("A3", ["Oslo", "Chester", "Atlantis", "Lisbon"])
        sheet.merge_range("B3:B4", 240, style({"num_format": "[$£-809]#,##0"}))
        sheet.write_column("C3", [200, 190, 1])
        sheet.merge_range("B6:C6", 150)
        sheet.write_rich_string("D3", "10", style({"font_script": 1}), "5", " points")
        sheet.write("D4", "No pets", style({"font_strikeout": True}))
        sheet.write_comment("A6", "Until March", {"author": "Ana"})
        sheet.write_column("E2", ["Cost", 7771, 7772])
        sheet.set_column("E:E", options={"hidden": True})
        sheet.set_row(4, options={"hidden": True})
        (salaries := book.add_worksheet("Salaries")).write("A1", "Confidential")
        salaries.hide()
    return {suffix: converted(buffer.getvalue(), "xlsx", suffix) for suffix in FORMATS}


@pytest.mark.parametrize("suffix", FORMATS)
def test_each_row_stands_alone_and_what_is_hidden_stays_out(limits, suffix):
    parsed = parse(limits[suffix], f"limits.{suffix}")
    *lines, lisbon = parsed.markdown().split("\n")
    assert lines == [
        "# Limits",
        "",
        "| City | Per night / Summer | Per night / Winter | Note |",
        "| --- | --- | --- | --- |",
        "| Oslo | £240 | 200 | 10⁵ points |",
        "| Chester | £240 | 190 | ~~No pets~~ |",
    ]
    assert (lisbon.startswith("| Lisbon (Comment"), lisbon.endswith(": Until March) | 150 | 150 |  |")) == (True, True)
    assert (
        parsed.warning
        == "Hidden rows, columns or cells of the sheet Limits were left out. Hidden sheets were left out."
    )


@pytest.mark.parametrize("suffix", FORMATS)
@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=6))
def test_a_damaged_workbook_is_read_or_refused(limits, suffix, place, noise):
    read_or_refused(limits[suffix], f"a.{suffix}", place, noise)


@pytest.mark.parametrize("suffix", FORMATS)
def test_months_durations_symbols_and_white_type_read_as_shown(converted, suffix):
    with xlsxwriter.Workbook(buffer := BytesIO()) as book:
        sheet, style = book.add_worksheet(), book.add_format
        sheet.write("A1", date(2026, 6, 1), style({"num_format": "mmm-yy"}))
        sheet.write("B1", 1.5, style({"num_format": "[h]:mm:ss"}))
        sheet.write("C1", "\xfc", style({"font_name": "Wingdings"}))
        sheet.write("D1", "Unseen", style({"font_color": "white"}))
        sheet.write("E1", "Seen", style({"font_color": "white", "bg_color": "blue"}))
        sheet.insert_textbox("C3", "Prices exclude tax.")
    parsed = parse(converted(buffer.getvalue(), "xlsx", suffix), f"a.{suffix}")
    assert parsed.blocks[1].text == "2026-06 36:00:00 ✓ Seen"
    assert parsed.warning.startswith("Hidden rows, columns or cells")
    assert "text boxes" in parsed.warning if suffix == "xls" else parsed.blocks[2].text == "Prices exclude tax."


def test_three_header_rows_become_one():
    book = openpyxl.Workbook()
    rows = [["Team", "2026"], ["", "First half", "", "Second half"], ["", "Plan", "Actual", "Plan", "Actual"]]
    for row in [*rows, ["East", 1, 2, 3, 4]]:
        book.active.append(row)
    for cells in ("A1:A3", "B1:E1", "B2:C2", "D2:E2"):
        book.active.merge_cells(cells)
    header = texts(saved(book), "a.xlsx")[1].split("\n")[0]
    assert header.startswith(
        "| Team | 2026 / First half / Plan | 2026 / First half / Actual | 2026 / Second half / Plan"
    )


@pytest.mark.parametrize("title", ["", "Leave,,,,\n"])
def test_two_header_rows_of_a_csv_file_become_one(title):
    *_, table = texts(f"{title}Name,Taken,,Left,\n,Paid,Unpaid,Paid,Unpaid\nAna,1,2,3,4", "a.csv")
    assert table.split("\n")[0] == "| Name | Taken / Paid | Taken / Unpaid | Left / Paid | Left / Unpaid |"


def test_a_row_of_units_joins_the_header():
    assert texts("Part,Price,Weight\n,EUR,kg\nRotor,12,3", "a.csv")[0].startswith(
        "| Part | Price / EUR | Weight / kg |"
    )


def test_a_formula_with_no_saved_result_is_named():
    with xlsxwriter.Workbook(with_noughts := BytesIO()) as book:
        book.add_worksheet("Sheet").write_row("A1", [2, 3, "=SUM(A1:B1)"])
    for data in (workbook([2, 3, "=SUM(A1:B1)"]), with_noughts.getvalue()):
        parsed = parse(data, "a.xlsx")
        assert parsed.blocks[1].text == "2 3 [formula with no saved result: =SUM(A1:B1)]"
        assert "have no saved result" in parsed.warning


def test_a_result_of_nought_that_was_calculated_stays(converted):
    parsed = parse(converted(workbook([2, -2, "=SUM(A1:B1)"]), "xlsx", "xlsx"), "a.xlsx")
    assert (parsed.blocks[1].text, parsed.warning) == ("2 -2 0", "")


def test_text_boxes_and_charts_are_read():
    with xlsxwriter.Workbook(buffer := BytesIO()) as book:
        sheet, chart = book.add_worksheet(), book.add_chart({"type": "bar"})
        sheet.write_column("A1", [3, 4])
        sheet.insert_textbox("C1", "Prices exclude tax.")
        chart.add_series({"values": "=Sheet1!$A$1:$A$2"})
        chart.set_title({"name": "Returns by month"})
        sheet.insert_chart("C9", chart)
    text = parse(buffer.getvalue(), "a.xlsx").markdown()
    assert ("Prices exclude tax." in text, "Returns by month" in text) == (True, True)


EXCEL_XML = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet ss:Name="Stock"><Table>
 <Row><Cell><Data ss:Type="String">Part</Data></Cell><Cell><Data ss:Type="String">Stock</Data></Cell></Row>
 <Row ss:Index="2"><Cell><Data ss:Type="String">Rotor</Data></Cell><Cell><Data ss:Type="Number">41</Data></Cell></Row>
 </Table></Worksheet></Workbook>"""
AS_HTML = "<table><tr><th>Part<th>Stock<tr><td>Rotor<td>41</table>"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (AS_HTML.encode(), "stock.xls"),
        (f"MIME-Version: 1.0\nContent-Type: text/html\n\n{AS_HTML}".encode(), "stock.xls"),
        ("Part\tStock\nRotor\t41".encode("utf-16"), "stock.xls"),
        (EXCEL_XML.encode(), "stock.xls"),
        (EXCEL_XML.encode(), "stock.xml"),
        (workbook(["Part", "Stock"], ["Rotor", 41]), "stock.csv"),
        (workbook(["Part", "Stock"], ["Rotor", 41]), "stock.et"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_export_is_read_by_its_content_whatever_its_suffix(data, name):
    assert texts(data, name)[-1] == "| Part | Stock |\n| --- | --- |\n| Rotor | 41 |"


def test_an_xls_file_needs_no_container_and_sectors_in_a_circle_do_not_stall_it():
    (book := xlwt.Workbook()).add_sheet("Stock").write(0, 0, "Rotor")
    assert texts(book.get_biff_data(), "a.xls") == ["Stock", "Rotor"]
    data = bytearray(saved(book))
    [directory] = struct.unpack_from("<I", data, 48)
    [table] = struct.unpack_from("<I", data, 76)
    struct.pack_into("<I", data, 512 * (table + 1), 0)  # The first sector leads to itself.
    struct.pack_into("<II", data, 512 * (directory + 1) + 116, 0, 64)
    read_or_refused(bytes(data), "a.xls", 0, b"")


def test_an_exports_cells_are_given_too():
    assert read_tables(b"Part\tStock\nRotor\t41", "stock.xls") == [("", [["Part", "Stock"], ["Rotor", "41"]])]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=6))
def test_damaged_excel_xml_is_read_or_refused(place, noise):
    read_or_refused(EXCEL_XML.encode(), "a.xls", place, noise)


def test_a_far_off_row_or_a_value_repeated_without_end_is_refused(limits):
    assert "too large" in refusal(EXCEL_XML.replace('Index="2"', 'Index="2000000000"').encode(), "a.xls")
    content = ZipFile(BytesIO(limits["ods"])).read("content.xml")
    endless = content.replace(b"<table:table-row ", b'<table:table-row table:number-rows-repeated="900000000" ', 1)
    assert "too large" in refusal(with_members(limits["ods"], {"content.xml": endless}), "a.ods")
