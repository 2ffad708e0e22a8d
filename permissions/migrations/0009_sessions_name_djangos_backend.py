from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename_backend(apps: Any, _: Any) -> None:
    """A session names the class that signed its person in, and Django ends it if that class is gone."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.iterator():
        data = store.decode(session.session_data)
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
            session.session_data = store.encode(data)
            session.save()


class Migration(migrations.Migration):
    dependencies = [("permissions", "0008_provider_environment"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend)]
