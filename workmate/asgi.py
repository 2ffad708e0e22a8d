import os
from importlib import import_module
from typing import Any

from asgiref.sync import sync_to_async
from django.core.asgi import get_asgi_application
from django.urls import get_resolver

from workmate.tuning import tune_for_threads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workmate.settings")
django = get_asgi_application()

# These import models, so they come after Django's set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402

from chat.urls import socket_patterns  # noqa: E402
from workmate.web.body_limit import BodyLimit  # noqa: E402

get_resolver().check()  # Loads every view now, and not at the first request.
tune_for_threads()


async def http(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].rstrip("/") == "/mcp":  # The SDK takes a second to load, and most installations never need it.
        server = await sync_to_async(import_module, thread_sensitive=False)("agents.mcp_server.http")
        await server.serve(scope, receive, send)
    else:
        await django(scope, receive, send)


application = ProtocolTypeRouter({"http": BodyLimit(http), "websocket": CookieMiddleware(URLRouter(socket_patterns))})
