import uuid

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
            name="Conversation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("title", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("active_at", models.DateTimeField(auto_now=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="conversations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("message", models.TextField()),
                (
                    "command",
                    models.JSONField(help_text="The one call that a form or slash command asked for.", null=True),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("awaiting-confirmation", "Awaiting confirmation"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=21,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("card", "Card"),
                            ("limit", "Limit"),
                            ("unknown-outcome", "Unknown Outcome"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                            ("model-error", "Model Error"),
                            ("internal-error", "Internal Error"),
                        ],
                        max_length=20,
                    ),
                ),
                ("notice", models.TextField(blank=True, help_text="Why it waits or failed, in WorkMate's own words.")),
                ("answer", models.TextField(blank=True)),
                ("offers", models.JSONField(default=list, help_text="Tools that direct mode offers as forms.")),
                ("model_failure", models.TextField(blank=True, help_text="Why it fell back on direct mode.")),
                ("allowance_from", models.PositiveIntegerField(default=0, help_text="Limits count from this step on.")),
                ("lease", models.UUIDField(null=True)),
                (
                    "lapses",
                    models.PositiveSmallIntegerField(default=0, help_text="Leases lost since the last stored step."),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When the sweeper steps in, unless the task has moved on.", null=True
                    ),
                ),
                ("last_event", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "conversation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tasks", to="agents.conversation"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("requests", common.fields.OrderedJSONField(default=list)),
                ("carry", models.JSONField(default=dict)),
                ("input_tokens", models.PositiveIntegerField(default=0)),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="agents.task",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="TaskEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("data", models.JSONField()),
                (
                    "task",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="agents.task",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["user", "-active_at"], name="agents_conv_user_id_727d1a_idx"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="unfinished_tasks"
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(fields=["conversation", "created_at"], name="agents_task_convers_d6586c_idx"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(fields=["user", "state"], name="agents_task_user_id_81502b_idx"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("task", "number"), name="one_step_per_number"),
        ),
        migrations.AddConstraint(
            model_name="taskevent",
            constraint=models.UniqueConstraint(fields=("task", "number"), name="one_event_per_number"),
        ),
    ]
