import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workmate.settings")
http = get_asgi_application()

# These import models, so they come after Django's set-up above.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.sessions import SessionMiddlewareStack  # noqa: E402

from chat.urls import socket_patterns  # noqa: E402
from workmate.body_limit import BodyLimit  # noqa: E402

application = ProtocolTypeRouter(
    {"http": BodyLimit(http), "websocket": SessionMiddlewareStack(URLRouter(socket_patterns))}
)
