"""What the child process does with a Whisper model. It must not need Django."""

import logging
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from knowledge.parsers import Unreadable

# Left alone, Whisper writes Mandarin in either script and with little punctuation.
_SIMPLIFIED_CHINESE = "以下是普通话的录音，使用简体中文。"


class ModelUnavailable(Exception):
    pass


@dataclass(frozen=True)
class Heard:
    lines: list[tuple[float, str]]
    language: str
    total_seconds: float | None
    resume_at: float | None


def convert(name: str, folder: Path) -> None:
    """Turns a model in the Transformers format into 8-bit CTranslate2, which then runs without PyTorch."""
    os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    from ctranslate2.converters import TransformersConverter
    from filelock import FileLock

    with FileLock(folder.with_suffix(".lock")):
        if folder.exists():
            return
        draft = folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        try:
            converter = TransformersConverter(name, copy_files=["tokenizer.json", "preprocessor_config.json"])
            converter.convert(str(draft), quantization="int8")
        except (OSError, ValueError):
            logging.exception("Could not load the speech model %s", name)
            raise ModelUnavailable from None
        draft.rename(folder)


def transcribe(content: bytes, folder: Path, start: float, seconds: int, language: str | None) -> Heard:
    from tools.builtin.media import audio

    stretch = audio.decode(content, start, seconds)
    if not len(stretch.samples):
        raise Unreadable("The recording ends before that time." if start else "The recording is empty.")

    from faster_whisper import WhisperModel

    model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=min(os.cpu_count() or 1, 4))
    # Nothing is transcribed until the segments are read. Skipping silence keeps Whisper from inventing words for it.
    language = language or model.transcribe(stretch.samples, vad_filter=True)[1].language
    prompt = _SIMPLIFIED_CHINESE if language == "zh" else None
    # By default a doubtful stretch is decoded up to thirty times over, which on a CPU takes longer than the recording.
    once_or_twice = {"beam_size": 1, "best_of": 1, "temperature": (0, 0.4)}
    segments = list(
        model.transcribe(stretch.samples, language, vad_filter=True, initial_prompt=prompt, **once_or_twice)[0]
    )

    resume_at = None if stretch.is_last else start + seconds
    if resume_at and segments and segments[-1].start > seconds / 2:
        resume_at = start + min(segments.pop().start, seconds)  # The cut may have fallen inside this sentence.
    lines = [(start + segment.start, segment.text.strip()) for segment in segments if segment.text.strip()]
    return Heard(lines, language, stretch.total_seconds, resume_at)
