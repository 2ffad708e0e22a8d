"""What Word shows for a field, where that is not the result stored with it. DOCX, DOC and RTF share the codes."""

import re
from collections.abc import Sequence

from knowledge.parsers.formatting import marks, symbols

_LINK = re.compile(r'\s*HYPERLINK\s+"?([^"\s]+)', re.IGNORECASE)
_SYMBOL = re.compile(r'\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,5})(?:.*?\\f\s*"([^"]*)")?', re.IGNORECASE)
_BUTTON = re.compile(r"\s*(?:MACROBUTTON|GOTOBUTTON)\s+\S+\s(.*)", re.IGNORECASE)
_PROMPT = re.compile(r"\[.*\]")
_EQUATION = re.compile(r"\s*EQ\s(.{1,1000})", re.IGNORECASE)
# The switches of an EQ field that change its meaning, in the order in which they are rewritten.
_SWITCHES = {
    r"\\\*.*\\o\\a.\(\\s\\up ?\d+\(.*\)[,;](.*)\)": r"\1",  # A pronunciation guide
    r"\\o(?:\\a.)? ?\([□☐][,;] ?[√✓✔]\)": "☑",
    r"\\o(?:\\a.)? ?\([□☐][,;] ?[×x✗]\)": "☒",
    r"\\o(?:\\a.)? ?\(○[,;]": "(",
    r"\\f ?\(([^,;()]*)[,;]([^,;()]*)\)": r"(\1)/(\2)",
    r"\\s ?\\up ?\d*": "^",
    r"\\s ?\\do ?\d*": "_",
    r"\\r ?\([,;]?": "√(",
    r"\\[a-z]+\d*": "",
}


def url(instruction: str) -> str:
    link = _LINK.match(instruction)
    return link[1] if link else ""


def shown(instruction: str) -> str:
    """For the fields that store no result."""
    if instruction.strip() == "FORMCHECKBOX":  # Saved without a state
        return marks.tick_box(False)
    if symbol := _SYMBOL.match(instruction):
        code = int(symbol[1], 16 if "x" in symbol[1].lower() else 10)
        return symbols.to_unicode(chr(code), symbol[2] or "")
    if button := _BUTTON.match(instruction):
        return "" if _PROMPT.fullmatch(button[1].strip()) else button[1].strip()
    if equation := _EQUATION.match(instruction):
        text = equation[1]
        for switch, replacement in _SWITCHES.items():
            text = re.sub(switch, replacement, text, flags=re.IGNORECASE)
        return text.strip()
    return ""


def choice(entries: Sequence[str], index: int) -> str:
    return entries[index] if 0 <= index < len(entries) else ""
