"""Tick boxes and radio buttons that are only drawn, as in a form that was printed to PDF."""

from collections.abc import Iterator

from knowledge.parsers.formatting import marks
from knowledge.parsers.layout.geometry import Box, Span, turned
from knowledge.parsers.pdf.drawing import Icon

_TICKS = set("xX✓✔✕✖✗✘×√●•■◆★☒☑")
# In points.
_SMALLEST, _LARGEST = 6, 18
# A page with more small shapes is a chart or a map.
_MAX_ICONS = 600


def with_drawn_boxes(words: list[Span], icons: list[Icon], quarters: int) -> list[Span]:
    if len(icons) > _MAX_ICONS:
        return words
    done: list[Box] = []
    for frame in filter(_is_frame, icons):
        # A filled shape is a bullet or a chart's key, unless a tick of two strokes is drawn on it.
        is_box = frame.is_hollow or any(len(mark.points) == 3 for mark in _marks_within(frame, icons))
        if not is_box or any(_holds(other, frame.box) for other in done):
            continue
        left, top, right, bottom = turned(frame.box, quarters)
        beside = [word for word in words if top < word.y < bottom]
        inside = [word for word in beside if left < word.x < right]
        has_label = any(-2 < max(word.left - right, left - word.right) < 2 * word.size for word in beside)
        if has_label and all(word.text in _TICKS for word in inside):
            done.append(frame.box)
            is_ticked = bool(inside) or any(_marks_within(frame, icons))
            words = [word for word in words if not any(word is tick for tick in inside)]
            place(words, Span(marks.tick_box(is_ticked), left, top, right, bottom, bottom - top))
    return words


def place(words: list[Span], new: Span) -> None:
    """Puts a box or a field's value among the page's words, as if it had been written with those on its line."""
    line = [(index, word) for index, word in enumerate(words) if abs(word.y - new.y) < 0.6 * max(word.size, new.size)]
    if not line:
        words.append(new)
        return
    index, nearest = min(line, key=lambda found: max(found[1].left - new.right, new.left - found[1].right))
    new.top, new.bottom, new.size = nearest.top, nearest.bottom, nearest.size
    if new.x < nearest.x and nearest.left - new.right < 2 * new.size:
        new.right = max(new.right, nearest.left - new.size / 2)
    words.insert(index if new.x < nearest.x else index + 1, new)


def _is_frame(icon: Icon) -> bool:
    """A square or a circle."""
    left, top, right, bottom = icon.box
    if not _SMALLEST <= right - left <= _LARGEST or abs(right - left - bottom + top) > 1.5:
        return False
    if icon.points[0] != icon.points[-1]:
        return False
    is_square = all(min(x - left, right - x) < 0.3 and min(-y - top, bottom + y) < 0.3 for x, y in icon.points)
    return (is_square and len(icon.points) >= 5) or len(icon.points) >= 13


def _marks_within(frame: Icon, icons: list[Icon]) -> Iterator[Icon]:
    """A second outline of about the frame's size is its shadow or its inner edge."""
    side = frame.box[2] - frame.box[0]
    for icon in icons:
        is_edge = (
            icon.is_hollow and len(icon.points) > 4 and icon.points[0] == icon.points[-1] and _fills(icon.box, side)
        )
        if _holds(frame.box, icon.box) and not is_edge:
            yield icon


def _fills(box: Box, side: float) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) > 0.8 * side


def _holds(frame: Box, box: Box) -> bool:
    return frame[0] < (box[0] + box[2]) / 2 < frame[2] and frame[1] < (box[1] + box[3]) / 2 < frame[3]
