from typing import Annotated, Literal

from pydantic import Field

from common.translation.messages import Message
from tools.builtin.analysis.tables import Column, MadeFile, Table, file_result
from tools.plugin import Aliases, Arguments, Context, Result, ResultReference, ToolError, tool
from tools.plugin.helpers.tables import as_csv

MAX_CELLS = {"xlsx": 2_000_000, "csv": 20_000_000}
MAX_ROWS, MAX_COLUMNS = 1_000_000, 1000


class Spreadsheet(Arguments):
    title: str = Field(max_length=80, description="Names the file.")
    results: list[ResultReference] = Field(min_length=1, max_length=10, description="Each becomes a sheet.")
    sheet_names: list[Annotated[str, Field(max_length=31)]] = Field([], max_length=10, description="In that order.")
    columns: list[Column] = Field([], max_length=100, description="Only these, in this order, on every sheet.")
    format: Annotated[Literal["xlsx", "csv"], Aliases(xlsx=["excel", "表格"])] = Field(
        "xlsx", description="A CSV file takes one result."
    )


@tool(
    title="Make a spreadsheet",
    use_when="someone wants data as an Excel or CSV file.",
    not_for="a written report: use make_report.",
    cannot="write formulas, or send the file.",
    aliases=("export to excel", "download csv", "导出", "导出Excel", "生成表格"),
    group="analysis",
    version=1,
    label="reports.make",
    effect="draft",
    shaped=True,
)
def make_spreadsheet(arguments: Spreadsheet, context: Context) -> Result[MadeFile]:
    """Puts all rows of earlier results into a file to download."""
    from tools.builtin.analysis.writers import xlsx

    if arguments.format == "csv" and len(arguments.results) > 1:
        raise ToolError.argument("A CSV file takes one result.", "Use xlsx, or make a file for each.")
    if len(arguments.sheet_names) > len(arguments.results):
        raise ToolError.argument("There are more sheet names than results.")
    tables = [Table.recalled(reference, context).only(arguments.columns) for reference in arguments.results]
    most = MAX_CELLS[arguments.format]
    is_too_large = any(len(one.rows) > MAX_ROWS or len(one.columns) > MAX_COLUMNS for one in tables)
    if is_too_large or sum(len(one.rows) * len(one.columns) for one in tables) > most:
        message = Message(
            "The file may hold {cells:,} cells, and a sheet {rows:,} rows of {columns:,} columns.",
            cells=most,
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
        )
        raise ToolError.argument(message, "Choose fewer columns or rows. CSV holds more cells than XLSX.")
    content = (
        as_csv(tables[0].rows, tables[0].columns)
        if arguments.format == "csv"
        else xlsx.write(tables, arguments.sheet_names, context.zone)
    )
    return file_result(arguments.title, arguments.format, content, tables, context)
