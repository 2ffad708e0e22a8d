"""What every parser returns: a title and Markdown blocks in reading order."""

from dataclasses import dataclass
from typing import Literal

from common.translation.messages import Message, MessageError

NEEDS_PASSWORD = Message("The file is encrypted and needs a password.")
HIDDEN_TEXT = Message("Text that is hidden from readers was left out.")


class Unreadable(MessageError):
    """The file cannot be indexed. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True)
class Block:
    """A heading's text has no `#` marks. A table's is a pipe table: header line, rule line, then a line per row."""

    kind: Literal["heading", "text", "table"]
    text: str
    level: int = 0
    page: int | None = None

    def markdown(self) -> str:
        return f"{'#' * self.level} {self.text}" if self.kind == "heading" else self.text


@dataclass(frozen=True, slots=True)
class Parsed:
    """`warning` is one line for the user, if a part of the file was skipped."""

    title: str
    blocks: list[Block]
    warning: str = ""

    def markdown(self) -> str:
        return "\n\n".join(block.markdown() for block in self.blocks)
