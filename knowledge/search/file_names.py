"""Finding a document by its file's name and its folders."""

import re
from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import unquote

from knowledge.indexing.terms import codes_in, tokenize


def as_words(filename: str) -> str:
    path = PurePosixPath(unquote(filename))
    return " / ".join([*path.parent.parts, path.stem]).replace("_", " ")


@lru_cache(maxsize=1024)
def tokenize_name(filename: str) -> tuple[str, ...]:
    """`QP-7731-rev2.pdf` also holds the code `QP-7731`."""
    words = as_words(filename)
    parts = " ".join(re.findall(r"[^\W\d_]+|\d+", words))
    return tuple(dict.fromkeys([*tokenize(words), *sorted(codes_in(parts))]))
