"""Writes mail in the internet's format, in seven bits, so that any server carries it."""

import json
from collections.abc import Iterable
from datetime import datetime
from email import message_from_bytes, policy
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime, formataddr
from mimetypes import guess_type

from tools.builtin.mail.outputs import Draft
from tools.plugin import Context, File

# Headers are set ready-made. Left to itself, the library would decode text that looks encoded, and encode long ids.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
REFUSED = "X-WorkMate-Refused"


def _message(sender: str, subject: str, body: str, message_id: str, context: Context) -> EmailMessage:
    message = EmailMessage(_POLICY)
    name = " ".join(context.user.name.split()) if sender.lower() == context.user.email.lower() else ""
    charset = "us-ascii" if subject.isascii() and "=?" not in subject else "utf-8"
    message.set_raw("From", formataddr((name, sender)))
    message.set_raw("Subject", Header(subject, charset, header_name="Subject").encode())
    message.set_raw("Date", format_datetime(datetime.now(context.zone)))
    message.set_raw("Message-ID", message_id)
    message.set_content(body)
    return message


def composed(draft: Draft, files: Iterable[File], message_id: str, context: Context) -> EmailMessage:
    message = _message(draft.sender, draft.subject, draft.body, message_id, context)
    add_addresses(message, "To", draft.to)
    add_addresses(message, "Cc", draft.cc)
    if draft.thread:
        message.set_raw("In-Reply-To", draft.thread[-1])
        message.set_raw("References", "\n ".join(draft.thread))
    for file in files:
        kind, packing = guess_type(file.name)
        is_plain = kind and not packing and not kind.startswith(("message/", "multipart/"))
        main, _, sub = (str(kind) if is_plain else "application/octet-stream").partition("/")
        name = " ".join(file.name.replace("=?", "=_").split())
        message.add_attachment(file.content, maintype=main, subtype=sub, filename=name)
    return message


def add_addresses(message: EmailMessage, header: str, addresses: list[str]) -> None:
    if addresses:
        message.set_raw(header, ",\n ".join(addresses))


def note_refused(copy: EmailMessage, refused: dict[str, str]) -> None:
    """In the sender's own copy, for whoever looks for the mail after a crash."""
    copy.set_raw(REFUSED, json.dumps(refused, separators=(",\n ", ": ")))


def refused_in(headers: bytes) -> dict[str, str] | None:
    """None for a copy that the server filed itself."""
    noted = message_from_bytes(headers)[REFUSED]
    return dict(json.loads(noted)) if noted else None


def note_of_attempt(draft: Draft, note_id: str, attempt: str, context: Context) -> bytes:
    """It has no recipients, so that nobody sends it on by mistake."""
    body = (
        f"WorkMate began to send this mail to {', '.join(draft.recipients)}, and could not record how that ended.\n"
        f"It may have arrived. Ask a recipient before you send it again.\n\n{draft.body}"
    )
    note = _message(draft.sender, f"Possibly sent: {draft.subject}", body, note_id, context)
    note.set_raw("X-WorkMate-Attempt", attempt)
    return note.as_bytes()
