"""The real settings, on a home that lasts for one test run."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("WORKMATE_", "OPENAI_")) or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["WORKMATE_HOME"] = tempfile.mkdtemp(prefix="workmate-test-")
os.environ["WORKMATE_TOOL_MODULES"] = "tests.support.plugins"
os.environ["WORKMATE_AGENT_WORKERS"] = "1"  # So that a test knows which one to kill.
os.environ["WORKMATE_WEB_ALLOWED_NETWORKS"] = "127.0.0.2/32"  # Stands for the internet.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop in the test's thread.
atexit.register(shutil.rmtree, os.environ["WORKMATE_HOME"], ignore_errors=True)

from workmate.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["tests.support.hashers.CheapHasher"]
# Each test client would list every static file first. The stack serves them as usual.
SERVESTATIC_USE_FINDERS = SERVESTATIC_USE_STATIC_ROOT = False

# Tests list the tools before there is a database to ask.
TOOL_MODULES += OPTIONAL_TOOL_MODULES  # noqa: F405
OPTIONAL_TOOL_MODULES = []
