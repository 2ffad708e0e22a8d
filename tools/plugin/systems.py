"""A kind of outside system, and one person's way into one."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import httpx2
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict

from permissions.network.client import client_confined_to

if TYPE_CHECKING:
    from tools.plugin.context import Context


class SignIn(TextChoices):
    NONE = "none", _("None")
    TOKEN = "token", _("Token")
    PASSWORD = "password", _("Username and password")
    OAUTH = "oauth", "OAuth 2"


class Options(BaseModel):
    """Base class of a system's own settings. Each text, number, switch or choice becomes a field in admin."""

    model_config = ConfigDict(str_strip_whitespace=True, frozen=True)


@dataclass(frozen=True)
class Access:
    """What an account can really do, as "Test connection" found it. None means that the system does not tell."""

    can_read: bool | None = None
    can_write: bool | None = None
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class System:
    name: str
    title: str
    address_example: str = "https://system.example.com/api/"
    schemes: tuple[str, ...] = ("http", "https")
    sign_ins: tuple[SignIn, ...] = (SignIn.TOKEN, SignIn.PASSWORD, SignIn.OAUTH, SignIn.NONE)
    per_person: bool = False  # What the admin form suggests.
    secret_address: bool = False  # All after the host is stored encrypted, as a webhook needs.
    options: type[Options] = Options
    probe: Callable[["Context"], Access] | None = None  # Must change nothing.
    next_page: str = ""  # The URL name of an admin page that takes a new connection's id.


@dataclass(frozen=True, kw_only=True)
class Link:
    """A connection, with the credentials that apply to this person."""

    name: str
    address: str = field(repr=False)
    description: str = ""
    options: Options = field(default_factory=Options)
    sign_in: str = SignIn.NONE
    username: str = ""
    token_header: str = ""  # Empty for `Authorization: Bearer`.
    read_secret: Callable[[], str] = field(default=str, repr=False)

    @cached_property
    def secret(self) -> str:
        """The password or token. An OAuth token is renewed first if need be."""
        return self.read_secret()

    @property
    def headers(self) -> dict[str, str]:
        if self.sign_in == SignIn.NONE or not self.secret:
            return {}
        if self.sign_in == SignIn.PASSWORD:
            return {"Authorization": "Basic " + base64.b64encode(f"{self.username}:{self.secret}".encode()).decode()}
        return {self.token_header: self.secret} if self.token_header else {"Authorization": f"Bearer {self.secret}"}

    @cached_property
    def http(self) -> httpx2.Client:
        """A signed-in client that reaches no host but this connection's."""
        return self.client(self.headers)

    def client(self, headers: Mapping[str, str] | None = None, *, address: str = "") -> httpx2.Client:
        """For a system that signs in its own way, or that has a second address among its options."""
        return client_confined_to(address or self.address, headers or {})
