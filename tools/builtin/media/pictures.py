from pathlib import PurePath

from pydantic import BaseModel, Field

from common.translation.messages import Message
from knowledge.parsers import parse
from tools.builtin.documents.parsing import parse_isolated
from tools.plugin import Arguments, Context, FileReference, Result, ToolError, tool

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")


class Picture(Arguments):
    file: FileReference = Field(description="The reference of an attached picture.")


class PictureText(BaseModel):
    text: str


@tool(
    title="Read text in a picture",
    use_when="someone attaches a photo, screenshot or scan, such as a receipt.",
    not_for="PDF files: use read_document.",
    cannot="describe what a picture shows.",
    aliases=("ocr", "read this screenshot", "识别图片", "图片转文字", "识别发票"),
    group="media",
    version=1,
    label="media.read",
    effect="read",
    outside=True,
)
def read_picture(arguments: Picture, context: Context) -> Result[PictureText]:
    """Recognises the English and Chinese text in a picture."""
    file = context.open_file(arguments.file)
    if PurePath(file.name).suffix.lower() not in SUFFIXES:
        way = Message("Use read_document for a document, or ask for the picture as PNG or JPEG.")
        raise ToolError.argument("This reads only {suffixes} files.", way, suffixes=", ".join(SUFFIXES))
    parsed = parse_isolated(parse, file.content, file.name)
    cautions = filter(None, (parsed.warning, Message("Figures can be misread. Have those that matter checked.")))
    return Result(PictureText(text=parsed.markdown()), next_actions=tuple(cautions))
