"""Puts results on a bench, as if tools had given them."""

from tools.plugin import Recalled


def keep(bench, rows=None, *, is_partial=False, personal=(), **data):
    reference = f"r-{len(bench.results):010x}"
    data |= {} if rows is None else {"rows": rows}
    bench.results[reference] = Recalled("search_things", data, is_partial, frozenset(personal))
    return reference


def refusal(envelope):
    assert envelope["status"] == "error", envelope
    return envelope["error"]["message"]
