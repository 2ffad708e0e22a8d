import re
import uuid
from collections import defaultdict
from typing import Any

from django.db import migrations, models

KEY_FIELDS = ["sensitive_keys", "personal_keys", "region_keys", "department_keys", "owner_keys"]


def share_restrictions(apps: Any, schema_editor: Any) -> None:
    """Each tool gets the keys of its connection and domain. One that could belong to several domains is disabled."""
    tools = list(apps.get_model("imported", "ImportedTool").objects.all())
    found: dict[int, dict[str, dict[str, set[str]]]] = defaultdict(lambda: defaultdict(lambda: defaultdict(set)))
    for tool in tools:
        for field in KEY_FIELDS:
            for key in filter(None, map(str.strip, re.split("[,，、]", getattr(tool, field)))):
                found[tool.connection_id][tool.domain][field].add(key)
    for tool in tools:
        if not (domains := found[tool.connection_id]):
            continue
        if not tool.domain and len(domains) == 1:
            [tool.domain] = domains
        if tool.domain in domains:
            for field in KEY_FIELDS:
                setattr(tool, field, ", ".join(sorted(domains[tool.domain][field])))
        elif not tool.domain:
            tool.enabled = False
        tool.revision = uuid.uuid4()
        tool.save()


class Migration(migrations.Migration):
    dependencies = [
        ("imported", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="importedtool",
            name="department_keys",
            field=models.CharField(
                blank=True,
                help_text="Like region keys, but the value is a department's name.",
                verbose_name="department keys",
            ),
        ),
        migrations.AlterField(
            model_name="importedtool",
            name="owner_keys",
            field=models.CharField(
                blank=True,
                help_text="Like region keys, but the value is a WorkMate username.",
                verbose_name="owner keys",
            ),
        ),
        migrations.AlterField(
            model_name="importedtool",
            name="personal_keys",
            field=models.CharField(
                blank=True, help_text="The model gets placeholders for their values.", verbose_name="personal keys"
            ),
        ),
        migrations.AlterField(
            model_name="importedtool",
            name="region_keys",
            field=models.CharField(
                blank=True,
                help_text="An object with such a key is a row, and is shown only where the domain's grants allow.",
                verbose_name="region keys",
            ),
        ),
        migrations.AlterField(
            model_name="importedtool",
            name="sensitive_keys",
            field=models.CharField(
                blank=True, help_text="Hidden from roles without a field policy.", verbose_name="sensitive keys"
            ),
        ),
        migrations.RunPython(share_restrictions, migrations.RunPython.noop),
    ]
