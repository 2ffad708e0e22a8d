"""Tools that work on earlier results."""

from tools.builtin.analysis.charts import make_chart
from tools.builtin.analysis.paging import read_result
from tools.builtin.analysis.python import run_python
from tools.builtin.analysis.reports import make_report
from tools.builtin.analysis.spreadsheets import make_spreadsheet
from tools.builtin.analysis.summaries import summarise_result

__all__ = ["make_chart", "make_report", "make_spreadsheet", "read_result", "run_python", "summarise_result"]
