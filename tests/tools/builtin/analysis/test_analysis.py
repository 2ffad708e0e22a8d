import re
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.tools.earlier import keep, refusal
from tools.builtin.analysis import sandbox
from tools.builtin.analysis.actions import read_result, run_python, summarise_result
from tools.testing import Bench

SALES = [
    {"region": "华东", "amount": 0.1, "at": "2030-01-31T20:00:00Z"},
    {"region": "华东", "amount": 0.2, "at": "2030-01-06"},
    {"region": "south", "amount": "10.50", "at": "2030-01-07"},
    {"region": "south", "amount": "****", "at": None},
    {"region": None, "at": "2030-01-13"},
]


@pytest.fixture
def bench():
    return Bench(time_zone="Asia/Shanghai")


def pages(bench, start, **arguments):
    """Follows the tool's own advice to the end."""
    while True:
        page = bench.run(read_result, **arguments)
        assert "counts" not in page, "The gateway cut the page again."
        yield page["data"]
        if not (more := re.search(rf"{start} (\d+)", " ".join(page["next_actions"]))):
            return
        arguments[start] = int(more[1])


def test_pages_give_every_row_once_in_the_order_asked(bench):
    result = keep(bench, [{"n": n, "note": "说明" * 40, "other": 1} for n in range(300)])
    read = pages(bench, "start_row", result=result, columns=["note", "n"], sort_by="n", descending=True)
    assert [row for page in read for row in page["rows"]] == [{"note": "说明" * 40, "n": n} for n in range(299, -1, -1)]


def test_pages_give_a_long_text_back_whole(bench):
    text = '第一行 "quoted"\n' * 3000
    read = pages(bench, "start_character", result=keep(bench, mail={"body": text, "to": ["a"]}))
    assert "".join(page["text"] for page in read) == text


def test_a_row_larger_than_a_page_is_cut_and_its_text_can_be_read(bench):
    result = keep(bench, [{"id": 1, "body": "short"}, {"id": 2, "body": "长" * 9000}])
    second = list(pages(bench, "start_row", result=result))[1]["rows"][0]
    assert second["id"] == 2 and second["body"].endswith("长…")
    read = pages(bench, "start_character", result=result, start_row=2, text_field="body")
    assert "".join(page["text"] for page in read) == "长" * 9000


def test_mixed_values_sort_with_empty_ones_last(bench):
    result = keep(bench, [{"v": v} for v in (None, "b", 10, "9", 1.5)])
    assert [row["v"] for row in bench.run(read_result, result=result, sort_by="v")["data"]["rows"]] == [
        *(1.5, "9", 10, "b", None)
    ]
    assert refusal(bench.run(read_result, result=result, start_row=6)) == "The result has 5 rows."


def test_the_largest_number_comes_first_and_blanks_last(bench):
    result = keep(bench, [{"v": v} for v in ("****", 5, "N/A", "", 100)])
    rows = bench.run(read_result, result=result, sort_by="v", descending=True)["data"]["rows"]
    assert [row["v"] for row in rows] == [100, 5, "N/A", "****", ""]


@pytest.mark.parametrize("values", [(5, 100, "N/A"), ("2030-01-06", "2030-01-07", "N/A"), ("a", "b", "****")])
def test_the_least_and_greatest_leave_out_what_is_of_another_kind(bench, values):
    summary = bench.run(summarise_result, result=keep(bench, [{"v": v} for v in values]), min="v", max="v")
    assert summary["data"]["rows"] == [{"count": 3, "min_v": values[0], "max_v": values[1]}]
    assert "1 rows have no usable v" in summary["next_actions"][0]


def test_a_masked_date_is_in_no_period(bench):
    summary = bench.run(summarise_result, result=keep(bench, [{"at": "****"}]), date_column="at")
    assert summary["data"]["rows"] == [{"month": None, "count": 1}]


def test_sums_are_exact_and_say_what_was_left_out(bench):
    summary = bench.run(
        summarise_result, result=keep(bench, SALES), group_by="region", sum="amount", average="amount", max="amount"
    )
    assert summary["data"]["rows"] == [
        {"region": "south", "count": 2, "sum_amount": 10.5, "average_amount": 10.5, "max_amount": "10.50"},
        {"region": "华东", "count": 2, "sum_amount": 0.3, "average_amount": 0.15, "max_amount": 0.2},
        {"region": None, "count": 1, "sum_amount": None, "average_amount": None, "max_amount": None},
    ]
    assert "2 rows have no usable amount" in summary["next_actions"][0]


