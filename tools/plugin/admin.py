"""For a plugin that is also a Django app, with admin pages of its own."""

from audit.admin.base import AuditedAdmin
from audit.chain import record
from common.translation.sentences import translated
from tools.catalogue.labels import FIELD_SOURCES, declare_labels
from tools.connections.links import context_for

__all__ = ["FIELD_SOURCES", "AuditedAdmin", "context_for", "declare_labels", "record", "translated"]
