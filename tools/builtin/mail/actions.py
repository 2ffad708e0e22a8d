"""The mail tools. Their work is imported on first use, as it brings in the document parsers."""

from functools import partial

from tools.builtin.mail.inputs import DraftChoice, MailChoice, MailQuery, NewMail, Paged, Reply
from tools.builtin.mail.outputs import Draft, Mail, Mails, SentMail
from tools.builtin.mail.system import MAIL
from tools.plugin import Context, Preview, Result, tool

mail_tool = partial(tool, group="mail", version=1, system=MAIL)


@mail_tool(
    title="List unread mail",
    worded=("status",),
    suggestion="Sum up my unread mail",
    use_when="someone asks what is new in their inbox.",
    not_for="finding a particular mail (search_mail).",
    cannot="show a mail's text, or mark it as read.",
    aliases=("check my email", "new mail", "inbox", "未读邮件", "查看新邮件", "收件箱"),
    label="mail.read",
    effect="read",
    outside=True,
    if_empty="The inbox has no unread mail. search_mail finds mail that was read.",
)
def list_unread_mail(arguments: Paged, context: Context) -> Result[Mails]:
    """Lists the unread mail in the person's inbox, newest first."""
    from tools.builtin.mail.reading import unread

    return unread(arguments.page, context)


@mail_tool(
    title="Search mail",
    worded=("status",),
    use_when="someone looks for a mail by its words, sender, recipient or date.",
    cannot="show a mail's text, or search several folders at once.",
    aliases=("find an email", "mail from", "搜索邮件", "查找邮件"),
    label="mail.read",
    effect="read",
    outside=True,
    if_empty="No mail in that folder matches. Try fewer words, or another folder.",
)
def search_mail(arguments: MailQuery, context: Context) -> Result[Mails]:
    """Searches one folder of the person's mail, newest first."""
    from tools.builtin.mail.reading import search

    return search(arguments, context)


@mail_tool(
    title="Read a mail",
    worded=("status",),
    use_when="a mail's text or attachments are needed.",
    cannot="mark it as read, or decrypt it.",
    aliases=("open an email", "what does the mail say", "阅读邮件", "邮件内容", "邮件附件"),
    label="mail.read",
    effect="read",
    outside=True,
)
def read_mail(arguments: MailChoice, context: Context) -> Result[Mail]:
    """Gives one mail's text, and its attachments as files."""
    from tools.builtin.mail.reading import read

    return read(arguments, context)


@mail_tool(
    title="Draft a mail",
    suggestion="Help me write a mail",
    use_when="someone asks to write or send a new mail.",
    not_for="answering a mail (draft_reply).",
    cannot="send it; send_mail does.",
    aliases=("write an email", "compose", "写邮件", "起草邮件"),
    label="mail.send",
    effect="draft",
)
def draft_mail(arguments: NewMail, context: Context) -> Result[Draft]:
    """Prepares a new mail from the person."""
    from tools.builtin.mail.drafting import new_mail

    return new_mail(arguments, context)


@mail_tool(
    title="Draft a reply",
    use_when="someone asks to answer a mail.",
    cannot="send it; send_mail does.",
    aliases=("reply to an email", "answer a mail", "reply all", "回复邮件", "回信"),
    label="mail.read",  # It shows the original's subject and addresses.
    effect="draft",
    outside=True,
)
def draft_reply(arguments: Reply, context: Context) -> Result[Draft]:
    """Prepares a reply in the same thread, and fills in its recipients and subject."""
    from tools.builtin.mail.drafting import reply

    return reply(arguments, context)


def preview_sending(arguments: DraftChoice, context: Context) -> Preview:
    from tools.builtin.mail.sending import Sending

    return Sending(arguments.draft, context).preview()


def reconcile_sending(arguments: DraftChoice, context: Context) -> Result[SentMail] | None:
    from tools.builtin.mail.sending import Sending

    return Sending(arguments.draft, context).find()


@mail_tool(
    title="Send a mail",
    worded=("outcome",),
    use_when="a draft from draft_mail or draft_reply is to go out.",
    cannot="change the draft, send it twice, or call a mail back.",
    aliases=("send the email", "send the reply", "发送邮件", "发邮件"),
    label="mail.send",
    effect="write",
    preview=preview_sending,
    reconcile=reconcile_sending,
)
def send_mail(arguments: DraftChoice, context: Context) -> Result[SentMail]:
    """Sends a draft from the person's own address, and keeps a copy in Sent."""
    from tools.builtin.mail.sending import Sending

    return Sending(arguments.draft, context).execute()
