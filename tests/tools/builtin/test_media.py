import importlib.util
import io
import re
import runpy
import shutil
import subprocess
import wave

import numpy as np
import pytest

from knowledge.parsers import Unreadable
from tests.tools.earlier import refusal
from tools.builtin.media import actions, transcripts
from tools.plugin import Tool
from tools.testing import Bench

needs_speech = pytest.mark.skipif(not importlib.util.find_spec("faster_whisper"), reason="needs the speech extra")
needs_voice = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
RATE = 22_050


def recording(*seconds_and_sentences):
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for one in seconds_and_sentences:
            command = ["espeak-ng", "-v", "en-us", "-s", "140", "--stdout", one]
            file.writeframes(bytes(2 * RATE * one) if isinstance(one, int) else subprocess.check_output(command)[44:])
    return content.getvalue()


def test_without_its_extra_a_tool_is_not_declared(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    declared = [name for name, one in runpy.run_path(actions.__file__).items() if isinstance(one, Tool)]
    assert declared == ["read_picture"]


def test_the_text_of_a_picture_is_read():
    from tests.knowledge.parsers.test_ocr import LINES, picture

    bench = Bench()
    picture().save(content := io.BytesIO(), "PNG")
    assert bench.run(actions.read_picture, file=bench.attach("a.PNG", content.getvalue()))["data"] == {
        "text": " ".join(LINES)
    }
    assert "corrupt" in refusal(bench.run(actions.read_picture, file=bench.attach("a.png", b"text")))
    assert "reads only" in refusal(bench.run(actions.read_picture, file=bench.attach("a.txt", b"text")))


@needs_speech
@needs_voice
def test_a_long_recording_is_transcribed_in_pieces_with_their_times(monkeypatch):
    monkeypatch.setenv("WORKMATE_SPEECH_MODEL", "openai/whisper-tiny")
    monkeypatch.setattr(transcripts, "PIECE_SECONDS", 20)
    bench = Bench()
    file = bench.attach("a.wav", recording("Good morning, and welcome to the meeting.", 22, "Thank you very much."))
    first = bench.run(actions.transcribe_audio, file=file)
    start = re.search(r"start_seconds ([\d.]+\d)", first["next_actions"][-1])[1]
    second = bench.run(actions.transcribe_audio, file=file, start_seconds=start, language="英语")

    assert first["truncated"] and first["data"]["language"] == "en"
    assert "morning" in str(first["data"]["lines"]) and "much" not in str(first["data"]["lines"])
    (line,) = second["data"]["lines"]
    assert "very much" in line["text"] and "0:00:24" <= line["at"] <= "0:00:26"
    assert "There is more" not in str(second["next_actions"])


@needs_speech
@pytest.mark.parametrize(
    ("form", "codec"), [("wav", "pcm_s16le"), ("mp3", "mp3"), ("mp4", "aac"), ("webm", "libopus"), ("adts", "aac")]
)
def test_a_stretch_starts_at_the_time_asked(form, codec):
    import av

    from tools.builtin.media import audio

    times = np.arange(12 * 48_000) / 48_000
    beep_at_seven = (np.sin(times * 3000) * (times.astype(int) == 7)).astype(np.float32)
    with av.open(content := io.BytesIO(), "w", form) as container:
        stream = container.add_stream(codec, 48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(beep_at_seven[None], "flt", "mono")
        frame.sample_rate, frame.pts = 48_000, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])

    stretch = audio.decode(content.getvalue(), 6.5, 3)
    assert np.argmax(stretch.samples > 0.5) / audio.RATE == pytest.approx(0.5, abs=0.1)
    assert len(stretch.samples) == 3 * audio.RATE and not stretch.is_last
    assert audio.decode(content.getvalue(), 10, 3).is_last
    assert not len(audio.decode(content.getvalue(), 100, 3).samples)


@needs_speech
def test_a_playlist_cannot_name_another_file(tmp_path, monkeypatch):
    from tools.builtin.media import audio

    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.wav").write_bytes(recording(1))
    for content in (b"ffconcat version 1.0\nfile other.wav\n", b"not sound", b""):
        with pytest.raises(Unreadable):
            audio.decode(content, 0, 1)
