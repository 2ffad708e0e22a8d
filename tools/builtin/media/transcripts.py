import hashlib
import os
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BaseModel, Field

from common.translation.messages import Message
from tools.builtin.documents.parsing import parse_isolated
from tools.builtin.media import speech
from tools.plugin import Aliases, Arguments, Context, FileReference, Result, ToolError, tool
from tools.plugin.helpers.isolation import Slots, isolated

# The smallest Whisper whose Chinese is of use at work.
DEFAULT_MODEL = "openai/whisper-small"
PIECE_SECONDS = 300
WORK_SECONDS, DOWNLOAD_SECONDS = 600, 1800
CONVERSION_BYTES = 16 * 2**30
_LISTENERS = Slots(2)
Language = Annotated[Literal["en", "zh"], Aliases(en=["English", "英语", "英文"], zh=["Chinese", "中文", "普通话"])]


class Recording(Arguments):
    file: FileReference = Field(description="The reference of an attached recording.")
    start_seconds: float = Field(0, ge=0, le=360_000, description="Where to start, in seconds.")
    language: Language | None = Field(None, description="Leave it out to detect any language.")


class Line(BaseModel):
    at: str
    text: str


class Transcript(BaseModel):
    lines: list[Line]
    language: str | None
    length: str


@tool(
    title="Transcribe a recording",
    use_when="someone attaches a voice message, or a recording of a meeting.",
    cannot="tell speakers apart, or translate.",
    aliases=("transcript", "speech to text", "录音转文字", "语音转写", "会议录音"),
    group="media",
    version=1,
    label="media.read",
    effect="read",
    outside=True,
)
def transcribe_audio(arguments: Recording, context: Context) -> Result[Transcript]:
    """Writes down five minutes of speech with its times, and says how to ask for the next piece."""
    content = context.open_file(arguments.file).content
    job = (content, _model_folder(), arguments.start_seconds, PIECE_SECONDS, arguments.language)
    heard = parse_isolated(speech.transcribe, *job, slots=_LISTENERS, seconds=WORK_SECONDS)
    transcript = Transcript(
        lines=[Line(at=_clock(seconds), text=text) for seconds, text in heard.lines],
        language=heard.language if heard.lines else None,
        length=_clock(heard.total_seconds) if heard.total_seconds else "unknown",
    )
    notes = [
        Message("Names and figures can be misheard.") if heard.lines else Message("No speech was heard in this piece.")
    ]
    if heard.resume_at:
        notes.append(
            Message("There is more. Ask again with start_seconds {seconds}.", seconds=f"{heard.resume_at:.1f}")
        )
    is_piece = bool(heard.resume_at or arguments.start_seconds)
    return Result(transcript, next_actions=tuple(notes), truncated=is_piece)


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=int(seconds)))


def _model_folder() -> Path:
    name = os.environ.get("WORKMATE_SPEECH_MODEL") or DEFAULT_MODEL
    cache = platformdirs.user_cache_path("workmate", ensure_exists=True)
    folder = cache / f"speech-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
    if not folder.exists():
        try:
            isolated(speech.convert, name, folder, slots=_LISTENERS, seconds=DOWNLOAD_SECONDS, memory=CONVERSION_BYTES)
        except speech.ModelUnavailable:
            way = Message("Ask an administrator to check WORKMATE_SPEECH_MODEL and the worker's log.")
            raise ToolError("upstream", "The speech model could not be loaded.", way_forward=way) from None
    return folder
