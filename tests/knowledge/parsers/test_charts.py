from datetime import date

import pytest
from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE

from knowledge.parsers import Unreadable
from knowledge.parsers.tables import charts


def chart_of(figures, kind=XL_CHART_TYPE.COLUMN_CLUSTERED):
    deck = Presentation()
    return deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_chart(kind, 0, 0, 9, 9, figures).chart


def lines(chart):
    return [line for block in charts.blocks(chart.element) for line in block.text.split("\n") if "---" not in line]


def test_a_chart_gives_its_titles_dates_and_percentages():
    figures = CategoryChartData(number_format="0%")
    figures.categories = [date(2025, 1, 31), date(2025, 2, 28)]
    figures.add_series("Late", [0.15, 0.2])
    chart = chart_of(figures)
    chart.chart_title.text_frame.text = "Deliveries"
    chart.value_axis.axis_title.text_frame.text = "Share of orders"
    assert lines(chart) == [
        "Chart: Deliveries",
        "Axes: Share of orders",
        "|  | Late |",
        "| 2025-01-31 | 15% |",
        "| 2025-02-28 | 20% |",
    ]


def test_each_category_carries_its_group():
    figures = CategoryChartData()
    for year in ("2024", "2025"):
        group = figures.add_category(year)
        group.add_sub_category("H1")
        group.add_sub_category("H2")
    figures.add_series("Sales", [1, 2, 3, 4])
    assert lines(chart_of(figures))[2:4] == ["| 2024 / H2 | 2 |", "| 2025 / H1 | 3 |"]


def test_series_with_other_x_values_get_their_own_table():
    figures = XyChartData()
    figures.add_series("Old").add_data_point(1, 10)
    figures.add_series("New").add_data_point(2, 30)
    assert lines(chart_of(figures, XL_CHART_TYPE.XY_SCATTER)) == [
        "|  | Old |",
        "| 1 | 10 |",
        "|  | New |",
        "| 2 | 30 |",
    ]


def test_a_small_chart_that_spans_too_many_cells_is_refused():
    far, near = (f"<ser><val><pt idx='{index}'><v>1</v></pt></val></ser>" for index in (100_000, 0))
    with pytest.raises(Unreadable, match="too large"):
        charts.blocks(etree.fromstring(f"<chartSpace>{far}{near * 200}</chartSpace>"))
