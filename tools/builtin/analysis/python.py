from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from tools.builtin.analysis.tables import Row, derived
from tools.plugin import Arguments, Context, Result, ResultReference, tool
from tools.plugin.inputs import KIND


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
    "Names, phones and mail addresses are codes in it: compare, group or return them, but never sort or split them.",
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

    # Code could reverse or split a personal value, and the masker would not know it again. So it gets stand-ins.
    results, masks = [context.recall(one) for one in arguments.results], context.masks()
    masked = [replace(result, data=masks.mask(result.data)) for result in results]
    value, printed = masks.restore(sandbox.run(masks.mask_code(arguments.code), masked, context.zone))
    is_table = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    computed = Computed(rows=value, printed=printed) if is_table else Computed(value=value, printed=printed)
    return replace(derived(computed, context), personal=frozenset(masks.values.values()))
