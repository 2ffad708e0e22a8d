import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Connection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                (
                    "system",
                    models.SlugField(help_text="The name that its tools declare, such as `tickets`.", unique=True),
                ),
                (
                    "base_url",
                    models.CharField(
                        max_length=500,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^https?://[^\\s/@]+(/\\S*)?\\Z", "Enter an http or https address without a login."
                            )
                        ],
                        verbose_name="base URL",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ToolSwitch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(editable=False, max_length=64, unique=True)),
                ("enabled", models.BooleanField(default=True, help_text="Switched off, it is offered to nobody.")),
            ],
            options={
                "verbose_name": "tool",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("run", models.UUIDField(help_text="The task that proposed it.")),
                ("step", models.PositiveIntegerField()),
                ("position", models.PositiveIntegerField()),
                ("tool", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField(default=0)),
                ("effect", models.CharField(blank=True, max_length=5)),
                ("arguments", common.fields.OrderedJSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("awaiting", "Awaiting"),
                            ("approved", "Approved"),
                            ("executing", "Executing"),
                            ("succeeded", "Succeeded"),
                            ("failed", "Failed"),
                            ("unknown", "Unknown"),
                            ("rejected", "Rejected"),
                            ("expired", "Expired"),
                        ],
                        max_length=10,
                    ),
                ),
                ("result", common.fields.OrderedJSONField(null=True)),
                (
                    "personal_values",
                    models.JSONField(default=list, help_text="What must be masked before a model sees the result."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("duration_ms", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["step", "position"],
            },
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64)),
                ("preview", common.fields.OrderedJSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("expired", "Expired"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("expires_at", models.DateTimeField()),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "call",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="confirmations", to="tools.call"
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(condition=models.Q(("status", "executing")), fields=["run"], name="calls_in_flight"),
        ),
        migrations.AddConstraint(
            model_name="call",
            constraint=models.UniqueConstraint(fields=("run", "step", "position"), name="one_call_per_proposal"),
        ),
    ]
