"""Word 97-2003 and WPS documents. anydoc reads them, after their text has been rewritten to say what Word shows."""

from knowledge.parsers.blocks import Parsed
from knowledge.parsers.doc.file import WordFile
from knowledge.parsers.doc.rewriting import Rewriter


def read(data: bytes) -> Parsed:
    rewriter = Rewriter(WordFile(data))
    return rewriter.prepared.read(rewriter.rewritten(), "doc")
