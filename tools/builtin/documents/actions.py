import re
from functools import partial

from pydantic import BaseModel, Field

from common.translation.messages import Message
from tools.builtin.documents import sources
from tools.builtin.documents.citations import LONGEST_TITLE, cited, location_of, title_of
from tools.builtin.documents.passages import Passage
from tools.builtin.documents.sources import Opened
from tools.plugin import Arguments, Context, Evidence, FileReference, Result, ToolError, tool
from tools.plugin.cutting import Cutter

PART_BYTES = 11_000  # Even if JSON doubles it, the gateway does not cut it.
OUTLINE_BYTES = 10_000


class Reading(Arguments):
    document: str = Field(
        "", max_length=520, description="A company document's file name or id, as search_knowledge shows it."
    )
    file: FileReference | None = Field(None, description="Or the reference of an attached file.")
    part: int | None = Field(None, ge=1, le=100_000, description="A part that the outline names.")
    pages: str | None = Field(
        None, pattern=r"^[0-9]{1,5}(-[0-9]{1,5})?$", examples=["3", "3-5"], description="Or pages, or slides."
    )


class Heading(BaseModel):
    heading: str
    page: int | None
    part: int


class Read(BaseModel):
    name: str
    parts: int
    last_page: int | None
    outline: list[Heading] | None = None


@tool(
    title="Read a document",
    worded=("warning",),
    use_when="someone asks about an attached file, or you need more of a document than search gave.",
    not_for="finding which document answers a question: use search_knowledge.",
    cannot="read web pages or audio, or change a document.",
    aliases=("read the attachment", "summarise this file", "阅读文档", "读附件", "总结文件"),
    group="knowledge",
    version=1,
    label="documents.read",
    effect="read",
)
def read_document(arguments: Reading, context: Context) -> Result[Read]:
    """Gives a document's outline, and then the part or pages that you ask for. A short one comes whole."""
    if bool(arguments.document) == bool(arguments.file):
        raise ToolError.argument("Give either document or file.")
    if arguments.part and arguments.pages:
        raise ToolError.argument("Give part or pages, not both.")
    opened = (
        sources.attached(arguments.file, context)
        if arguments.file
        else sources.in_knowledge(arguments.document, context)
    )
    parts, cutter = _in_parts(opened, opened.passages), Cutter(context)
    last_page = max((passage.page for passage in opened.passages if passage.page), default=None)
    read, notes = Read(name=opened.name, parts=len(parts), last_page=last_page), [opened.warning]

    if arguments.pages:
        chosen, *rest = _in_parts(opened, _on_pages(opened, arguments.pages, last_page))
        if rest:
            number = next(number for number, part in enumerate(parts, 1) if rest[0][0] in part)
            notes.append(
                Message("This stops on page {page}. The rest begins in part {part}.", page=chosen[-1].page, part=number)
            )
    elif arguments.part or len(parts) == 1:
        if (number := arguments.part or 1) > len(parts):
            raise ToolError.argument("The last part is {part}.", part=len(parts))
        chosen, rest = parts[number - 1], parts[number:]
        if rest:
            notes.append(Message("There is more. Ask for part {part}.", part=number + 1))
    else:
        chosen, rest, read.outline = [], [], _outline(parts, cutter)
        notes.append(Message("This is only the outline. Ask for a part or pages to read the text."))
    return Result(
        read,
        _evidence(opened, chosen, cutter),
        next_actions=tuple(filter(None, notes)),
        truncated=bool(rest),
        documents=opened.documents,
    )


def _in_parts(opened: Opened, passages: list[Passage]) -> list[list[Passage]]:
    parts: list[list[Passage]] = []
    bytes_left = 0
    for passage in passages:
        location = location_of(opened.name, passage.page)
        size = passage.size + len(f"{passage.heading[-LONGEST_TITLE:] or location}{location}".encode()) + 40
        if size > bytes_left:
            parts.append([])
            bytes_left = PART_BYTES
        parts[-1].append(passage)
        bytes_left -= size
    return parts


def _on_pages(opened: Opened, pages: str, last_page: int | None) -> list[Passage]:
    if not last_page:
        raise ToolError.argument("This document has no page numbers.", "Ask for a part instead.")
    numbers = [int(number) for number in re.findall(r"\d+", pages)]
    if found := [one for one in opened.passages if one.page and min(numbers) <= one.page <= max(numbers)]:
        return found
    raise ToolError.argument("There is no text on those pages. The last page with text is {page}.", page=last_page)


def _outline(parts: list[list[Passage]], cutter: Cutter) -> list[Heading]:
    """Where each section and each part starts. If that is too much to read, only the parts."""
    lines: list[Heading] = []
    for number, part in enumerate(parts, 1):
        for before, passage in zip([None, *part], part, strict=False):
            if not before or before.heading != passage.heading:
                lines.append(Heading(heading=title_of(passage.heading, cutter), page=passage.page, part=number))
    if sum(len(line.model_dump_json().encode()) + 1 for line in lines) <= OUTLINE_BYTES:
        return lines
    return list({line.part: line for line in reversed(lines)}.values())[::-1]


def _evidence(opened: Opened, passages: list[Passage], cutter: Cutter) -> tuple[Evidence, ...]:
    texts, cite = opened.texts([one.key for one in passages]), partial(cited, name=opened.name, cutter=cutter)
    return tuple(
        cite(f"{opened.id_prefix}:{one.key}", texts[one.key], heading=one.heading, page=one.page) for one in passages
    )
