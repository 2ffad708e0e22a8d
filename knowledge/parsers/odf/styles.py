"""What an OpenDocument style, and those that it is based on, say."""

import re
from functools import lru_cache

from knowledge.parsers.office.package import Element

_LENGTH = re.compile(r"(-?\d{1,6}(?:\.\d+)?)(cm|mm|in|pt)")
_CENTIMETRES = {"cm": 1, "mm": 0.1, "in": 2.54, "pt": 2.54 / 72}


class Styles:
    def __init__(self, shared: Element, own: Element) -> None:
        found = [*shared.iterfind("styles/*"), *own.iterfind("automatic-styles/*")]
        self._styles = {(style.get("family"), style.get("name")): style for style in found if style.tag == "style"}
        self._resolved: dict[tuple[str, str | None], dict[str, str]] = {}
        self._fonts = {font.get("name"): font.get("font-family", "") for font in own.iterfind("font-face-decls/*")}
        self.lists = {style.get("name"): style for style in found if style.tag in ("list-style", "outline-style")}
        self.outline = shared.find("styles/outline-style")
        pages = shared.xpath("automatic-styles/page-layout//* | automatic-styles/*/drawing-page-properties")
        is_anything_behind = any(
            root.xpath("automatic-styles/*/*[@run-through='background']") for root in (shared, own)
        )
        self.has_white_pages = not is_anything_behind and not any(map(_is_painted, pages))
        # Those that the styles in use ask for.
        self.master_pages: list[str | None] = []

    def properties(self, family: str, name: str | None) -> dict[str, str]:
        """`is-title` is added for the style of a document's title, and `is-shaded` for one with a background."""
        if (key := (family, name)) not in self._resolved:
            self._resolved[key] = {}  # Ends a cycle of styles based on each other.
            if (style := self._styles.get(key)) is not None:
                found = dict(self.properties(family, style.get("parent-style-name")))
                for holder in (style, *style):
                    found.update(holder.attrib)
                    if _is_painted(holder):
                        found["is-shaded"] = "true"
                    if font := self._fonts.get(holder.get("font-name"), holder.get("font-family")):
                        found["font"] = font.strip("'\"")
                if "Title" in (name, style.get("parent-style-name")) and name != "Subtitle":
                    found["is-title"] = "true"
                self.master_pages.append(style.get("master-page-name"))
                self._resolved[key] = found
        return self._resolved[key]


def _is_painted(properties: Element) -> bool:
    has_colour = properties.get("background-color", "transparent").lower() not in ("transparent", "#ffffff")
    return has_colour or properties.get("fill", "none") != "none" or "href" in properties.attrib


@lru_cache(maxsize=256)
def centimetres(length: str | None) -> float:
    parts = _LENGTH.fullmatch(length or "")
    return float(parts[1]) * _CENTIMETRES[parts[2]] if parts else 0
