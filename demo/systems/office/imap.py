"""pymap, on one Maildir for each person."""

import asyncio
import socket
from argparse import Namespace
from email import message_from_bytes, policy
from mailbox import Maildir
from pathlib import Path

from proxyprotocol.reader import ProxyProtocolReader
from pymap.backend.maildir import Config, Login
from pymap.backend.maildir.mailbox import LoadedMessage
from pymap.imap import IMAPServer
from pysasl import SASLAuth
from pysasl.hashing import Cleartext

from demo.systems.office.letters import letters_to
from demo.systems.office.maildirs import deliver


class _Config(Config):
    tls_auth = SASLAuth.defaults()  # pymap would scan the installed packages for this at each connection.


def _contains(loaded: LoadedMessage, value: bytes) -> bool:
    """pymap searches a mail as it is encoded, and so misses Chinese. RFC 3501 wants it decoded first."""
    message = message_from_bytes(bytes(loaded.content), policy=policy.default)
    texts = [str(header) for header in message.values()]
    for part in message.walk():
        if part.get_content_maintype() == "text":
            texts.append(part.get_content())
    return value.decode().casefold() in "\n".join(texts).casefold()


async def start(listener: socket.socket, folder: Path, passwords: dict[str, str]) -> asyncio.Server:
    LoadedMessage.contains = _contains  # type: ignore[method-assign, assignment]
    folder.mkdir(exist_ok=True)
    for address in passwords:
        await _fill_once(folder / address)
    (folder / "pymap-etc-passwd").write_text("".join(f"{one}:x::::{one}:\n" for one in passwords))
    (folder / "pymap-etc-shadow").write_text("".join(f"{one}:{word}:::::::\n" for one, word in passwords.items()))
    config = _Config(
        Namespace(proxy_protocol=None),
        host=None,
        port=0,
        base_dir=str(folder),
        layout="++",
        colon=None,
        tls_enabled=False,
        hash_context=Cleartext(),
    )
    connected = ProxyProtocolReader(config.proxy_protocol).get_callback(IMAPServer(Login(config), config))
    return await asyncio.start_server(connected, sock=listener)


async def _fill_once(path: Path) -> None:
    if path.exists():
        return
    inbox = Maildir(path)
    for name in ("Sent", "Drafts"):
        inbox.add_folder(name)
    for arrived, letter in letters_to(path.name):
        await deliver(path, letter.as_bytes(), arrived)
