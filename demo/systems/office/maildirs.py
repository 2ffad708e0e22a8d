from datetime import datetime
from mailbox import Maildir, MaildirMessage
from pathlib import Path

from pymap.backend.maildir.uidlist import Record, UidList


async def deliver(inbox: Path, content: bytes, arrived: datetime) -> None:
    """Numbers the mail at once. Left to find it, pymap would number new mails in no particular order."""
    message = MaildirMessage(content.replace(b"\r\n", b"\n"))
    message.set_date(arrived.timestamp())
    async with UidList.with_write(str(inbox)) as uids:
        uids.set(Record(uids.next_uid, {}, f"{Maildir(inbox).add(message)}:"))
        uids.next_uid += 1
