"""Places the marks of the console's small charts, in percent of their size."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Point:
    value: float | None
    label: str
    link: str = ""


@dataclass(frozen=True)
class Mark:
    point: Point
    x: str
    y: str


class Chart:
    def __init__(self, points: Sequence[Point], *, top: float = 0, target: float | None = None) -> None:
        self.highest = max(one.value or 0 for one in points)
        self.top = top or 1.1 * max(target or 0, self.highest) or 1
        places = [
            None if one.value is None else Mark(one, f"{100 * (place + 0.5) / len(points):.2f}%", self._y(one.value))
            for place, one in enumerate(points)
        ]
        self.marks = list(filter(None, places))
        self.lines = [pair for pair in pairwise(places) if all(pair)]  # No line is drawn across a period without data.
        self.target = None if target is None else self._y(target)

    def _y(self, value: float) -> str:
        return f"{100 - 100 * value / self.top:.2f}%"
