from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    apps.get_model("permissions", "ApiToken").objects.update(scopes=["knowledge", "read", "tasks"])
    apps.get_model("permissions", "SignInPolicy").objects.get_or_create()


class Migration(migrations.Migration):
    """Tokens from before there were scopes keep what they could do."""

    dependencies = [("permissions", "0003_sign_in")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
