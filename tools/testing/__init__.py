"""Tries tools through the gateway's own stages, with no WorkMate running. Import it before the tools themselves."""

import os

import django
from django.apps import apps

if not apps.ready:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workmate.settings")
    django.setup()

from tools.plugin import RowScope
from tools.testing.bench import EVERYTHING, Bench
from tools.testing.server import Reply, Request, json_server

__all__ = ["EVERYTHING", "Bench", "Reply", "Request", "RowScope", "json_server"]
