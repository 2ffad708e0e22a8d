from tools.admin import calls, connections, switches  # noqa: F401
