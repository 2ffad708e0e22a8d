"""What an ActiveX tick box, option button, text box or drop-down shows. [MS-OFORMS] 2.2.5 gives the layout."""

from knowledge.parsers.formatting import marks

# The size of each property, by its bit in the mask that says which are stored.
_SIZES = (4, 4, 4, 4, 1, 1, 1, 1, 0, 2, 4, 2, 2, 2, 2, 2, 1, 1, 1, 0, 1, 1, 4, 4, 4, 4, 4, 2, 2, 2, 0, 0, 4)
_KIND, _PASSWORD_CHARACTER, _VALUE, _CAPTION = 6, 9, 22, 23
_TICKED_KINDS = (4, 5, 6)
_ONE_BYTE_TEXT = 0x80000000


def shown(contents: bytes) -> str:
    mask = int.from_bytes(contents[4:12], "little")
    at, properties = 12, {}
    for bit, size in enumerate(_SIZES):
        if size and mask >> bit & 1:
            at += -at % size
            properties[bit] = int.from_bytes(contents[at : at + size], "little")
            at += size
    at += -at % 4 + 8  # Its width and height come before the texts.
    texts = []
    for count in (properties.get(_VALUE, 0), properties.get(_CAPTION, 0)):
        size = count & ~_ONE_BYTE_TEXT
        texts.append(contents[at : at + size].decode("latin-1" if count & _ONE_BYTE_TEXT else "utf-16-le", "ignore"))
        at += size + -size % 4
    value, caption = texts
    if properties.get(_KIND) in _TICKED_KINDS:
        return f"{marks.tick_box(value == '1')} {caption}".strip()
    return "" if properties.get(_PASSWORD_CHARACTER) else value
