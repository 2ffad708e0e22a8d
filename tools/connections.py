from functools import lru_cache
from http.cookiejar import DefaultCookiePolicy

import httpx2

from tools.models import Connection

TIMEOUT = httpx2.Timeout(20, connect=5)


def client_for(system: str) -> httpx2.Client:
    connection = Connection.objects.get(system=system)
    return _client(connection.base_url, connection.token)


@lru_cache(maxsize=64)
def _client(base_url: str, token: str) -> httpx2.Client:
    """It follows no redirect and uses no ambient proxy, so it reaches only the host that an administrator gave."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    client = httpx2.Client(base_url=base_url, headers=headers, timeout=TIMEOUT, trust_env=False)
    # One client serves everyone, so a cookie set for one person must not be sent for the next.
    client.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    return client
