"""For a plugin that is also a Django app, with admin pages of its own."""

from audit.admin_base import AuditedAdmin
from audit.chain import record
from tools.connections import context_for
from tools.labels import FIELD_SOURCES, declare_labels
from tools.sentences import translated

__all__ = ["FIELD_SOURCES", "AuditedAdmin", "context_for", "declare_labels", "record", "translated"]
