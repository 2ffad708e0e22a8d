"""WebVTT and SubRip, as meeting transcripts are saved: a paragraph for each turn, with its time and speaker."""

import re
from html import unescape

from knowledge.parsers.blocks import Block, Parsed
from knowledge.parsers.formatting.strings import decode, unwrap

_TIMING = re.compile(r"\s*((?:\d+:)?\d\d:\d\d)[.,]\d+\s*-->")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_TAG = re.compile(r"</?(?:[bciuv]|lang|ruby|rt|font|\d[\d:.]*)(?:[.\s][^<>]*)?>")
_LONGEST_TURN = 500


def read(data: bytes) -> Parsed:
    turns: list[tuple[str, str, list[str]]] = []
    for cue in re.split(r"\n[ \t]*\n", decode(data)):
        lines = cue.strip().split("\n")
        # A cue may have a name above its timing. What has no timing is the file's header, a style or a note.
        for index, line in enumerate(lines[:2]):
            if timing := _TIMING.match(line):
                _add(turns, timing[1], lines[index + 1 :])
                break
    return Parsed("", [Block("text", f"[{time}] {speaker}{unwrap(said)}") for time, speaker, said in turns])


def _add(turns: list[tuple[str, str, list[str]]], time: str, lines: list[str]) -> None:
    speaker = ""
    for line in lines:
        if voice := _VOICE.search(line):
            speaker = f"{unescape(voice[1]).strip()}: "
        if not turns or turns[-1][1] != speaker or sum(map(len, turns[-1][2])) > _LONGEST_TURN:
            turns.append((time, speaker, []))
        turns[-1][2].append(unescape(_TAG.sub("", line)) or " ")