@pytest.mark.parametrize(
    ("period", "counts"),
    [
        ("按月", [("2030-01", 3), ("2030-02", 1), (None, 1)]),
        ("week", [("2029-12-31", 1), ("2030-01-07", 2), ("2030-01-28", 1), (None, 1)]),
        ("quarter", [("2030-Q1", 4), (None, 1)]),
    ],
)
def test_dates_are_grouped_in_the_persons_zone(bench, period, counts):
    summary = bench.run(summarise_result, result=keep(bench, SALES), date_column="at", period=period)
    assert [tuple(row.values()) for row in summary["data"]["rows"]] == counts


def test_a_column_called_count_is_not_overwritten(bench):
    summary = bench.run(summarise_result, result=keep(bench, [{"count": 7}] * 2), group_by="count")
    assert summary["data"]["rows"] == [{"count": 7, "count_": 2}]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"sum": "total"}, "The columns are: region, amount, at."),
        ({"sum": "region"}, "nothing to take the sum of"),
        ({"date_column": "region"}, "not dates"),
        ({"sort_by": "amount"}, "The columns are: count."),
    ],
)
def test_a_wrong_column_is_explained(bench, arguments, said):
    assert said in refusal(bench.run(summarise_result, result=keep(bench, SALES), **arguments))


def test_whatever_comes_of_a_partial_result_says_so(bench):
    page = bench.run(read_result, result=keep(bench, SALES), limit=2)
    computed = bench.run(run_python, code="rows", results=[page["reference"]])
    summary = bench.run(summarise_result, result=computed["reference"])
    for envelope in (computed, summary):
        assert envelope["truncated"] and "incomplete" in envelope["next_actions"][0]
    assert not bench.run(summarise_result, result=keep(bench, SALES))["truncated"]


def test_code_joins_results_and_gives_rows_that_other_tools_read(bench):
    results = [keep(bench, SALES[:2]), keep(bench, tags=["x"], inner={"rates": [2, 3]})]
    code = """
import json, re, math, statistics, collections, itertools, functools
from datetime import date
from decimal import Decimal
print(data[1]["tags"])
[{"day": date(2030, 1, 1), "due": Decimal(str(r["amount"])) * k["value"]} for r, k in zip(rows, tables[1])]
"""
    computed = bench.run(run_python, code=code, results=results)
    assert computed["data"]["printed"] == "['x']\n"
    assert computed["data"]["rows"] == [{"day": "2030-01-01", "due": 0.2}, {"day": "2030-01-01", "due": 0.6}]
    assert bench.run(summarise_result, result=computed["reference"], sum="due")["data"]["rows"][0]["sum_due"] == 0.8


def test_code_runs_in_the_persons_zone_and_zero_is_an_answer(bench):
    code = "import datetime\ndatetime.datetime.now().astimezone().utcoffset().total_seconds() - 8 * 3600"
    computed = bench.run(run_python, code=code)
    assert (computed["status"], computed["data"]["value"]) == ("ok", 0)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1\nx / 0", "Line 2: ZeroDivisionError"),
        ("x = (", "Line 1: SyntaxError"),
        ("import socket", "No module named"),
        ("import subprocess", "No module named"),
        ("import os\nos.environ", "not supported"),
        ("while True: pass", "may run for"),
        ("import time\ntime.sleep(5)", "may not sleep"),
        ("'x' * 10**10", "MB of memory"),
        ("print('x' * 200000)", "print 100 KB"),
        ("['x' * 10**6] * 1000", "over 50 MB"),
        ("a = []\nfor _ in range(100): a = [a]\na", "nested too deeply"),
        ("2 ** 20000", "too large"),
        ("len", "must be made of"),
    ],
)
def test_bad_code_is_stopped_and_told_why(bench, monkeypatch, code, said):
    monkeypatch.setattr(sandbox, "SECONDS", 1)
    assert said in refusal(bench.run(run_python, code=code))


def test_code_can_neither_read_nor_write_a_file(bench, tmp_path):
    (path := tmp_path / "note.txt").write_text("kept")
    for use in ("open(%r).read()", "open(%r, 'w').write('x')"):
        assert "PermissionError" in refusal(bench.run(run_python, code=use % str(path)))
    assert path.read_text() == "kept"


def test_many_threads_get_their_own_answers_and_leave_no_process(bench):
    before = set(psutil.Process().children())
    with ThreadPoolExecutor(12) as threads:
        answers = threads.map(lambda n: bench.run(run_python, code=f"{n} * 2")["data"]["value"], range(24))
        assert list(answers) == list(range(0, 48, 2))
    assert set(psutil.Process().children()) <= before
