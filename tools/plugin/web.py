"""For tools that reach the open internet, and so must never reach anything else."""

from permissions.network.client import get_public, refuse_plainly_private

__all__ = ["get_public", "refuse_plainly_private"]
