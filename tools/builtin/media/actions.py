"""Each tool is declared only if its extra is installed."""

from importlib.util import find_spec

from knowledge.parsers import ocr

if ocr.is_installed():
    from tools.builtin.media.pictures import read_picture as read_picture
if find_spec("faster_whisper"):
    from tools.builtin.media.transcripts import transcribe_audio as transcribe_audio
