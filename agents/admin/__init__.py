from agents.admin import automation, chains, requests, setup, tasks  # noqa: F401
