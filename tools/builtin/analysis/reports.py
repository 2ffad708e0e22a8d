from pydantic import Field

from common.translation.messages import Message
from tools.builtin.analysis.tables import MadeFile, Table, file_result
from tools.plugin import Arguments, Context, Result, ResultReference, ToolError, tool

MAX_ROWS = 2000


class Report(Arguments):
    title: str = Field(max_length=120, description="Heads the document and names the file.")
    text: str = Field(
        max_length=30_000,
        description="Markdown: headings, lists, bold, italics, tables. A line that holds only a reference from "
        "`tables` puts that table there.",
    )
    tables: list[ResultReference] = Field(
        [], max_length=10, description=f"Earlier results to add, {MAX_ROWS} rows in all. By default they go last."
    )


@tool(
    title="Make a Word report",
    use_when="someone wants a written report, memo or minutes as a file.",
    not_for="many rows: use make_spreadsheet.",
    cannot="hold charts or pictures, or send the file.",
    aliases=("word document", "write a report", "生成报告", "导出Word", "周报文档"),
    group="analysis",
    version=1,
    label="reports.make",
    effect="draft",
    shaped=True,
)
def make_report(arguments: Report, context: Context) -> Result[MadeFile]:
    """Makes a DOCX file to download, from your text and tables of earlier results."""
    from tools.builtin.analysis.writers import word

    tables = {reference: Table.recalled(reference, context) for reference in arguments.tables}
    if (rows := sum(len(table.rows) for table in tables.values())) > MAX_ROWS:
        message = Message(
            "A report's tables may hold {most:,} rows, and these have {count:,}.", most=MAX_ROWS, count=rows
        )
        raise ToolError.argument(message, "Use summarise_result first, or make_spreadsheet.")
    content = word.write(arguments.title, arguments.text, tables, context.user.get_full_name(), context.zone)
    return file_result(arguments.title, "docx", content, tables.values(), context)
