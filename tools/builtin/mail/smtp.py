"""Hands a mail to the SMTP server, telling a refusal from a lost answer."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager

from common.translation.messages import Message, join
from tools.builtin.mail import account
from tools.builtin.mail.system import MailOptions
from tools.plugin import Context, SignIn, ToolError
from tools.plugin.helpers.mail_addresses import domain_of

CLOSING = 421
TOO_LARGE = 552


class AnswerLost(Exception):
    """The server may have taken the mail. This is no ToolError, which would claim that it has not."""


class Submission:
    def __init__(self, smtp: smtplib.SMTP, sender: str) -> None:
        self.smtp, self.sender = smtp, sender

    def begin(self) -> None:
        if (code := self.smtp.mail(self.sender)[0]) >= 500:
            raise ToolError.permission(
                "The mail server does not let this account send as {sender}.", sender=self.sender
            )
        if code != 250:
            raise _refusal(code)

    def address_to(self, recipients: list[str]) -> dict[str, str]:
        """Gives those who were refused, each with the reason."""
        codes = {one: self.smtp.rcpt(one)[0] for one in recipients}
        if CLOSING in codes.values():
            raise _refusal(CLOSING)
        refused = {one: _reason(code) for one, code in codes.items() if code not in (250, 251)}
        if len(refused) == len(recipients):
            listed = join(
                "; ", (Message("{address} ({why})", address=one, why=reason) for one, reason in refused.items())
            )
            message = Message("Nothing was sent. The server refused {addresses}.", addresses=listed)
            raise ToolError.argument(message, "Check the addresses.")
        return refused

    def transmit(self, content: bytes) -> None:
        try:
            code = self.smtp.data(content)[0]
        except smtplib.SMTPDataError as error:  # Raised before any content is sent.
            raise _refusal(error.smtp_code) from None
        except OSError as error:
            raise AnswerLost from error
        if code != 250:
            raise _refusal(code) if 400 <= code < 600 else AnswerLost


def _reason(code: int) -> str:
    if code < 500:
        return Message("refused for now")
    return Message("mailbox full") if code == TOO_LARGE else Message("unknown or not allowed")


def _refusal(code: int) -> ToolError:
    if code < 500:
        return ToolError.upstream("The mail server cannot take mail just now. Nothing was sent.", retryable=True)
    message = Message("The mail server refused this mail under its own rules. Nothing was sent.")
    if code == TOO_LARGE:
        message = Message("The mail server refused this mail as too large. Nothing was sent.")
    return ToolError.argument(message, "Draft it differently.")


@contextmanager
def signed_in(context: Context) -> Iterator[Submission]:
    options = context.link.options
    assert isinstance(options, MailOptions)
    if not options.smtp_address:
        raise ToolError.permission("The mail connection has no SMTP address.", account.TELL_ADMINISTRATOR)
    where, sender = account.endpoint(options.smtp_address), account.own_address(context)
    with account.as_tool_errors(smtplib.SMTPException), closing(_connect(where, domain_of(sender))) as smtp:
        if where.security == "starttls":
            try:
                smtp.starttls(context=ssl.create_default_context())
            except smtplib.SMTPNotSupportedError:
                raise account.no_encryption() from None
        smtp.ehlo()
        try:
            if context.link.sign_in == SignIn.PASSWORD:
                smtp.login(context.link.username, account.secret_of(context))
            else:
                smtp.auth("XOAUTH2", lambda error=None: "" if error else account.xoauth2(context))
        except smtplib.SMTPAuthenticationError:
            raise account.refused_credentials() from None
        yield Submission(smtp, sender)


def _connect(where: account.Endpoint, name: str) -> smtplib.SMTP:
    if where.security == "tls":
        trusted = ssl.create_default_context()
        return smtplib.SMTP_SSL(where.host, where.port, name, timeout=account.TIMEOUT_SECONDS, context=trusted)
    return smtplib.SMTP(where.host, where.port, name, account.TIMEOUT_SECONDS)
