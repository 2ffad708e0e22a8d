from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_unpublished_by_admins(apps: Any, schema_editor: Any) -> None:
    """The audit trail knows who unpublished each document."""
    admins = set(
        apps.get_model("permissions", "User").objects.filter(is_superuser=True).values_list("username", flat=True)
    )
    events = apps.get_model("audit", "Event").objects.filter(action="document.unpublish").order_by("number")
    last_actor = dict(events.values_list("target", "actor"))
    ids = [target.removeprefix("document:") for target, actor in last_actor.items() if actor in admins]
    apps.get_model("knowledge", "Document").objects.filter(pk__in=ids, published=False).update(
        unpublished_by_admin=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0001_squashed_0002_initial"),
        ("audit", "0001_squashed_0003_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="EarlierVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("filename", models.CharField(max_length=500)),
                ("file", models.FileField(max_length=200, upload_to="")),
                ("sha256", models.CharField(max_length=64)),
                ("size", models.PositiveBigIntegerField()),
                ("dated", models.DateField()),
                ("replaced_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={"ordering": ["-pk"], "verbose_name": "earlier version", "verbose_name_plural": "earlier versions"},
        ),
        migrations.AddField(
            model_name="document",
            name="unpublished_by_admin",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["collection", "filename"], name="knowledge_d_collect_6a3cc5_idx"),
        ),
        migrations.AddField(
            model_name="earlierversion",
            name="document",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="earlier_versions", to="knowledge.document"
            ),
        ),
        migrations.RunPython(mark_unpublished_by_admins, migrations.RunPython.noop),
    ]
