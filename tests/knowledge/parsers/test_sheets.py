from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
import xlwt

from knowledge.parsers import Block, parse
from tests.knowledge.parsers.samples import refusal, saved, texts, workbook

STAFF = "| name | days |\n| --- | --- |\n| Ana | 3 |\n| Bo | 5 |"


@pytest.mark.parametrize("text", ["姓名,部门", "姓名,部门\n张三,销售部\n"])
def test_csv_in_gbk_and_in_utf8_with_a_bom_gives_the_same_text(text):
    result = texts(text.encode("gbk"), "a.csv")
    assert result == texts(text.encode("utf-8-sig"), "a.csv")
    assert result[0].strip("| ").startswith("姓名")


@pytest.mark.parametrize(
    "source",
    [
        "name,days\nAna,3\nBo,5",
        "name;days\r\nAna;3\r\nBo;5\r\n",
        "name\tdays\nAna\t3\nBo\t5",
        'sep=;\n"name"; "days"\nAna; 3\nBo; 5',
        ",,\n,name,days,\n\n,Ana,3,\n,,\n,Bo,5,\n",
    ],
)
def test_delimiters_and_empty_rows_do_not_change_the_table(source):
    assert texts(source, "a.csv") == [STAFF]


def test_decimal_commas_and_leading_zeros_stay_as_written():
    assert texts("id;cost\n007;1,5\n008;2,5", "a.csv") == ["| id | cost |\n| --- | --- |\n| 007 | 1,5 |\n| 008 | 2,5 |"]


@pytest.mark.parametrize("gap", [[], [[]]])
def test_a_title_above_the_header_is_not_the_header(gap):
    data = workbook(["Leave taken"], *gap, ["name", "days"], ["Ana", 3], ["Bo", 5])
    assert parse(data, "a.xlsx").blocks == [
        Block("heading", "Sheet", 1),
        Block("text", "Leave taken"),
        Block("table", STAFF),
    ]


def test_a_header_may_have_an_empty_corner():
    assert texts(",days\nAna,3", "a.csv") == ["|  | days |\n| --- | --- |\n| Ana | 3 |"]


def test_stacked_tables_keep_their_own_headers_and_notes_follow():
    source = "name,days\nAna,3\nBo,5\n\nRates\n\ncity,rate\nOslo,90\n\nIn euros."
    assert texts(source, "a.csv") == [STAFF, "Rates", "| city | rate |\n| --- | --- |\n| Oslo | 90 |", "In euros."]


def test_a_table_beside_another_is_its_own():
    source = "name,days,,,\nAna,3,,city,rate\nBo,5,,Oslo,90"
    assert texts(source, "a.csv") == [STAFF, "| city | rate |\n| --- | --- |\n| Oslo | 90 |"]


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (0, "0"),
        (13800138000, "13800138000"),
        (0.1 + 0.2, "0.3"),
        (0.00000125, "0.00000125"),
        ("00123", "00123"),
        (False, "FALSE"),
        (date(2024, 1, 31), "2024-01-31"),
        (datetime.fromisoformat("2024-01-31T09:30"), "2024-01-31 09:30:00"),
        (time(9, 30), "09:30:00"),
        (timedelta(hours=26), "26:00:00"),
    ],
)
def test_a_cell_reads_as_it_was_written(value, written):
    assert texts(workbook([value]), "a.xlsx") == ["Sheet", written]


