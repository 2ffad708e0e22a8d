"""A port is held from the moment that it is chosen. One that was only found free may be gone when it is needed."""

import socket
import sys

from django.core.management import CommandError


def reserve(host: str, port: int) -> int:
    """For the web process, which binds it by itself. Port 0 asks for any.

    The launcher does not listen on it, so that people are refused, and not kept waiting, while that process is away.
    """
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as held:
            held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if held.family == socket.AF_INET6:
                held.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
            held.bind((host, port))
            port = int(held.getsockname()[1])
            # Only Linux lets a server bind beside the held socket, which keeps others off the port.
            if sys.platform == "linux":
                held.set_inheritable(True)
                held.detach()
            return port
    except (OSError, OverflowError) as error:
        cause = str(error).partition(" (")[0].rpartition("] ")[2].lower()
        raise CommandError(f"Port {port} cannot be used: {cause}. Choose another with --port.") from None


def listen_on_loopback() -> tuple[int, int]:
    """Gives a port, and the descriptor of its socket for a child to inherit."""
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Uvicorn does not set it on one that it inherits.
    return listener.getsockname()[1], listener.detach()
