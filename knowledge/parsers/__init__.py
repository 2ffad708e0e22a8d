"""Turns a file's bytes into a title and Markdown blocks. Knows nothing of Django or the rest of WorkMate."""

from knowledge.parsers.blocks import Block, Parsed, Unreadable
from knowledge.parsers.dispatch import SUFFIXES, is_hidden, parse, read_tables
from knowledge.parsers.limits import MAX_BYTES, TOO_LARGE

__all__ = ["MAX_BYTES", "SUFFIXES", "TOO_LARGE", "Block", "Parsed", "Unreadable", "is_hidden", "parse", "read_tables"]
