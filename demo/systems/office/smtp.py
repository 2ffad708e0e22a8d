"""aiosmtpd. It delivers to the demo's people, and relays nothing: mail to other .example addresses is dropped."""

import asyncio
import logging
import secrets
import socket
from datetime import UTC, datetime
from pathlib import Path

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

from demo.company import DOMAIN
from demo.systems.office.maildirs import deliver


class _PostOffice:
    def __init__(self, folder: Path, passwords: dict[str, str]) -> None:
        self.folder, self.passwords = folder, passwords

    def authenticate(self, _: SMTP, __: Session, ___: Envelope, ____: str, given: LoginPassword) -> AuthResult:
        login = given.login.decode(errors="replace")
        is_known = login in self.passwords and secrets.compare_digest(given.password, self.passwords[login].encode())
        return AuthResult(success=is_known, handled=False, auth_data=login)

    async def handle_MAIL(self, _: SMTP, session: Session, envelope: Envelope, address: str, __: list[str]) -> str:
        if not session.authenticated or address != session.auth_data:
            return "553 5.7.1 Sign in as the sender"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, _: SMTP, __: Session, envelope: Envelope, address: str, ___: list[str]) -> str:
        address = address.lower()
        if not address.endswith(".example"):
            return "550 5.7.1 The demo relays nothing"
        if address.endswith(f"@{DOMAIN}") and address not in self.passwords:
            return "550 5.1.1 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _: SMTP, __: Session, envelope: Envelope) -> str:
        for address in self.passwords.keys() & envelope.rcpt_tos:
            await deliver(self.folder / address, envelope.original_content or b"", datetime.now(UTC))
        return "250 OK"


async def start(listener: socket.socket, folder: Path, passwords: dict[str, str]) -> asyncio.Server:
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # It warns of its own deprecated field at each sign-in.
    office = _PostOffice(folder, passwords)

    def session() -> SMTP:
        return SMTP(office, hostname=DOMAIN, authenticator=office.authenticate, auth_require_tls=False)

    return await asyncio.get_running_loop().create_server(session, sock=listener)
