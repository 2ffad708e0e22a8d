from pydantic import Field

from common.translation.messages import Message
from tools.plugin import Access, Context, Options, SignIn, System, ToolError


class MailOptions(Options):
    smtp_address: str = Field(
        "",
        pattern=r"^(smtps?://([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(:\d{1,5})?/?)?$",
        title="SMTP address",
        description="smtps://host:465, or smtp://host:587 for STARTTLS. Left empty, mail can only be read.",
    )


def probe(context: Context) -> Access:
    from tools.builtin.mail.mailbox import opened
    from tools.builtin.mail.smtp import signed_in

    with opened(context) as mailbox:
        mailbox.select("INBOX")
    try:
        with signed_in(context) as submission:
            submission.begin()
    except ToolError as error:
        return Access(can_read=True, can_write=False, warnings=(Message("Mail cannot be sent. {cause}", cause=error),))
    return Access(
        can_read=True, can_write=True, notes=(Message("Mail is sent from {sender}.", sender=submission.sender),)
    )


MAIL = System(
    name="mail",
    title="Mail (IMAP and SMTP)",
    address_example="imaps://mail.example.com:993",
    schemes=("imaps", "imap"),
    sign_ins=(SignIn.PASSWORD, SignIn.OAUTH),
    per_person=True,
    options=MailOptions,
    probe=probe,
)
