from knowledge.admin import documents, inspector, requests, sources  # noqa: F401
