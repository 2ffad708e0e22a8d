import re
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from common.translation.messages import Message
from tools.plugin.errors import ToolError

# Narrower than the standard: nothing in it can end a header or a command, or start an encoded word.
_PATTERN = r"^[A-Za-z0-9_%+'=&#$/~-]+(\.[A-Za-z0-9_%+'=&#$/~-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+$"


def is_address(text: str) -> bool:
    return len(text) <= 254 and re.fullmatch(_PATTERN, text) is not None


def _checked(text: str) -> str:
    if not is_address(text):
        raise ValueError(Message("give one bare mail address, such as someone@example.com"))
    return text


MailAddress = Annotated[str, Field(max_length=254, examples=["someone@example.com"]), AfterValidator(_checked)]


def first_on_record(own_addresses: Iterable[str]) -> str:
    for address in own_addresses:
        return address
    raise ToolError.permission("You have no mail address on record.", "Ask an administrator to add it.")


def domain_of(address: str) -> str:
    return address.rpartition("@")[2].lower()


def distinct(addresses: Iterable[str], *, without: Iterable[str] = ()) -> list[str]:
    left_out = {one.lower() for one in without}
    return list({one.lower(): one for one in addresses if one.lower() not in left_out}.values())


def outside_warning(addresses: Iterable[str], own: str) -> list[str]:
    outside = [one for one in addresses if domain_of(one) != domain_of(own)]
    return (
        [Message("Outside {domain}: {addresses}.", domain=domain_of(own), addresses=", ".join(outside))]
        if outside
        else []
    )
