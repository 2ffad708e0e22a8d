"""A chart of Word, Excel or PowerPoint as its titles and a table of the figures that it draws."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import zip_longest

from lxml import etree

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose, number_formats

# A sheet has no more rows.
_MAX_POINTS = 2**20
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')


def blocks(root: etree._Element) -> list[Block]:
    """`root` is the chart's part, with or without namespaces. The figures are those saved with the chart."""
    epoch = datetime.fromisoformat("1904-01-01" if _is_1904(root) else "1899-12-30")
    tables: dict[tuple[str, ...], list[list[str]]] = {}
    longest = 0
    for count, series in enumerate(root.iter("{*}ser", "{*}series"), 1):
        labels, figures = _sources(series, root)
        name = " ".join(value.text or "" for value in series.iterfind("{*}tx//{*}v"))
        categories = tuple(_points(labels, epoch)) or next(iter(tables), ())
        points, sizes = _points(figures, epoch), _points(series.find("{*}bubbleSize"), epoch)
        tables.setdefault(categories, []).append([name, *points])
        if sizes:
            tables[categories].append([f"{name} (size)", *sizes])
        longest = max(longest, len(categories), len(points), len(sizes))
        compose.check_cell_count(count * longest)
    axes = [_text(title) for title in root.iterfind("{*}chart/{*}plotArea/*/{*}title")]
    found = caption(_text(root.find("{*}chart/{*}title")), axes)
    for categories, columns in tables.items():
        found += compose.table(list(zip_longest(["", *categories], *columns, fillvalue="")))
    return found


def caption(title: str, axes: Sequence[str]) -> list[Block]:
    """An axis's title often holds the unit of the figures."""
    lines = [f"Chart: {title}"] if title else []
    if named := "; ".join(filter(None, axes)):
        lines.append(f"Axes: {named}")
    return [Block("text", "\n".join(lines))] if lines else []


def _is_1904(root: etree._Element) -> bool:
    setting = root.find("{*}date1904")
    return setting is not None and setting.get("val", "1") in ("1", "true")


def _text(title: etree._Element | None) -> str:
    if title is None:
        return ""
    lines = ("".join(text.text or "" for text in line.iter("{*}t")) for line in title.iter("{*}p"))
    return compose.row_text(lines) or title.findtext(".//{*}v") or ""


def _sources(series: etree._Element, root: etree._Element) -> tuple[etree._Element | None, etree._Element | None]:
    """Where the labels and the figures are. Waterfalls, funnels and other newer kinds keep them apart."""
    if (link := series.find("{*}dataId")) is not None:
        for data in root.iterfind("{*}chartData/{*}data"):
            if data.get("id") == link.get("val"):
                return data.find("{*}strDim"), data.find("{*}numDim")
    return next(series.iter("{*}cat", "{*}xVal"), None), next(series.iter("{*}val", "{*}yVal"), None)


def _points(source: etree._Element | None, epoch: datetime) -> list[str]:
    if source is None:
        return []
    levels = [_level(level, epoch) for level in list(source.iter("{*}lvl")) or [source]]
    count = max(max(level, default=-1) for level in levels) + 1
    if count > _MAX_POINTS:
        raise ValueError("too many points")
    compose.check_cell_count(count * len(levels))
    points, groups = [], [""] * (len(levels) - 1)
    for index in range(count):
        # A group, such as the year above its quarters, is stored only at its first point.
        groups = [level.get(index) or group for level, group in zip(levels[:0:-1], groups, strict=True)]
        points.append(" / ".join(filter(None, [*groups, levels[0].get(index, "")])))
    return points


def _level(level: etree._Element, epoch: datetime) -> dict[int, str]:
    code = level.findtext(".//{*}formatCode") or level.get("formatCode")
    values = {}
    for point in level.iter("{*}pt"):
        text = (point.findtext("{*}v") or point.text or "").strip()
        values[int(point.get("idx", "0"))] = _number(text, point.get("formatCode") or code, epoch) if code else text
    return values


def _number(text: str, code: str, epoch: datetime) -> str:
    try:
        value = float(text)
        if re.search("[ydYD]|mmm", _LITERALS.sub("", code).replace("Standard", "")):
            return number_formats.written(epoch + timedelta(seconds=round(value * 86400)))
        return (number_formats.number_format(code) or number_formats.written)(value)
    except (ValueError, ArithmeticError):
        return text
