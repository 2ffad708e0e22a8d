"""Rich Text Format. anydoc reads it, after it has been rewritten to say what a word processor shows."""

from knowledge.parsers.blocks import Parsed
from knowledge.parsers.rtf import groups
from knowledge.parsers.rtf.rewriting import Rewriter


def read(data: bytes) -> Parsed:
    rewriter = Rewriter(groups.parse(data))
    return rewriter.prepared.read(rewriter.rewritten(), "rtf")
