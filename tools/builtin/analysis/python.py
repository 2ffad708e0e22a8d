from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel, Field
from pydantic_core import to_json

from tools.builtin.analysis.tables import Row, derived_result, recall_data
from tools.plugin import Arguments, Context, Recalled, Result, ResultReference, ToolError, tool
from tools.plugin.inputs import KIND
from tools.plugin.personal import StandIns


class Program(Arguments):
    code: str = Field(
        max_length=20_000,
        description="`rows` is the first result's list of dicts, `tables[i]` that of result i, and `data[i]` all of "
        "result i. Dates are ISO text. End with an expression: a list of dicts can feed charts and reports.",
        examples=["[r for r in rows if r['amount'] > 1000]"],
        json_schema_extra={KIND: "code"},
    )
    results: list[ResultReference] = Field([], max_length=5, description="References of the earlier results to use.")


class Computed(BaseModel):
    rows: list[Row] | None = None
    value: Any = None
    printed: str = ""


@tool(
    title="Calculate with Python",
    use_when="you need to filter, join or calculate.",
    not_for="plain counts and totals: use summarise_result.",
    cannot="use files, the network, pandas, numpy, yield, del or date.isocalendar. It can import json, re, math, "
    "datetime, decimal, statistics, collections, itertools and functools. Nothing is kept between calls. "
    "Personal values can be matched, sorted, grouped and returned, but not split or calculated with.",
    aliases=("calculate", "filter rows", "growth rate", "计算", "筛选", "同比", "环比"),
    group="analysis",
    version=1,
    label="analysis.run",
    effect="read",
    shaped=True,
    if_empty="The code gave nothing. End it with an expression, or print. An empty list means that no row matched.",
)
def run_python(arguments: Program, context: Context) -> Result[Computed]:
    """Runs a subset of Python on earlier results, and gives its last expression and what it printed."""
    from tools.builtin.analysis import sandbox

    # Code could reverse or split a personal value, and the masker would not know it again. So its output is made from
    # stand-ins. A second run on the real values, of which nothing is shown, tells whether that output is right.
    results = [recall_data(one, context) for one in arguments.results]
    stand_ins = StandIns(context.masks(), [result.data for result in results], arguments.code)
    run = partial(sandbox.run, world=sandbox.fixed_clock_and_seed(context.zone))

    def with_real_values() -> bytes | None:
        try:
            return to_json(run(stand_ins.real_code, _holding(stand_ins.real_data, results)))
        except ToolError:
            return None

    try:
        output = stand_ins.restore(run(stand_ins.code, _holding(stand_ins.data, results)))
    except ToolError as error:
        if stand_ins.values and error.code != "timeout" and with_real_values():
            raise _needs_real_values() from None
        raise
    if stand_ins.values and with_real_values() != to_json(output):
        raise _needs_real_values()
    value, printed = output["value"], output["printed"]
    is_table = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    computed = Computed(rows=value, printed=printed) if is_table else Computed(value=value, printed=printed)
    return replace(derived_result(computed, context), personal=frozenset(stand_ins.personal))


def _holding(data: list[Any], results: list[Recalled]) -> list[Recalled]:
    return [replace(result, data=one) for result, one in zip(results, data, strict=True)]


def _needs_real_values() -> ToolError:
    return ToolError.argument(
        "The code takes personal values apart or calculates with them, which it cannot do without seeing them.",
        "Only match, sort, group or return them whole. For their totals or periods, use summarise_result.",
    )
