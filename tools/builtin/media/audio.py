"""Decodes one stretch of a recording."""

import io
from dataclasses import dataclass

import av
import numpy as np

from common.translation.messages import Message
from knowledge.parsers import Unreadable

RATE = 16_000
# Only formats that hold their own sound. A playlist would have FFmpeg open other files and addresses.
_OPTIONS = {"format_whitelist": "wav,mp3,mov,aac,ogg,flac,matroska,amr,asf,aiff", "protocol_whitelist": "none"}
_UNREADABLE = Message(
    "The file is damaged, or is not WAV, MP3, M4A, MP4, AAC, OGG, FLAC, WebM, AMR, WMA or AIFF with sound."
)


@dataclass(frozen=True)
class Stretch:
    samples: np.ndarray
    is_last: bool
    total_seconds: float | None  # A browser's recording does not say.


def decode(content: bytes, start: float, seconds: int) -> Stretch:
    try:
        with av.open(io.BytesIO(content), "r", container_options=_OPTIONS, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise Unreadable(_UNREADABLE)
            total = container.duration / av.time_base if container.duration else None
            samples = _samples(container, start, seconds * RATE + 1)
    except av.FFmpegError:
        raise Unreadable(_UNREADABLE) from None
    return Stretch(samples[: seconds * RATE], len(samples) <= seconds * RATE, total)


def _samples(container: "av.container.InputContainer", start: float, wanted: int) -> np.ndarray:
    start += (container.start_time or 0) / av.time_base
    if start > 1:
        container.seek(int((start - 1) * av.time_base))  # A decoder needs a run-up.
    resampler = av.AudioResampler("flt", "mono", RATE)
    pieces: list[np.ndarray] = [np.zeros(0, np.float32)]
    count = 0
    for frame in container.decode(audio=0):
        early = 0 if count else max(round((start - (frame.time or 0)) * RATE), 0)
        for resampled in resampler.resample(frame):
            pieces.append(resampled.to_ndarray()[0, early:])
            count += len(pieces[-1])
        if count >= wanted:
            break
    return np.concatenate(pieces)
