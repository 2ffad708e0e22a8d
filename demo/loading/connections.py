from typing import Any

from django.conf import settings

from tools.models import Connection


def demo_token() -> str:
    return settings.HOME.secret("demo-systems")


def set_address(name: str, system: str, address: str, **fields: Any) -> Connection | None:
    """Updates a connection, since the demo's servers get new ports at each start.

    One that an administrator has changed is left alone.
    """
    connection = Connection.objects.filter(name=name).first()
    if connection and connection.token != demo_token():
        return None
    connection = connection or Connection(name=name, system=system)
    for field, value in {"base_url": address, "token": demo_token(), **fields}.items():
        setattr(connection, field, value)
    connection.save()
    return connection
