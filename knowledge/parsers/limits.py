"""The sizes beyond which a file is refused. docs/admin/file-formats.md states them."""

from common.translation.messages import Message

MB = 1024 * 1024

MAX_BYTES = 100 * MB
TOO_LARGE = Message("The file is larger than {size} MB.", size=MAX_BYTES // MB)
MAX_UNPACKED_BYTES = 500 * MB
MAX_XML_BYTES = 40 * MB
MAX_CELLS = 10_000_000
MAX_PIXELS = 80_000_000
# Of mails and ZIP archives, with all that is nested in them.
MAX_CONTAINER_DEPTH = 5
MAX_CONTAINED_FILES = 2000
MAX_CONTAINED_BYTES = 200 * MB
MAX_STRUCTURED_BYTES = 40 * MB
