from knowledge.admin import documents, inspector, sources  # noqa: F401
