"""For tools that reach the open internet, and so must never reach anything else."""

from permissions.network import get_public, refuse_plainly_private

__all__ = ["get_public", "refuse_plainly_private"]
