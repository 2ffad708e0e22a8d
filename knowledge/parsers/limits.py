"""The sizes beyond which a file is refused. docs/file-formats.md states them."""

MB = 1024 * 1024

MAX_BYTES = 100 * MB
TOO_LARGE = f"The file is larger than {MAX_BYTES // MB} MB."
MAX_UNPACKED_BYTES = 500 * MB
MAX_XML_BYTES = 40 * MB
MAX_CELLS = 10_000_000
MAX_PIXELS = 80_000_000
MAX_MAIL_DEPTH = 5
