"""The demo company's calendar and mail servers, which listen on loopback beside its other systems."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from fastapi import APIRouter, FastAPI, Request

from demo.systems.office.servers import Office


def has_office_servers() -> bool:
    """They come with the extra `demo`."""
    return all(find_spec(package) for package in ("radicale", "pymap", "aiosmtpd"))


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[dict[str, Office]]:
    with Office(settings.HOME.folder("demo-office"), settings.HOME.secret("demo-office")) as office:
        yield {"office": office}


def attach_to(app: FastAPI) -> None:
    router = APIRouter(lifespan=_lifespan)

    @router.get("/office", include_in_schema=False)
    def office(request: Request) -> dict[str, Any]:
        return {"addresses": request.state.office.addresses, "passwords": request.state.office.passwords}

    app.include_router(router)
