import csv
import io
import zipfile
from datetime import datetime

import docx
import openpyxl
import pytest
from lxml import etree

from tests.tools.earlier import keep, refusal
from tools.builtin.analysis.actions import make_chart, make_report, make_spreadsheet
from tools.builtin.analysis.tables import PARTIAL_MARK
from tools.testing import Bench

REGIONS = [{"区域": "华东", "sales": 1200.5}, {"区域": "<script>a</script>\x07", "sales": 300}]
CHART = {"title": "销售额", "label_column": "区域", "value_columns": ["sales"]}


@pytest.fixture
def bench():
    return Bench(time_zone="Asia/Shanghai")


def file_of(bench, tool, **arguments):
    envelope = bench.run(tool, **arguments)
    assert envelope["status"] == "ok", envelope
    return bench.files[envelope["files"][0]["reference"]]


@pytest.mark.parametrize("kind", ["柱状图", "line", "pie"])
def test_a_chart_keeps_labels_as_text_and_loads_nothing(bench, kind):
    file = file_of(bench, make_chart, result=keep(bench, REGIONS, is_partial=True), kind=kind, **CHART)
    root = etree.fromstring(file.content)
    drawn = " ".join(root.xpath("//*[local-name()='text']/text()"))
    assert file.name == "销售额 (partial).svg"
    assert all(text in drawn for text in ("销售额", "华东", "<script>a</script>", PARTIAL_MARK))
    assert not root.xpath("//*[local-name()='script'] | //@*[local-name()='href'] | //processing-instruction()")
    assert b"url(" not in file.content and b"@import" not in file.content


@pytest.mark.parametrize("kind", ["bar", "line"])
@pytest.mark.parametrize("values", [[0], [5, 5], [None, -3, "****"], [1e-9, 2e-9], [10**17, 10**17 + 1]])
def test_odd_values_are_still_drawn(bench, kind, values):
    result = keep(bench, [{"区域": None, "sales": value} for value in values])
    assert b"No data" not in file_of(bench, make_chart, result=result, kind=kind, **CHART).content


@pytest.mark.parametrize(
    ("kind", "values", "said"),
    [("bar", [1] * 51, "takes 50 rows"), ("pie", [1, -1], "no negatives"), ("line", ["a"], "no numbers")],
)
def test_a_chart_that_would_mislead_is_refused(bench, kind, values, said):
    result = keep(bench, [{"区域": "a", "sales": value} for value in values])
    assert said in refusal(bench.run(make_chart, result=result, kind=kind, **CHART))


def test_a_workbook_has_real_numbers_and_dates_and_text_stays_text(bench):
    texts = ["007", "110101203001011234", "=1+1", "https://a.example/", "<r>a & b</r>", "1850-01-01", "2030-02-31"]
    values = [12.5, 3, True, "2030-01-31", "2030-01-31T20:00:00Z", 110101203001011234, *texts]
    results = [keep(bench, [{"=值": value} for value in values]), keep(bench, REGIONS), keep(bench, REGIONS)]
    file = file_of(bench, make_spreadsheet, title="../Q1: 销售", results=results, sheet_names=["a/b", "A B"])
    book = openpyxl.load_workbook(io.BytesIO(file.content))
    cells = book.worksheets[0]["A"]
    moments = map(datetime.fromisoformat, ["2030-01-31", "2030-02-01T04:00"])
    assert [cell.value for cell in cells] == ["=值", 12.5, 3, True, *moments, "110101203001011234", *texts]
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    assert (file.name, book.sheetnames) == ("Q1 销售.xlsx", ["a b", "A B (2)", "Sheet3"])


def test_a_csv_is_marked_as_utf8_and_holds_no_formula(bench):
    values = ["=1+1", " @SUM(1)", "+86 10", "-2+3", "\t=1", "-12.5", -3, '华东,"a"\nb']
    result = keep(bench, [{"=h": value, "other": 1} for value in values])
    content = file_of(bench, make_spreadsheet, title="t", results=result, format="csv", columns=["=h"]).content
    assert content.startswith(b"\xef\xbb\xbf")
    cells = [cell for (cell,) in csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))]
    assert cells == ["'=h", "'=1+1", "' @SUM(1)", "'+86 10", "'-2+3", "'\t=1", "-12.5", "-3", '华东,"a"\nb']


def test_a_large_export_holds_every_row(bench):
    result = keep(bench, [{"n": n} for n in range(50_000)])
    content = file_of(bench, make_spreadsheet, title="t", results=result).content
    assert zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml").count(b"<row ") == 50_001


def test_what_excel_cannot_hold_is_refused_not_cut(bench):
    assert "32,767" in refusal(bench.run(make_spreadsheet, title="t", results=keep(bench, [{"a": "x" * 40_000}])))
    many = keep(bench, [{"a": 1, "b": 2, "c": 3}] * 700_000)
    assert "2,000,000 cells" in refusal(bench.run(make_spreadsheet, title="t", results=many))


def test_a_report_sets_its_markdown_and_places_its_tables(bench):
    placed, last = keep(bench, REGIONS, is_partial=True), keep(bench, [{"at": "2030-01-31T20:00:00Z"}])
    text = f"# 概况\n增长**12%**左右\x0b&#7;\n{placed}\n3. one\n4. [two](https://a.example/)\n\n|a|\n|-|\n|*b*|"
    content = file_of(bench, make_report, title="周报\x01", text=text, tables=[last, placed]).content
    document = docx.Document(io.BytesIO(content))
    shown = [
        one.text.strip() if hasattr(one, "text") else [cell.text.strip() for row in one.rows for cell in row.cells]
        for one in document.iter_inner_content()
    ]
    assert [one for one in shown if one] == [
        *("周报", "概况", "增长12%左右 \ufffd", PARTIAL_MARK),
        ["区域", "sales", "华东", "1200.5", "<script>a</script>", "300"],
        *("3.\tone", "4.\ttwo (https://a.example/)", ["a", "b"], ["at", "2030-02-01 04:00"]),
    ]
    assert [one.style.name for one in document.paragraphs[:2]] == ["Title", "Heading 1"]
    assert [run.text for run in document.paragraphs[2].runs if run.bold] == ["12%"]
    assert not any(relation.is_external for relation in document.part.rels.values())


def test_a_report_states_its_limits(bench):
    def refused(text, *rows):
        return refusal(bench.run(make_report, title="t", text=text, tables=[keep(bench, one) for one in rows]))

    assert "2,000 rows" in refused("a", [{"a": 1}] * 2001)
    assert "15 columns" in refused("a", [dict.fromkeys("abcdefghijklmnop", 1)])
    assert "nested too deeply" in refused("*" * 1500 + "a" + "*" * 1500)
    assert "listed in tables" in refused("r-0123456789")
