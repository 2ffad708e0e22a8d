from typing import Annotated

from pydantic import BaseModel

from tools.plugin import Mark
from tools.plugin.outputs import Wording

Personal = Annotated[str, Mark.PERSONAL]


class ListedMail(BaseModel):
    id: str
    subject: str
    sender_name: Personal
    arrived: str
    sender: Personal
    to: Personal
    status: str


class Mails(BaseModel):
    mails: list[ListedMail]
    total: int | None = None


class Mail(ListedMail):
    cc: Personal
    reply_to: Personal
    text: str
    page: int
    pages: int


class Letter(BaseModel):
    sender: Personal
    to: list[Personal]
    cc: list[Personal]
    bcc: list[Personal]
    subject: str
    body: str
    attachments: list[str]

    @property
    def recipients(self) -> list[str]:
        return [*self.to, *self.cc, *self.bcc]


class Draft(Letter):
    files: list[str]
    answers: str = ""
    thread: list[str] = []  # The Message-IDs that it follows, oldest first.


class SentMail(BaseModel):
    subject: str
    outcome: Wording
    accepted: list[Personal]
    refused: list[Personal]
