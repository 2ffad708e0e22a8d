"""Text recognition for scans and pictures, if the `ocr` extra is installed."""

from functools import cache
from importlib.util import find_spec
from statistics import median
from typing import TYPE_CHECKING, Any

from knowledge.parsers.blocks import Unreadable
from knowledge.parsers.layout.geometry import Span
from knowledge.parsers.layout.margins import Page

if TYPE_CHECKING:
    from PIL.Image import Image

# In pixels; about 170 dpi on an A4 page.
LONGEST_SIDE = 2000
# The engine reports every line, however doubtful, so that a page upside down can be told from a blank one.
_MIN_LINE_SCORE = 0.5
_UPRIGHT_SCORE = 0.9
_NEEDS_EXTRA = (
    'scans and pictures need the ocr extra: run .venv/bin/pip install -c constraints.txt ".[ocr]" in the checkout'
)
_MAX_NAMED_RUNS = 20


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def no_text_found() -> Unreadable:
    advice = ", even with OCR" if is_installed() else f"; {_NEEDS_EXTRA}"
    return Unreadable(f"No text was found in the file{advice}.")


def skipped_warning(pages: list[int]) -> str:
    if not pages:
        return ""
    numbers = set(pages)
    firsts = [page for page in pages if page - 1 not in numbers]
    lasts = [page for page in pages if page + 1 not in numbers]
    runs = [str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True)]
    named = ", ".join(runs[:_MAX_NAMED_RUNS])
    if len(runs) > _MAX_NAMED_RUNS:
        named += f" and {len(pages) - pages.index(firsts[_MAX_NAMED_RUNS])} more"
    subject = f"Page {named} was" if len(pages) == 1 else f"Pages {named} were"
    return f"{subject} skipped; {_NEEDS_EXTRA}."


def read_page(image: "Image", number: int) -> Page:
    image = image.convert("RGB")
    lines = _recognised(image)
    if sum(len(span.text) * (1 if span.bottom - span.top > span.width else -1) for span, _ in lines) > 0:
        image = image.rotate(90, expand=True)
        lines = _recognised(image)
    if lines and _confidence(lines) < _UPRIGHT_SCORE:
        lines = max(lines, _recognised(image.rotate(180)), key=_confidence)
    spans = [span for span, score in lines if score >= _MIN_LINE_SCORE and span.text]
    usual = median(span.size for span in spans) if spans else 0
    for span in spans:
        # A box's height varies with the letters in it, so only a clear difference is another type size.
        span.size = 10 * span.size / usual if span.size > 1.4 * usual else 10
        _scale(span, 12 / usual)
    return Page(number, 0, image.height * 12 / usual if spans else 0, spans, [])


def _scale(span: Span, factor: float) -> None:
    """Pixels to points, as if the usual line were 10-point type."""
    span.left, span.top = span.left * factor, span.top * factor
    span.right, span.bottom = span.right * factor, span.bottom * factor


def _confidence(lines: list[tuple[Span, float]]) -> float:
    return sum(score for _, score in lines) / max(len(lines), 1)


def _recognised(image: "Image") -> list[tuple[Span, float]]:
    result = _engine()(image)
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

    # Whole pages are turned here; the engine's own line-by-line turning would leave the lines in reverse order.
    return RapidOCR(params={"Global.log_level": "critical", "Global.use_cls": False, "Global.text_score": 0.0})
