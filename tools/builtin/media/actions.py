"""Transcribing is declared only if the speech extra is installed."""

from importlib.util import find_spec

from tools.builtin.media.pictures import read_picture as read_picture

if find_spec("faster_whisper"):
    from tools.builtin.media.transcripts import transcribe_audio as transcribe_audio
