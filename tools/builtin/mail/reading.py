from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from common.translation.messages import Message
from tools.builtin.mail.inputs import PAGE_SIZE, MailChoice, MailQuery
from tools.builtin.mail.mailbox import Mailbox, opened
from tools.builtin.mail.outputs import ListedMail, Mail, Mails
from tools.builtin.mail.received import HEADERS, MAX_SUBJECT, Headers, text_and_files
from tools.builtin.mail.wire import Fetched
from tools.plugin import Context, Result, ToolError
from tools.plugin.cutting import Cutter
from tools.plugin.pages import page_of

MAX_MEGABYTES = 50
MAX_FILES = 50
PAGE_BYTES = 8000
DAY = timedelta(days=1)
# By whether a mail was seen, and whether it was answered.
_STATUS = {
    (False, False): Message("unread"),
    (False, True): Message("unread, answered"),
    (True, False): Message("read"),
    (True, True): Message("read, answered"),
}


def unread(page: int, context: Context) -> Result[Mails]:
    with opened(context) as mailbox:
        mailbox.select("INBOX")
        return _listed(mailbox, mailbox.search("UNSEEN"), page, context)


def search(query: MailQuery, context: Context) -> Result[Mails]:
    terms = [("FROM", query.sender), ("TO", query.recipient), *(("TEXT", word) for word in query.query.split())]
    first, last = query.first_day or date.min, query.last_day or date.max
    if last < first:
        raise ToolError.argument("last_day is before first_day.")
    # The server counts days in a zone of its own. So ask for more, and check the mails near each end.
    since = [f"SINCE {first - DAY:%d-%b-%Y}"] if query.first_day else []
    before = [f"BEFORE {last + 2 * DAY:%d-%b-%Y}"] if query.last_day else []
    with opened(context) as mailbox:
        mailbox.select(_folder(query, mailbox))
        uids = set(mailbox.search(*since, *before, terms=[term for term in terms if term[1]]))
        for day in filter(None, {query.first_day, query.last_day}):
            near = uids.intersection(mailbox.search(f"SINCE {day - DAY:%d-%b-%Y} BEFORE {day + 2 * DAY:%d-%b-%Y}"))
            checked = mailbox.fetch(sorted(near))
            uids -= {one.uid for one in checked if not first <= one.arrived.astimezone(context.zone).date() <= last}
        return _listed(mailbox, sorted(uids), query.page, context)


def _folder(query: MailQuery, mailbox: Mailbox) -> str:
    if query.own_folder:
        found = next((one.name for one in mailbox.folders if one.name.lower() == query.own_folder.lower()), None)
    else:
        found = mailbox.folder_for(query.folder)
    if not found:
        names = ", ".join(one.name for one in mailbox.folders[:50])
        raise ToolError.argument("There is no such folder. For own_folder, the choices are {names}.", names=names)
    return found


def _listed(mailbox: Mailbox, uids: list[int], page: int, context: Context) -> Result[Mails]:
    shown = uids[::-1][(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    found = [(one, Headers(one.content)) for one in sorted(mailbox.fetch(shown, HEADERS), key=lambda one: -one.uid)]
    rows = [ListedMail(**_summary(mailbox, one, headers, context, most_addresses=3)) for one, headers in found]
    return page_of(Mails(mails=rows, total=len(uids) or None), page, has_more=len(uids) > page * PAGE_SIZE)


def _summary(
    mailbox: Mailbox, mail: Fetched, headers: Headers, context: Context, most_addresses: int
) -> dict[str, Any]:
    return {
        "id": mailbox.id_of(mail.uid),
        "arrived": mail.arrived.astimezone(context.zone).isoformat(timespec="minutes"),
        "sender_name": headers.sender.name[:100],
        "sender": headers.sender.email,
        "to": _some(headers.to, most_addresses),
        "subject": Cutter(context, headers.names).start_of(headers.subject, MAX_SUBJECT),
        "status": _STATUS[b"\\Seen" in mail.flags, b"\\Answered" in mail.flags],
    }


def _some(addresses: list[str], most: int = 20) -> str:
    return ", ".join(addresses[:most]) + (f" and {len(addresses) - most} more" if len(addresses) > most else "")


def fetch_one(mailbox: Mailbox, uid: int, section: str) -> Fetched:
    for one in mailbox.fetch([uid], section):
        return one
    raise ToolError.not_found()


def read(choice: MailChoice, context: Context) -> Result[Mail]:
    with opened(context) as mailbox:
        mail = fetch_one(mailbox, mailbox.select_by_id(choice.mail_id), HEADERS)
        if mail.size > MAX_MEGABYTES * 2**20:
            raise ToolError.argument(
                "This mail is larger than {size} MB.", "Open it in your mail program.", size=MAX_MEGABYTES
            )
        content = fetch_one(mailbox, mail.uid, "").content
    headers, (text, files) = Headers(mail.content), text_and_files(content)
    pages = list(_pages(text)) or [(0, 0)]
    if choice.page > len(pages):
        raise ToolError.argument("The last page of this mail is {page}.", page=len(pages))
    more = [Message("It goes on. Ask for page {page}.", page=choice.page + 1)] if choice.page < len(pages) else []
    left_out = (
        [Message("Only {given} of its {count} attachments are given.", given=MAX_FILES, count=len(files))]
        if len(files) > MAX_FILES
        else []
    )
    whole = Mail(
        **_summary(mailbox, mail, headers, context, most_addresses=20),
        cc=_some(headers.cc),
        reply_to=_some(headers.reply_to),
        text=Cutter(context, headers.names).between(text, *pages[choice.page - 1]),
        page=choice.page,
        pages=len(pages),
    )
    given = tuple(files[:MAX_FILES]) if choice.page == 1 else ()
    return Result(whole, truncated=len(pages) > 1, next_actions=(*more, *left_out), files=given, personal=headers.names)


def _pages(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends: by bytes, as the gateway measures, and between words."""
    at = 0
    while at < len(text):
        page = text[at : at + PAGE_BYTES].encode()[:PAGE_BYTES].decode(errors="ignore")
        if at + len(page) < len(text) and (cut := max(map(page.rfind, "\n 。"))) > len(page) // 2:
            page = page[: cut + 1]
        yield at, at + len(page)
        at += len(page)
