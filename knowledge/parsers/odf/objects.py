"""What an OpenDocument file keeps apart from its text: form controls, charts, equations and embedded files."""

import posixpath
from collections.abc import Callable
from io import BytesIO
from zipfile import ZipFile

from knowledge.parsers.blocks import Block
from knowledge.parsers.formatting import compose, marks
from knowledge.parsers.office import equations, fields
from knowledge.parsers.office.package import Element, Package, is_true, number
from knowledge.parsers.office.reading import OBJECT, Reading
from knowledge.parsers.tables import charts

_KINDS = {"text": "odt", "spreadsheet": "ods", "presentation": "odp"}


def control_text(control: Element) -> str:
    if control.tag in ("checkbox", "radio"):
        is_ticked = control.get("current-state") == "checked" or is_true(control.get("current-selected"))
        return f"{marks.tick_box(is_ticked)} {control.get('label', '')}".strip()
    if control.tag == "listbox":
        options = control.findall("option")
        chosen = [option for option in options if is_true(option.get("current-selected"))]
        chosen = chosen or [option for option in options if is_true(option.get("selected"))]
        return ", ".join(option.get("label", "") for option in chosen)
    if control.tag in ("password", "hidden", "button") or control.get("echo-char"):
        return ""
    return str(control.get("current-value") or control.get("value") or control.get("label") or "")


def field_text(field: Element) -> str:
    """That of a tick box or drop-down of Word's kind."""
    settings = {setting.get("name"): setting.get("value") for setting in field}
    if field.get("type", "").endswith("FORMCHECKBOX"):
        return marks.tick_box(is_true(settings.get("Checkbox_Checked")))
    entries = [entry.get("value", "") for entry in field if entry.get("name") == "Dropdown_ListEntry"]
    return fields.choice(entries, number(settings.get("Dropdown_Selected"), -1))


def member_name(link: Element) -> str:
    return posixpath.normpath(str(link.get("href", "")))


def equation(link: Element, package: Package) -> str:
    part = package.part(f"{member_name(link)}/content.xml")
    return equations.from_mathml(part.root) if part and part.root.tag == "math" else ""


def blocks(link: Element, package: Package, reading: Reading, table: Callable[[Element], list[Block]]) -> list[Block]:
    name = member_name(link)
    if link.tag == "object-ole":
        return reading.embedded(package.file(name))
    part = package.part(f"{name}/content.xml")
    body = part.root.find("body/*") if part else None
    if body is not None and body.tag in _KINDS:
        file = BytesIO()
        with ZipFile(file, "w") as archive:
            archive.writestr("mimetype", f"application/vnd.oasis.opendocument.{body.tag}")
            for member in ("content.xml", "styles.xml", "META-INF/manifest.xml"):
                if content := package.file(f"{name}/{member}") or package.file(member):
                    archive.writestr(member, content)
        return reading.file(f"embedded.{_KINDS[body.tag]}", file.getvalue())
    if body is None or (figures := body.find("chart/table")) is None:
        reading.warn(OBJECT)
        return []
    for missing in figures.iterfind(".//table-cell[@value='NaN']"):
        missing.clear()
    title = compose.row_text("".join(line.itertext()) for line in body.xpath("chart/title/p | chart/subtitle/p"))
    axes = ["".join(line.itertext()) for line in body.iterfind("chart/plot-area/axis/title/p")]
    return charts.caption(title, axes) + table(figures)
