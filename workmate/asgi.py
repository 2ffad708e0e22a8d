import os
from importlib import import_module
from typing import Any

from asgiref.sync import sync_to_async
from django import setup
from django.urls import get_resolver

from workmate.tuning import settle_in

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workmate.settings")
setup()

# These import models, so they come after Django's set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from chat.urls import socket_patterns  # noqa: E402
from workmate.web.body_limit import BodyLimit  # noqa: E402
from workmate.web.serving import Handler  # noqa: E402

django = Handler()
get_resolver().check()  # Loads every view now, and not at the first request.
settle_in()


async def http(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].rstrip("/") == "/mcp":  # The SDK takes a second to load, and most installations never need it.
        server = await sync_to_async(import_module, thread_sensitive=False)("agents.mcp_server.http")
        await server.serve(scope, receive, send)
    else:
        await django(scope, receive, send)


application = ProtocolTypeRouter({"http": BodyLimit(http), "websocket": CookieMiddleware(URLRouter(socket_patterns))})
