"""A received mail's headers, text and attachments. Anyone can have written them, in any state."""

import re
from collections.abc import Iterable
from email.message import MIMEPart

from imap_tools import EmailAddress, MailMessage

from common.translation.messages import Message
from knowledge.parsers import Parsed, Unreadable
from knowledge.parsers.formatting.strings import one_line, searchable
from knowledge.parsers.mail.eml import body_of, is_body, message_of, name_of, parts_of, payload_of
from tools.plugin import File

HEADERS = "HEADER.FIELDS (FROM TO CC REPLY-TO SUBJECT MESSAGE-ID IN-REPLY-TO REFERENCES)"
MAX_HEADER_BYTES = 100_000
MAX_SUBJECT = 300
THREAD_KEPT = 10
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,500}>")
# Mailers call GBK by the name of its subset, and would lose its rarer characters.
_MISNAMED = re.compile(rb"(?i)=\?(?:gb2312|gbk)\?")


class Headers:
    def __init__(self, content: bytes) -> None:
        self.mail = mail = MailMessage.from_bytes(_MISNAMED.sub(b"=?gb18030?", content[:MAX_HEADER_BYTES]))
        self.subject = one_line(searchable(mail.subject))
        self.sender = mail.from_values or EmailAddress("", "")
        self.to, self.cc, self.reply_to = map(_addresses, (mail.to_values, mail.cc_values, mail.reply_to_values))

    @property
    def names(self) -> set[str]:
        return {one.name for one in (self.sender, *self.mail.to_values, *self.mail.cc_values)}

    @property
    def thread(self) -> list[str]:
        """What a reply refers to (RFC 5322, section 3.6.4). Empty if this mail has no id."""
        own, earlier = self._ids("message-id")[:1], self._ids("references") or self._ids("in-reply-to")
        return [*earlier[:1], *earlier[1:][-THREAD_KEPT:], *own] if own else []

    def _ids(self, header: str) -> list[str]:
        return _MESSAGE_ID.findall(" ".join(map(str, self.mail.headers.get(header, ()))))


def _addresses(people: Iterable[EmailAddress]) -> list[str]:
    return [one.email for one in people if one.email]


def text_and_files(content: bytes) -> tuple[str, list[File]]:
    try:
        parts = list(parts_of(message_of(content)))
        blocks = [block for part in parts if is_body(part) for block in body_of(part).blocks]
        return Parsed("", blocks).markdown(), [_file(part) for part in parts if _is_attached(part)]
    # The standard library's header parser raises IndexError and the like on some malformed headers.
    except (Unreadable, RecursionError, ValueError, LookupError, AttributeError):
        return Message("This mail is malformed, so it is attached as it came."), [File("mail.eml", content)]


def _is_attached(part: MIMEPart) -> bool:
    is_protocol = part.get_content_subtype().endswith("-signature")
    return not (is_body(part) or is_protocol)


def _file(part: MIMEPart) -> File:
    is_mail = part.get_content_type() == "message/rfc822"
    return File(name_of(part), part.get_content().as_bytes() if is_mail else payload_of(part))
