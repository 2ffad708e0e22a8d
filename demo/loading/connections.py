from typing import Any

from django.conf import settings

from tools.models import Connection


def demo_token() -> str:
    return settings.HOME.secret("demo-systems")


def point(name: str, system: str, address: str, **fields: Any) -> Connection | None:
    """The demo's servers get new ports at each start. A connection that an administrator has taken over is left."""
    connection = Connection.objects.filter(name=name).first()
    if connection and connection.token != demo_token():
        return None
    connection = connection or Connection(name=name, system=system)
    for field, value in {"base_url": address, "token": demo_token(), **fields}.items():
        setattr(connection, field, value)
    connection.save()
    return connection
