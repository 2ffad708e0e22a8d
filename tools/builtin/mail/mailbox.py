"""One person's mailbox over IMAP (RFC 3501)."""

import imaplib
import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from hashlib import sha256
from typing import Any

from imap_tools import BaseMailBox, FolderInfo, MailBox, MailBoxStartTls, MailBoxUnencrypted, errors

from tools.builtin.mail import account
from tools.builtin.mail.wire import Fetched, Literals, fetched_in
from tools.plugin import Context, SignIn, ToolError

FAULTS = (imaplib.IMAP4.error, errors.ImapToolsError)
FETCHED_AT_ONCE = 500
# For servers that do not flag their folders as RFC 6154 says.
_USUAL_NAMES = {
    "sent": ("sent", "sent items", "sent messages", "已发送", "已发送邮件"),
    "drafts": ("drafts", "草稿箱", "草稿"),
    "archive": ("archive", "archives", "存档"),
    "junk": ("junk", "spam", "junk email", "垃圾邮件"),
    "trash": ("trash", "deleted items", "deleted messages", "已删除"),
}


class Mailbox:
    def __init__(self, box: BaseMailBox) -> None:
        self.box, self.prefix = box, ""

    @cached_property
    def folders(self) -> list[FolderInfo]:
        return [one for one in self.box.folder.list() if "\\noselect" not in map(str.lower, one.flags)]

    def folder_for(self, use: str) -> str | None:
        if use == "inbox":
            return "INBOX"
        flagged = (one for one in self.folders if f"\\{use}" in map(str.lower, one.flags))
        named = (one for one in self.folders if one.name.lower().removeprefix(f"inbox{one.delim}") in _USUAL_NAMES[use])
        return next((one.name for one in (*flagged, *named)), None)

    def select(self, folder: str, *, to_change: bool = False) -> None:
        self.box.folder.set(folder, readonly=not to_change)
        validity = self.box.client.response("UIDVALIDITY")[1][-1]
        self.prefix = f"mail-{_digest(folder)}{_digest(str(validity))}"

    def id_of(self, uid: int) -> str:
        return f"{self.prefix}-{uid}"

    def select_by_id(self, mail_id: str, *, to_change: bool = False) -> int:
        """Gives the mail's UID, which means another mail once the server has renumbered the folder."""
        prefix, _, uid = mail_id.rpartition("-")
        for folder in (one.name for one in self.folders if prefix.startswith(f"mail-{_digest(one.name)}")):
            self.select(folder, to_change=to_change)
            if self.prefix == prefix:
                return int(uid)
            raise ToolError("not_found", "This id is out of date.", way_forward="Search for the mail again.")
        raise ToolError.not_found()

    def search(self, *keys: str, terms: Sequence[tuple[str, str]] = ()) -> list[int]:
        """People's text goes as literals, which can hold Chinese and can never be read as a command."""
        if terms:
            literals = Literals(terms)
            self.box.client.literal = literals.following  # type: ignore[assignment]
            keys = (*keys, literals.first)
        charset = () if all(value.isascii() for _, value in terms) else ("CHARSET", "UTF-8")
        lines = self._ask("SEARCH", *charset, "UNDELETED", *keys)
        return sorted(int(uid) for line in lines if line for uid in line.split())

    def fetch(self, uids: Sequence[int], section: str | None = None) -> list[Fetched]:
        wanted = f"(UID INTERNALDATE RFC822.SIZE FLAGS{'' if section is None else f' BODY.PEEK[{section}]'})"
        batches = (uids[at : at + FETCHED_AT_ONCE] for at in range(0, len(uids), FETCHED_AT_ONCE))
        lines = (line for batch in batches for line in self._ask("FETCH", ",".join(map(str, batch)), wanted) if line)
        return list(fetched_in(lines))

    def create(self, folder: str) -> str:
        self.box.folder.create(folder)
        del self.folders
        return folder

    def append(self, folder: str, content: bytes) -> None:
        self.box.append(content, folder, flag_set="\\Seen")

    def flag(self, uid: int, flag: str) -> None:
        """The library's own method would also expunge whatever else is marked as deleted."""
        self._ask("STORE", str(uid), "+FLAGS.SILENT", f"({flag})")

    def remove(self, uid: int) -> None:
        self.flag(uid, "\\Deleted")
        if b"UIDPLUS" in self.box.client.capability()[1][-1]:
            self._ask("EXPUNGE", str(uid))

    def _ask(self, command: str, *arguments: str) -> list[Any]:
        status, lines = self.box.client.uid(command, *arguments)
        if status != "OK":
            raise imaplib.IMAP4.error(command)
        return list(lines)


def _digest(text: str) -> str:
    return sha256(("INBOX" if text.upper() == "INBOX" else text).encode()).hexdigest()[:5]


def _connect(where: account.Endpoint) -> BaseMailBox:
    if where.security == "none":
        return MailBoxUnencrypted(where.host, where.port, account.TIMEOUT_SECONDS)
    if where.security == "tls":
        return MailBox(where.host, where.port, account.TIMEOUT_SECONDS, ssl_context=ssl.create_default_context())
    try:
        return MailBoxStartTls(where.host, where.port, account.TIMEOUT_SECONDS, ssl.create_default_context())
    except FAULTS:
        raise account.no_encryption() from None


@contextmanager
def opened(context: Context) -> Iterator[Mailbox]:
    secret = account.secret_of(context)
    with account.as_tool_errors(*FAULTS):
        box = _connect(account.endpoint(context.link.address))
        try:
            # imaplib writes a literal and its line end apart, and the second write would wait for the first.
            box.client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            _sign_in(box, context, secret)
            yield Mailbox(box)
        finally:
            with suppress(OSError):
                box.client.shutdown()


def _sign_in(box: BaseMailBox, context: Context, secret: str) -> None:
    try:
        if context.link.sign_in == SignIn.PASSWORD:
            box.login(context.link.username, secret, initial_folder=None)
        else:
            box.client.authenticate("XOAUTH2", lambda error: b"" if error else account.xoauth2(context).encode())
    except imaplib.IMAP4.abort:
        raise
    except FAULTS:
        raise account.refused_credentials() from None
