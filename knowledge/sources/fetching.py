"""Fetches from the one host that an administrator gave."""

import socket
import time
from dataclasses import dataclass

import httpx2

from knowledge.parsers import MAX_BYTES
from knowledge.sources.base import SourceError
from permissions.network.client import is_off_limits

USER_AGENT = "WorkMate"
MAX_SECONDS = 300


@dataclass(frozen=True)
class Fetched:
    status: int
    headers: httpx2.Headers
    content: bytes


def web_address(text: str) -> httpx2.URL:
    try:
        url = httpx2.URL(text)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        raise SourceError("Give an http or https address without a login.")
    return url


def check_address(text: str) -> None:
    host = web_address(text).host
    try:
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, None)]
    except OSError:
        return  # A proxy may know the name. If not, the request says so.
    if any(map(is_off_limits, addresses)):
        raise SourceError("{host} is a link-local address, which is never fetched.", host=host)


def fetch(client: httpx2.Client, url: httpx2.URL, headers: dict[str, str]) -> Fetched:
    """Follows no redirect, and reads the body only of a success."""
    content, deadline = bytearray(), time.monotonic() + MAX_SECONDS
    try:
        with client.stream("GET", url, headers=headers) as response:
            for part in response.iter_bytes() if response.is_success else ():
                content += part
                if len(content) > MAX_BYTES or time.monotonic() > deadline:
                    raise SourceError(
                        "It is larger than {size} MB, or took over {seconds} seconds.",
                        size=MAX_BYTES // 2**20,
                        seconds=MAX_SECONDS,
                    )
    except httpx2.HTTPError as error:
        raise SourceError("It could not be fetched: {cause}", cause=error or type(error).__name__) from error
    return Fetched(response.status_code, response.headers, bytes(content))
