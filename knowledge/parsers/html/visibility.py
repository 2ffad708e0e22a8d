"""Takes out of a page what a reader does not see, and what is no part of its content."""

import re

from lxml.html import HtmlElement

from knowledge.parsers.formatting.strings import one_line

_NEVER_CONTENT = {"title", "script", "style", "template", "nav", "iframe", "datalist", "ix:header"}
_NEVER_CONTENT |= {"annotation", "annotation-xml", "metadata", "rp", "rt"}
_NAVIGATION_ROLES = {"navigation", "search", "menu", "menubar"}
_HIDING = re.compile(r"(?:^|;)(?:display:none|visibility:hidden|mso-hide:all|opacity:0(?:\.0*)?(?![.\d]))")
_NO_SIZE = re.compile(r"(?:^|;)font-size:0(?![.\d])")
_MATTERS = re.compile(f"{_HIDING.pattern}|line-through|vertical-align:su")
_AT_RULE = re.compile(r"@[^{};]{0,300}\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}")
_CONTROLS = "//@aria-controls|//@data-target|//@data-bs-target|//a/@href[starts-with(., '#')]"


def style_of(element: HtmlElement) -> str:
    return "".join(element.get("style", "").lower().split())


def apply_class_rules(root: HtmlElement) -> None:
    """Copies the page's rules for single classes into its elements, as Word and Google Docs format text that way."""
    rules: dict[str, str] = {}
    may_change = root.find(".//script") is not None
    for sheet in root.iter("style"):
        for rule in _AT_RULE.sub("", sheet.text or "").split("}"):
            selectors, _, declarations = rule.partition("{")
            declarations = "".join(declarations.lower().split())
            # A script shows and hides by class, as in a list of questions that fold out.
            if _MATTERS.search(declarations) and not (may_change and _HIDING.search(declarations)):
                for selector in selectors.split(","):
                    if name := re.fullmatch(r"\w*\.([\w-]+)", selector.strip().removeprefix("<!--").strip()):
                        rules[name[1]] = f"{rules.get(name[1], '')};{declarations}"
    for element in root.xpath("//*[@class]") if rules else ():
        if found := "".join(rules.get(name, "") for name in element.get("class").split()):
            element.set("style", f"{found};{element.get('style', '')}")


def drop_boilerplate(root: HtmlElement) -> None:
    for element in [element for element in root.iterdescendants() if _is_boilerplate(element)]:
        element.drop_tree()


def drop_hidden(root: HtmlElement) -> bool:
    """Gives whether any text went. A tab or a panel that a click opens is not hidden."""
    controlled = {name.lstrip("#") for names in root.xpath(_CONTROLS) for name in names.split()}
    had_text = False
    for element in root.xpath("//body//*[@hidden or @style]"):
        style = style_of(element)
        is_hidden = element.get("hidden", "until-found") != "until-found" or _HIDING.search(style)
        # Mails take the size from a frame, and give it back to the text inside.
        has_no_size = _NO_SIZE.search(style) and not element.xpath(".//*[contains(@style, 'font-size')]")
        can_be_opened = element.get("role") == "tabpanel" or element.get("id") in controlled
        if (is_hidden or has_no_size) and not can_be_opened:
            had_text = had_text or any(map(str.isalnum, element.text_content()))
            element.drop_tree()
    return had_text


def _is_boilerplate(element: HtmlElement) -> bool:
    if element.tag in _NEVER_CONTENT or element.get("role") in _NAVIGATION_ROLES:
        # An unclosed <nav> swallows the page that follows it.
        return element.find(".//main") is None and element.find(".//article") is None
    if element.tag == "a" and element.get("href", "").startswith("#"):
        label = element.text_content().strip()
        return label in ("#", "¶") or label.lower().startswith("skip to ")
    if element.tag in ("ul", "ol"):  # A table of contents
        jumps = "".join(element.xpath(".//a[starts-with(@href, '#')]//text()")).split()
        return bool(jumps) and "".join(jumps) == "".join(element.text_content().split())
    if element.tag in ("header", "footer") and not element.xpath("ancestor::main|ancestor::article|.//h1"):
        linked = sum(len(one_line(anchor.text_content())) for anchor in element.iter("a"))
        return linked > len(one_line(element.text_content())) / 2
    return False
