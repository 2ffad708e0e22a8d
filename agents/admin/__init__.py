from agents.admin import requests, setup, tasks  # noqa: F401
