"""Text recognition for scans and pictures."""

import math
import signal
import time
from functools import cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.translation.messages import Message
from knowledge.parsers.layout.geometry import Span
from knowledge.parsers.layout.pages import page_list

Pixels = NDArray[np.uint8]

# In pixels; about 170 dpi on an A4 page.
LONGEST_SIDE = 2000
NO_TEXT = Message("No text was found in the file, even with OCR.")
NO_TIME = Message("There was no time to read the scans in the file.")

# The engine reports every line, however doubtful, so that a page upside down can be told from a blank one.
_MIN_LINE_SCORE = 0.5
_UPRIGHT_SCORE = 0.9
# What a page may take on a busy machine, and what must be left for the work after OCR.
_PAGE_SECONDS, _SPARE_SECONDS = 15.0, 10
_TILE = 32


class Reading(NamedTuple):
    """Lines, placed in pixels on the picture after `quarters` clockwise turns have set it upright."""

    lines: list[Span]
    quarters: int
    is_partly_illegible: bool


class Clock:
    """Ends OCR before the process's alarm, which indexing and chat set, would end the process.

    All the files of a mail or an archive thus share one limit. Without an alarm there is none.
    """

    def __init__(self, share: float = 1) -> None:
        """`share` is how much of the time that is left may be used."""
        seconds = signal.getitimer(signal.ITIMER_REAL)[0] or math.inf
        self._last = time.monotonic()
        self._alarm, self._end = self._last + seconds, self._last + share * seconds
        self._slowest = _PAGE_SECONDS

    def allows_another(self) -> bool:
        """To be asked before each page."""
        now = time.monotonic()
        self._slowest, self._last = max(self._slowest, now - self._last), now
        return now < self._end and now + 2 * self._slowest + _SPARE_SECONDS < self._alarm


def late_warning(pages: list[int]) -> str:
    if not pages:
        return ""
    return Message(
        "There was no time to read the scans or pictures on {pages}, so add them as a file of their own.",
        pages=page_list(pages),
    )


def illegible_warning(pages: list[int]) -> str:
    return Message("Some of the text on {pages} could not be made out.", pages=page_list(pages)) if pages else ""


def may_hold_text(pixels: Pixels) -> bool:
    """A quick look at a picture of about 100 dpi, for small and for large letters. It spares most photos OCR."""
    grey = (pixels[..., 0].astype(np.int16) + pixels[..., 1] + pixels[..., 2]) // 3
    return any(_has_writing(grey[::step, ::step]) for step in (1, 2, 4))


def _has_writing(grey: NDArray[np.int16]) -> bool:
    """Whether tiles side by side have fine strokes on plain ground."""
    if min(grey.shape) < _TILE // 2:
        return False
    grey = np.pad(grey, [(0, -side % _TILE) for side in grey.shape], mode="edge")
    tiles = grey.reshape(len(grey) // _TILE, _TILE, -1, _TILE).swapaxes(1, 2)
    ground = np.median(tiles[..., ::4, ::4], axis=(2, 3), keepdims=True).astype(np.int16)
    distance = np.abs(tiles - ground)
    ink = distance > 40
    stems = (ink[..., 1:] != ink[..., :-1]).sum(axis=(2, 3))
    bars = (ink[..., 1:, :] != ink[..., :-1, :]).sum(axis=(2, 3))
    written = ((distance < 12).mean(axis=(2, 3)) > 0.6) & (np.minimum(stems, bars) >= 16) & (stems + bars >= 70)
    pairs = max((written[:, 1:] & written[:, :-1]).sum(), (written[1:] & written[:-1]).sum())
    # Twigs against the sky look like writing, but little else in such a picture does.
    busy = (ink.mean(axis=(2, 3)) > 0.05).sum()
    return bool(pairs >= 2 and written.sum() > 0.15 * busy)


def read(pixels: Pixels, quarters: int = 0) -> Reading:
    """`pixels` are RGB. `quarters` is the number of clockwise turns that most likely sets them upright."""
    if np.ptp(pixels) < 10:  # A blank page.
        return Reading([], quarters, is_partly_illegible=False)
    lines = _recognised(pixels, quarters)
    if sum(len(span.text) * (1 if span.bottom - span.top > span.width else -1) for span, _ in lines) > 0:
        quarters += 3
        lines = _recognised(pixels, quarters)
    if lines and _confidence(lines) < _UPRIGHT_SCORE:
        turned = _recognised(pixels, quarters + 2)
        if _confidence(turned) > _confidence(lines):
            lines, quarters = turned, quarters + 2
    spans = [span for span, score in lines if score >= _MIN_LINE_SCORE and span.text]
    usual = median(span.size for span in spans) if spans else 0
    for span in spans:
        # A box's height varies with the letters in it, so only a clear difference is another type size.
        span.size = (span.size if span.size > 1.4 * usual else usual) / 1.2
        span.usual_size = usual / 1.2
    is_illegible = any(score < _MIN_LINE_SCORE and span.width > 5 * span.size for span, score in lines)
    return Reading(spans, quarters % 4, is_illegible)


def _confidence(lines: list[tuple[Span, float]]) -> float:
    return sum(score for _, score in lines) / max(len(lines), 1)


def _recognised(pixels: Pixels, quarters: int) -> list[tuple[Span, float]]:
    # The engine takes an array as BGR, and fails on a sliver that its scaling leaves without width.
    upright = np.rot90(pixels[..., ::-1], -quarters)
    below, beside = (max(max(upright.shape) // 8 - side, 0) for side in upright.shape[:2])
    result = _engine()(np.pad(upright, ((0, below), (0, beside), (0, 0)), constant_values=255))
    if not getattr(result, "txts", None):
        return []
    lines = []
    for corners, text, score in zip(result.boxes, result.txts, result.scores, strict=True):
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        height = float(corners[3][1] - corners[0][1])
        lines.append((Span(text.strip(), left, top, right, bottom, max(height, 1)), float(score)))
    return lines


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    params = {
        "Global.log_level": "critical",
        # Whole pages are turned here; the engine's own line-by-line turning would leave the lines in reverse order.
        "Global.use_cls": False,
        "Global.text_score": 0.0,
        # Lines in a batch are padded to the longest, which only costs time on a CPU.
        "Rec.rec_batch_num": 1,
    }
    return RapidOCR(params=params)
