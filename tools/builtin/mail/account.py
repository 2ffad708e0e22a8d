"""What IMAP and SMTP share: who signs in, where, and how failures are worded."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from common.translation.messages import Message
from tools.plugin import Context, ToolError
from tools.plugin.helpers.mail_addresses import first_on_record, is_address

TIMEOUT_SECONDS = 30
TELL_ADMINISTRATOR = Message("Ask an administrator to check the mail connection.")
_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    security: Literal["tls", "starttls", "none"]


def endpoint(address: str) -> Endpoint:
    url = urlsplit(address)
    host, port = url.hostname or "", url.port or _PORTS[url.scheme]
    return Endpoint(host, port, "tls" if url.scheme.endswith("s") else "none" if is_loopback(host) else "starttls")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_address(context: Context) -> str:
    return first_on_record(filter(is_address, (context.link.username, context.user.email)))


def secret_of(context: Context) -> str:
    both = context.link.username + context.link.secret
    if not (both.isascii() and both.isprintable()):
        raise ToolError.permission("The mail username and password must be plain ASCII.", "Use an app password.")
    return context.link.secret


def xoauth2(context: Context) -> str:
    return f"user={own_address(context)}\1auth=Bearer {secret_of(context)}\1\1"


def refused_credentials() -> ToolError:
    way = Message(
        "If it is your own account, connect it again under Connected accounts. If not, tell an administrator."
    )
    return ToolError.permission("The mail server refused the credentials.", way)


def no_encryption() -> ToolError:
    message = Message("The mail server offers no encryption, so the credentials were not sent.")
    return ToolError("upstream", message, way_forward=TELL_ADMINISTRATOR)


@contextmanager
def as_tool_errors(*protocol_errors: type[Exception]) -> Iterator[None]:
    """Turns failures into tool errors. Use it only around steps that cannot have sent any mail."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        message = Message("The mail server's certificate cannot be trusted.")
        raise ToolError("upstream", message, way_forward=TELL_ADMINISTRATOR) from error
    except TimeoutError as error:
        raise ToolError.timeout() from error
    except protocol_errors as error:
        raise ToolError.upstream("The mail server refused the request or broke off.", retryable=True) from error
    except OSError as error:
        raise ToolError.upstream("The mail server cannot be reached.", retryable=True) from error
