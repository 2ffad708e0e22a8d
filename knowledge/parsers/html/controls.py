"""What a page's form fields and formulas show."""

from lxml.html import HtmlElement

from knowledge.parsers.formatting import marks
from knowledge.parsers.formatting.strings import one_line

TAGS = {"input", "select"}
_SHOWING_NO_VALUE = {"hidden", "password", "submit", "button", "reset", "image", "file"}


def shown(field: HtmlElement) -> str:
    if field.tag == "select":
        options = list(field.iter("option"))
        chosen = [option for option in options if "selected" in option.attrib]
        first = [] if "multiple" in field.attrib else options[:1]
        return ", ".join(one_line(option.text_content()) for option in chosen or first)
    kind = field.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return marks.tick_box("checked" in field.attrib)
    return "" if kind in _SHOWING_NO_VALUE else one_line(field.get("value", ""))


def formula(element: HtmlElement) -> str:
    """MathML on one line."""
    match element.tag, [formula(child) for child in element]:
        case "mfrac", [above, below]:
            return f"({above})/({below})"
        case "msup" | "mover", [base, above]:
            return base + marks.raised(above)
        case "msub" | "munder", [base, below]:
            return base + marks.lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + marks.lowered(below) + marks.raised(above)
        case "mroot", [base, degree]:
            return f"{marks.raised(degree)}√({base})"
        case "msqrt", parts:
            return f"√({''.join(parts)})"
        case "mtable" | "mtr", parts:
            return f"({', '.join(parts)})"
        case _, parts:
            return one_line(element.text or "") + "".join(parts)
    return ""