def sheet_file(suffix, rows, code="General", merges=()):
    """The rows start at C2 of the second sheet. A merge is (top, bottom, left, right) within them."""
    cells = [(r + 1, c + 2, value) for r, row in enumerate(rows) for c, value in enumerate(row) if value != ""]
    merges = [(top + 1, bottom + 1, left + 2, right + 2) for top, bottom, left, right in merges]
    if suffix == "xls":
        book = xlwt.Workbook()
        book.add_sheet("Empty")
        sheet = book.add_sheet("Data", cell_overwrite_ok=True)
        for merge in merges:
            sheet.merge(*merge)
        for cell in cells:
            sheet.write(*cell, xlwt.easyxf(num_format_str=code))
        return saved(book)
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    for row, column, value in cells:
        sheet.cell(row + 1, column + 1, value).number_format = code
    for top, bottom, left, right in merges:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return saved(book)


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.15, "0%", "15%"),
        (0.07, "0.00%", "7.00%"),
        (0, "0%", "0%"),
        (10, "0%", "1000%"),
        (0.12345, "0%", "12.345%"),
        (-0.5, "[Blue]0.0%_);[Red](0.0%)", "-50.0%"),
        (15, '0.0"%"', "15.0%"),
        ("n/a", "0%", "n/a"),
        (True, "0%", "TRUE"),
        (123, "00000", "00123"),
        (1234567, "00000", "1234567"),
        (1.5, "00000", "1.5"),
        (21234567, r"00000\-0000", "02123-4567"),
        (42, '"EMP-"0000', "EMP-0042"),
        (1234.567, "#,##0.00", "1234.567"),
    ],
)
def test_percentages_and_codes_read_as_shown_and_keep_every_digit(suffix, value, code, shown):
    assert texts(sheet_file(suffix, [[value]], code), f"a.{suffix}") == ["Data", shown]


def test_an_error_cell_reads_as_shown():
    assert texts(workbook(["#DIV/0!", "#N/A"]), "a.xlsx") == ["Sheet", "#DIV/0! #N/A"]


@pytest.mark.parametrize("suffix", ["xlsx", "xls"])
def test_group_names_and_column_names_make_one_header(suffix):
    rows = [["Leave"], ["name", "taken", "", "left", ""], ["", "paid", "unpaid", 2023, 2024], ["Ana", 1, 2, 3, 4]]
    data = sheet_file(suffix, rows, merges=[(0, 0, 0, 4), (1, 2, 0, 0), (1, 1, 1, 2), (1, 1, 3, 4)])
    _, title, table = texts(data, f"a.{suffix}")
    assert title == "Leave"
    assert table.split("\n")[::2] == [
        "| name | taken / paid | taken / unpaid | left / 2023 | left / 2024 |",
        "| Ana | 1 | 2 | 3 | 4 |",
    ]


@pytest.mark.parametrize(
    ("rows", "merges"),
    [
        ([["Leave"], ["name", "days"], ["Ana", 3]], [(0, 0, 0, 1)]),
        ([["name", "", "days"], ["Ana", "Li", 3], ["Bo", "Wu", 5]], [(0, 0, 0, 1)]),
        (
            [["name", "", "place"], ["Ana", "Li", "Oslo", "NO"], ["Bo", "Wu", "Rome", "IT"]],
            [(0, 0, 0, 1), (0, 0, 2, 3)],
        ),
        ([["name", "am", "pm"], ["Ana", "away"], ["", "desk", "lab"], ["Bo", "lab", "desk"]], [(1, 1, 1, 2)]),
    ],
)
def test_other_merged_cells_join_no_rows(rows, merges):
    read = "\n".join(texts(sheet_file("xlsx", rows, merges=merges), "a.xlsx")[1:])
    lines = [line for line in read.split("\n") if "---" not in line]
    assert [line.strip("| ").split()[0] for line in lines] == [next(filter(None, row)) for row in rows]


def test_xls_gives_each_sheet_and_iso_dates():
    book = xlwt.Workbook()
    book.add_sheet("日期").write(0, 0, date(2024, 1, 31), xlwt.easyxf(num_format_str="D/M/YY"))
    book.add_sheet("Empty")
    book.add_sheet("Far").write(9000, 255, 12)
    assert texts(saved(book), "a.xls") == ["日期", "2024-01-31", "Far", "12"]


def test_a_workbook_without_values_is_refused():
    assert "no text" in refusal(workbook(), "a.xlsx")


def test_a_far_off_value_is_refused_but_far_off_formatting_is_not():
    book = openpyxl.Workbook()
    book.active["A1"] = "near"
    book.active["XFD1048576"].number_format = "0.00"
    assert texts(saved(book), "a.xlsx") == ["Sheet", "near"]
    book.active["XFD1048576"] = "far"
    assert "too large" in refusal(saved(book), "a.xlsx")
