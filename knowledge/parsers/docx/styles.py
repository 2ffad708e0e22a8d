"""What the styles of a paragraph or a run, and those that they are based on, say about it."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from knowledge.parsers.formatting import symbols
from knowledge.parsers.office.package import Element, Part, child, is_on, number, value
from knowledge.parsers.office.spans import SPECK, Position

_BODY_OUTLINE_LEVEL = 9
_POSITIONS = {"superscript": Position.SUPERSCRIPT, "subscript": Position.SUBSCRIPT}


class Look(NamedTuple):
    position: Position = Position.ON_LINE
    is_struck: bool = False
    is_struck_twice: bool = False
    is_hidden: bool = False
    is_speck: bool = False
    is_white: bool = False
    is_shaded: bool = False
    font: str = ""


@dataclass(frozen=True)
class Role:
    is_title: bool = False
    heading_level: int = 0
    list_id: str = "0"
    list_depth: int = 0
    look: Look = field(default_factory=Look)


class Styles:
    def __init__(self, parts: list[Part]) -> None:
        self._styles = {style.get("styleId"): style for part in parts for style in part.root.iter("style")}
        self._roles: dict[str | None, Role] = {None: Role()}
        self._looks: dict[tuple[Look, str | None], Look] = {}

    def role(self, paragraph: Element) -> Role:
        properties = child(paragraph, "pPr")
        style = None if properties is None else child(properties, "pStyle")
        return _with_properties(self._style_role(None if style is None else style.get("val")), properties)

    def look(self, inherited: Look, properties: Element | None) -> Look:
        if properties is None or not len(properties):
            return inherited
        if (style := child(properties, "rStyle")) is not None:
            inherited = self._style_look(inherited, style.get("val"))
        return _with_look(inherited, properties)

    def _style_look(self, inherited: Look, style_id: str | None) -> Look:
        if (key := (inherited, style_id)) not in self._looks:
            self._looks[key] = inherited
            if (style := self._styles.get(style_id)) is not None:
                self._looks[key] = _with_look(self._style_look(inherited, value(style, "basedOn")), style.find("rPr"))
        return self._looks[key]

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
            role = replace(role, look=self._style_look(Look(is_shaded=role.look.is_shaded), style_id))
            self._roles[style_id] = _with_properties(role, None if style is None else style.find("pPr"))
        return self._roles[style_id]


def _with_properties(role: Role, properties: Element | None) -> Role:
    for setting in () if properties is None else properties:
        if setting.tag == "outlineLvl":
            outline = number(setting.get("val"), _BODY_OUTLINE_LEVEL)
            role = replace(role, heading_level=outline + 1 if 0 <= outline < _BODY_OUTLINE_LEVEL else 0)
        elif setting.tag == "shd" and _is_painted(setting):
            role = replace(role, look=role.look._replace(is_shaded=True))
        elif setting.tag == "numPr":
            depth = min(max(number(value(setting, "ilvl"), role.list_depth), 0), 8)
            role = replace(role, list_id=value(setting, "numId") or role.list_id, list_depth=depth)
    return role


def _is_painted(setting: Element) -> bool:
    return setting.get("val") not in ("clear", "nil", "none") or setting.get("fill", "auto").lower() not in (
        "auto",
        "ffffff",
    )


def _with_look(look: Look, properties: Element | None) -> Look:
    for setting in () if properties is None else properties:
        match setting.tag:
            case "vertAlign":
                look = look._replace(position=_POSITIONS.get(setting.get("val"), Position.ON_LINE))
            case "position" if look.position not in _POSITIONS.values():
                look = look._replace(position=Position.moved(number(setting.get("val"))))
            case "strike":
                look = look._replace(is_struck=is_on(setting))
            case "dstrike":
                look = look._replace(is_struck_twice=is_on(setting))
            case "sz" if (0 < number(setting.get("val")) <= SPECK) != look.is_speck:
                look = look._replace(is_speck=not look.is_speck)
            case "color" if (setting.get("val", "").upper() == "FFFFFF") != look.is_white:
                look = look._replace(is_white=not look.is_white)
            case "shd" | "highlight" | "textOutline" | "textFill" | "shadow" if _is_painted(setting):
                look = look._replace(is_shaded=True)
            case "vanish":
                look = look._replace(is_hidden=is_on(setting))
            case "rFonts" if font := setting.get("ascii") or setting.get("hAnsi") or setting.get("asciiTheme"):
                # Only a symbol font matters, and most runs name some other.
                font = font if symbols.is_symbol_font(font) else ""
                look = look if font == look.font else look._replace(font=font)
    return look
