from audit.admin import events  # noqa: F401
