"""Where WorkMate may send requests."""

import ipaddress


def is_off_limits(address: str) -> bool:
    """Link-local addresses hold cloud machines' credentials, and no company site lives there."""
    parsed = ipaddress.ip_address(address)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_link_local
