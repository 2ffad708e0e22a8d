"""Draws a chart that needs no script and loads nothing."""

from typing import Any

import pygal
from pygal.style import Style

from tools.builtin.analysis.values import width_of

Series = dict[str, list[float | None]]
LABEL_WIDTH, TITLE_WIDTH, AXIS_WIDTH = 32, 72, 80
_COLOURS = "#2a9d8f #e9a03b #5b8fd9 #e76f51 #9b7fd1 #8ab17d #d67ab1 #7f8c99 #c9b037 #56c1dd #b07d62 #b8c0c8"
# It brings its own white ground, so it reads the same on a dark page and in a download.
_STYLE = Style(
    background="#fff",
    plot_background="#fff",
    foreground="#333",
    foreground_strong="#111",
    foreground_subtle="#999",
    guide_stroke_color="#ddd",
    major_guide_stroke_color="#ddd",
    opacity="1",
    stroke_width=2,
    colors=_COLOURS.split(),
    value_colors=["#111"] * 12,
    font_family='system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif',
    title_font_size=18,
    label_font_size=14,
    major_label_font_size=14,
    value_font_size=13,
)


def draw(kind: str, title: str, labels: list[str], series: Series) -> bytes:
    labels = [_fitted(label) for label in labels]
    chart = {"bar": _bars, "line": _lines, "pie": _pie}[kind](labels, series)
    chart.add_xml_filter(_without_scripts)
    lines = [part for line in title.splitlines() for part in _wrapped(line)]
    options = {"style": _STYLE, "js": [], "truncate_label": -1, "truncate_legend": -1, "explicit_size": True}
    return bytes(chart.render(title="\n".join(lines), value_formatter=_figure, **options))


def _bars(labels: list[str], series: Series) -> Any:
    bars = len(labels) * len(series)
    if max(map(len, labels)) * len(labels) <= AXIS_WIDTH and bars <= 12:
        chart = pygal.Bar(height=450, print_values=bars <= 8, print_values_position="top")
        return _filled(chart, labels, series)
    # Horizontal bars keep long names readable. Pygal draws them from the bottom up.
    chart = pygal.HorizontalBar(height=160 + len(labels) * (12 + 12 * len(series)), max_scale=6, margin_right=40)
    return _filled(chart, labels[::-1], {name: values[::-1] for name, values in series.items()})


def _lines(labels: list[str], series: Series) -> Any:
    step = -(-len(labels) * (max(map(len, labels)) + 2) // AXIS_WIDTH)
    has_gaps = any(None in values for values in series.values())  # A point between two gaps has no line.
    chart = pygal.Line(height=450, show_dots=len(labels) <= 60 or has_gaps, allow_interruptions=True, margin_right=50)
    chart.config(x_labels_major_every=step, show_minor_x_labels=False)
    return _filled(chart, labels, series)


def _pie(labels: list[str], series: Series) -> Any:
    (values,) = series.values()
    chart, total = pygal.Pie(height=450), sum(filter(None, values))
    for label, value in zip(labels, values, strict=True):
        share = "—" if value is None else f"{value / total:.1%}"
        chart.add(_fitted(label, f"  {share}"), [value])
    return chart


def _filled(chart: Any, labels: list[str], series: Series) -> Any:
    chart.config(x_labels=labels, legend_at_bottom=True, legend_at_bottom_columns=min(len(series), 3))
    for name, values in series.items():
        chart.add(_fitted(name), values)
    return chart


def _figure(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.3g}"


def _wrapped(text: str, width: int = TITLE_WIDTH) -> list[str]:
    lines = [""]
    for character in text:
        if width_of(lines[-1] + character) > width:
            head, space, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if space and width == TITLE_WIDTH else [lines[-1], ""]
        lines[-1] += character
    return lines


def _fitted(label: str, ending: str = "") -> str:
    """Pygal makes room by counting characters, so Chinese is padded with spaces, which are not drawn."""
    first, *rest = _wrapped(" ".join(label[:200].split()), LABEL_WIDTH)
    text = f"{first}…{ending}" if rest else first + ending
    return text.ljust(width_of(text))


def _without_scripts(root: Any) -> Any:
    for script in root.xpath("//*[local-name()='script']"):
        script.getparent().remove(script)
    return root
