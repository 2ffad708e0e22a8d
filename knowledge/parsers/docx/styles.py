"""What a paragraph's style, and those it is based on, say about it."""

import re
from dataclasses import dataclass, replace

from knowledge.parsers.docx.package import Element, Part, value

_BODY_OUTLINE_LEVEL = 9


@dataclass(frozen=True)
class Role:
    is_title: bool = False
    heading_level: int = 0
    list_id: str = "0"
    list_depth: int = 0


class Styles:
    def __init__(self, parts: list[Part]) -> None:
        self._styles = {style.get("styleId"): style for part in parts for style in part.root.iter("style")}
        self._roles: dict[str | None, Role] = {None: Role()}

    def role(self, paragraph: Element) -> Role:
        properties = paragraph.find("pPr")
        return _with_properties(self._style_role(value(properties, "pStyle")), properties)

    def _style_role(self, style_id: str | None) -> Role:
        if style_id not in self._roles:
            self._roles[style_id] = Role()  # Ends a cycle of styles based on each other.
            style = self._styles.get(style_id)
            role = replace(self._style_role(value(style, "basedOn")), is_title=False)
            # The names of built-in styles are English in every edition of Word; their ids are not.
            name = (value(style, "name") or style_id or "").lower()
            if heading := re.fullmatch(r"heading ?([1-9])", name):
                role = replace(role, heading_level=int(heading[1]))
            elif name in ("title", "subtitle"):
                role = replace(role, is_title=name == "title", heading_level=int(name == "title"))
            self._roles[style_id] = _with_properties(role, None if style is None else style.find("pPr"))
        return self._roles[style_id]


def _with_properties(role: Role, properties: Element | None) -> Role:
    if outline := value(properties, "outlineLvl"):
        role = replace(role, heading_level=0 if int(outline) >= _BODY_OUTLINE_LEVEL else int(outline) + 1)
    if list_id := value(properties, "numPr/numId"):
        role = replace(role, list_id=list_id)
    if depth := value(properties, "numPr/ilvl"):
        role = replace(role, list_depth=min(max(int(depth), 0), 8))
    return role
