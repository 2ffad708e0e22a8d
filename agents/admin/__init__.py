from agents.admin import setup, tasks  # noqa: F401
