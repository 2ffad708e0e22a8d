from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from common.translation.messages import Message
from tools.plugin import Aliases, Arguments, FileReference, ResultReference
from tools.plugin.helpers.mail_addresses import MailAddress
from tools.plugin.inputs import Day

PAGE_SIZE = 20
MAX_RECIPIENTS = 100


def _is_one_line(text: str) -> str:
    if any(one < " " for one in text) or len(text.splitlines()) > 1:
        raise ValueError(Message("it must be one line"))
    return text


Line = Annotated[str, AfterValidator(_is_one_line)]
MailId = Annotated[str, Field(pattern=r"^mail-[0-9a-f]{10}-[1-9]\d{0,9}$", examples=["mail-0000000000-1"])]
Folder = Annotated[
    Literal["inbox", "sent", "archive", "drafts", "junk", "trash"],
    Aliases(
        inbox=["收件箱"],
        sent=["sent items", "已发送", "发件箱"],
        archive=["归档", "存档"],
        drafts=["草稿箱"],
        junk=["spam", "垃圾邮件"],
        trash=["deleted", "已删除"],
    ),
]


class Paged(Arguments):
    page: int = Field(1, ge=1, le=10_000, description=f"Each page holds {PAGE_SIZE} mails.")


class MailQuery(Paged):
    query: Line = Field("", max_length=200, description="Words that must all appear, in any language.")
    sender: Line = Field("", max_length=254, description="Part of the sender's name or address.")
    recipient: Line = Field("", max_length=254, description="Part of a name or address in To.")
    first_day: Day | None = Field(None, description="Arrived on or after this day.")
    last_day: Day | None = Field(None, description="Arrived on or before this day.")
    folder: Folder = Field("inbox", description="Where to look.")
    own_folder: Line = Field("", max_length=200, description="The name of a folder that the person made, instead.")


class MailChoice(Arguments):
    mail_id: MailId = Field(description="From list_unread_mail or search_mail.")
    page: int = Field(1, ge=1, le=10_000, description="For a long mail.")


class Content(Arguments):
    body: str = Field(max_length=20_000, description="Plain text, with greeting and signature.")
    cc: list[MailAddress] = Field([], max_length=MAX_RECIPIENTS, description="Addresses to copy.")
    bcc: list[MailAddress] = Field([], max_length=MAX_RECIPIENTS, description="Addresses to copy unseen.")
    attachments: list[FileReference] = Field([], max_length=10, description="References of files to attach.")


class NewMail(Content):
    to: list[MailAddress] = Field(min_length=1, max_length=MAX_RECIPIENTS, description="Mail addresses.")
    subject: Line = Field(max_length=300, description="One line.")


class Reply(Content):
    mail_id: MailId = Field(description="The mail to answer, from search_mail. Use read_mail first.")
    reply_all: bool = Field(False, description="Also to everyone else who got it.")


class DraftChoice(Arguments):
    draft: ResultReference = Field(description="The reference of a result of draft_mail or draft_reply.")
