import uuid
from typing import Any

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import agents.models.setup
import common.fields

SHIPPED = [
    {
        "name": "data",
        "good_for": "Looks up business records and figures, calculates, and makes charts and spreadsheets.",
        "instructions": "Work from whole results. Give each figure with its period and unit, and name any gap.",
        "tools": ["analysis", "data"],
    },
    {
        "name": "writing",
        "good_for": "Writes reports, summaries and mail drafts from results and company knowledge. It sends nothing.",
        "instructions": "Write plainly and briefly for the reader named. Use only facts from results and documents.",
        "tools": ["knowledge", "people", "analysis", "mail"],
    },
    {
        "name": "process",
        "good_for": "Finds the rule that applies, and files requests, tickets, meetings, mails and notices.",
        "instructions": "Look up the company's rule first. Report what was done, and what waits for whom.",
        "tools": ["knowledge", "people", "approvals", "calendar", "messages", "mail"],
        "may_write": True,
    },
]


def ship(apps: Any, _: Any) -> None:
    for specialist in SHIPPED:
        apps.get_model("agents", "Specialist").objects.create(**specialist)


class Migration(migrations.Migration):
    replaces = [
        ("agents", "0001_initial"),
        ("agents", "0002_profiles_plans_and_traces"),
        ("agents", "0003_undo_rules_and_origins"),
        ("agents", "0004_pins_retries_and_inbox"),
        ("agents", "0005_automation"),
        ("agents", "0006_specialists"),
        ("agents", "0007_pilots"),
        ("agents", "0008_figures_of_earlier_use"),
        ("agents", "0009_set_up_stamp"),
    ]

    initial = True

    dependencies = [
        ("knowledge", "0001_squashed_0002_initial"),
        ("permissions", "0001_squashed_0007_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Chain",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="It makes the tool start_NAME. Give the label chains.NAME to those who may send such a request.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z][a-z0-9_]*\\Z", "Use small letters, digits and underscores."
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                (
                    "use_when",
                    models.CharField(
                        help_text="For the model, as in “someone needs goods bought in”.",
                        max_length=300,
                        verbose_name="use when",
                    ),
                ),
                (
                    "aliases",
                    models.CharField(
                        blank=True,
                        help_text="Other words for it, in any language, with commas.",
                        max_length=300,
                        verbose_name="aliases",
                    ),
                ),
                (
                    "fields",
                    models.TextField(
                        help_text="What the requester fills in, in YAML, like a playbook's inputs.",
                        verbose_name="fields",
                    ),
                ),
                ("enabled", models.BooleanField(default=True, verbose_name="enabled")),
                ("version", models.PositiveIntegerField(default=0, editable=False, verbose_name="version")),
            ],
            options={"ordering": ["name"], "verbose_name": "approval chain", "verbose_name_plural": "approval chains"},
        ),
        migrations.CreateModel(
            name="Route",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "topic",
                    models.CharField(
                        blank=True,
                        help_text="Such as “pay, tax, 工资”. Left empty, everything else.",
                        max_length=200,
                        unique=True,
                        verbose_name="topic",
                    ),
                ),
                (
                    "advice",
                    models.CharField(
                        help_text="Such as “Ask HR at extension 210.”", max_length=400, verbose_name="advice"
                    ),
                ),
            ],
            options={
                "verbose_name": "route for unsupported requests",
                "verbose_name_plural": "routes for unsupported requests",
                "ordering": ["-topic"],
            },
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False, verbose_name="id"
                    ),
                ),
                ("message", models.TextField()),
                (
                    "command",
                    models.JSONField(help_text="Work that needs no model: one call, a playbook or a watch.", null=True),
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
                        verbose_name="state",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("card", "Card"),
                            ("question", "Question"),
                            ("subtasks", "Subtasks"),
                            ("limit", "Limit"),
                            ("unknown-outcome", "Unknown Outcome"),
                            ("cancelled", "Cancelled"),
                            ("expired", "Expired"),
                            ("model-error", "Model Error"),
                            ("step-failed", "Step Failed"),
                            ("internal-error", "Internal Error"),
                            ("no-pilot", "No Pilot"),
                        ],
                        max_length=20,
                        verbose_name="reason",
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
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True, verbose_name="created at")),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished at")),
                (
                    "scenario",
                    models.CharField(blank=True, help_text="The group of tools that it keeps to.", max_length=60),
                ),
                (
                    "is_replaced",
                    models.BooleanField(default=False, help_text="It, or one before it, was retried or reworded."),
                ),
                (
                    "is_unread",
                    models.BooleanField(default=False, help_text="It came from the page, which has not shown its end."),
                ),
                (
                    "language",
                    models.CharField(
                        default="en", help_text="Of what WorkMate itself writes in the answer.", max_length=10
                    ),
                ),
                ("waiting_since", models.DateTimeField(null=True)),
                ("is_dry", models.BooleanField(default=False, help_text="Its cards are only shown.")),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("schedule", "Schedule"),
                            ("webhook", "Webhook"),
                            ("colleague", "Colleague"),
                            ("mcp", "Mcp"),
                            ("subtask", "Subtask"),
                            ("trial", "Trial"),
                        ],
                        default="person",
                        max_length=10,
                    ),
                ),
                (
                    "personal_values",
                    models.JSONField(default=list, help_text="In its message, and known only from elsewhere."),
                ),
                ("specialist", models.CharField(blank=True, max_length=40)),
                ("are_calls_counted", models.BooleanField(db_default=False, default=False)),
                (
                    "is_counted",
                    models.BooleanField(db_default=False, default=False, help_text="The figures have all its events."),
                ),
                (
                    "waited_seconds",
                    models.FloatField(db_default=0, default=0, help_text="For people, and not for subtasks."),
                ),
            ],
            options={"verbose_name": "task", "verbose_name_plural": "tasks"},
        ),
        migrations.CreateModel(
            name="ChainStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="Steps of one stage are open at the same time.", verbose_name="stage"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "tool",
                    models.CharField(
                        blank=True,
                        help_text="Run with the rights of whoever accepts the step.",
                        max_length=64,
                        verbose_name="tool",
                    ),
                ),
                (
                    "arguments",
                    models.TextField(
                        blank=True,
                        help_text="In YAML. They may use the fields, {{ request }}, {{ requester }} and ids like {{ stage_1 }}.",
                        verbose_name="arguments",
                    ),
                ),
                (
                    "remind_after",
                    models.PositiveIntegerField(
                        default=72,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8784),
                        ],
                        verbose_name="remind after (hours)",
                    ),
                ),
                (
                    "escalate_after",
                    models.PositiveIntegerField(
                        default=120,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8784),
                        ],
                        verbose_name="escalate after (hours)",
                    ),
                ),
                (
                    "expire_after",
                    models.PositiveIntegerField(
                        default=336,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8784),
                        ],
                        verbose_name="expire after (hours)",
                    ),
                ),
                ("above", models.FloatField(blank=True, null=True, verbose_name="only if the amount is above")),
                (
                    "chain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="agents.chain",
                        verbose_name="chain",
                    ),
                ),
                (
                    "role",
                    models.ForeignKey(
                        blank=True,
                        help_text="Left empty: the requester's manager.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="permissions.role",
                        verbose_name="role",
                    ),
                ),
            ],
            options={
                "ordering": ["stage", "pk"],
                "verbose_name": "step",
                "verbose_name_plural": "steps",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False, verbose_name="id"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                ("active_at", models.DateTimeField(auto_now=True, verbose_name="active at")),
                ("summarised_until", models.DateTimeField(null=True)),
                ("summary", models.TextField(blank=True, help_text="Stands for the tasks up to `summarised_until`.")),
                (
                    "summary_grants",
                    models.JSONField(default=list, help_text="The rights that those tasks were done with."),
                ),
                ("deleted_at", models.DateTimeField(null=True)),
                ("is_pinned", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="conversations",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={"verbose_name": "conversation", "verbose_name_plural": "conversations"},
        ),
        migrations.CreateModel(
            name="Deputy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ends_at", models.DateTimeField()),
                (
                    "deputy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deputy", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelProfile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                ("name", models.CharField(max_length=60, unique=True, verbose_name="name")),
                (
                    "base_url",
                    models.CharField(
                        help_text="Such as https://api.openai.com/v1 or http://localhost:11434/v1.",
                        max_length=500,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^https?://[^\\s/@]+(/\\S*)?\\Z", "Enter an http or https address without a login."
                            )
                        ],
                        verbose_name="address",
                    ),
                ),
                (
                    "model",
                    models.CharField(
                        blank=True,
                        help_text="You can leave it empty if the server has only one model.",
                        max_length=200,
                        verbose_name="model",
                    ),
                ),
                (
                    "protocol",
                    models.CharField(
                        blank=True,
                        choices=[("responses", "Responses"), ("chat-completions", "Chat Completions")],
                        help_text="Left empty, OpenAI gets Responses and other servers get Chat Completions.",
                        max_length=20,
                        verbose_name="protocol",
                    ),
                ),
                (
                    "is_default",
                    models.BooleanField(
                        default=False,
                        help_text="Used for everyone whose department has no model of its own.",
                        verbose_name="default",
                    ),
                ),
                (
                    "at_once",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Across all workers. Further tasks wait. 0 means no limit.",
                        verbose_name="requests at once",
                    ),
                ),
                (
                    "prompt_tokens",
                    models.PositiveIntegerField(
                        default=24000,
                        help_text="In tokens. Keep it below the model's context length, with room for the answer.",
                        validators=[django.core.validators.MinValueValidator(4000)],
                        verbose_name="prompt budget",
                    ),
                ),
                (
                    "input_price",
                    models.DecimalField(
                        decimal_places=4,
                        default=0,
                        max_digits=10,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price of a million input tokens",
                    ),
                ),
                (
                    "output_price",
                    models.DecimalField(
                        decimal_places=4,
                        default=0,
                        max_digits=10,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price of a million output tokens",
                    ),
                ),
                (
                    "parameters",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Added to each request, as JSON.",
                        validators=[agents.models.setup.validate_parameters],
                        verbose_name="parameters",
                    ),
                ),
                (
                    "departments",
                    models.ManyToManyField(
                        blank=True,
                        help_text="These departments, and those below them, use this model.",
                        related_name="+",
                        to="permissions.department",
                        verbose_name="departments",
                    ),
                ),
                (
                    "fallback",
                    models.ForeignKey(
                        blank=True,
                        help_text="The model to use when this one fails.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="agents.modelprofile",
                        verbose_name="fallback",
                    ),
                ),
            ],
            options={"ordering": ["name"], "verbose_name": "model profile", "verbose_name_plural": "model profiles"},
        ),
        migrations.CreateModel(
            name="Playbook",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("version", models.PositiveIntegerField(default=0, help_text="The latest.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playbooks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "shared_with",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="permissions.department",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlaybookVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("definition", common.fields.OrderedJSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "playbook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="agents.playbook"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Preference",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("text", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="preferences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("call", models.UUIDField(help_text="The write that sent it.", unique=True)),
                ("tool", models.CharField(max_length=64)),
                ("title", models.CharField(max_length=80)),
                ("details", common.fields.OrderedJSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("done", "Done"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("expired", "Expired"),
                            ("withdrawn", "Withdrawn"),
                            ("replaced", "Replaced"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "replaces",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="replaced_by",
                        to="agents.request",
                    ),
                ),
                (
                    "requester",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        help_text="The same as the id of the call that created it.",
                        primary_key=True,
                        serialize=False,
                        verbose_name="id",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[("playbook", "Playbook"), ("request", "Request"), ("watcher", "Watcher")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                (
                    "work",
                    models.JSONField(help_text="The playbook's version and inputs, the request, or what is watched."),
                ),
                ("recurrence", models.JSONField()),
                (
                    "next_at",
                    models.DateTimeField(
                        db_index=True,
                        help_text="Empty while the schedule is paused.",
                        null=True,
                        verbose_name="next at",
                    ),
                ),
                ("pause_reason", models.TextField(blank=True)),
                (
                    "failures",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many runs in a row have failed.", verbose_name="failures"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="schedules",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
                (
                    "playbook",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="schedules",
                        to="agents.playbook",
                    ),
                ),
            ],
            options={"verbose_name": "schedule", "verbose_name_plural": "schedules"},
        ),
        migrations.CreateModel(
            name="Alarm",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                (
                    "schedule",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alarms",
                        to="agents.schedule",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScheduledRun",
            fields=[
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="scheduled",
                        serialize=False,
                        to="agents.task",
                    ),
                ),
                ("due_at", models.DateTimeField()),
                (
                    "is_counted",
                    models.BooleanField(default=False, help_text="Its outcome is in the schedule's failures."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="task",
            name="conversation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tasks",
                to="agents.conversation",
                verbose_name="conversation",
            ),
        ),
        migrations.AddField(
            model_name="task",
            name="parent",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="subtasks",
                to="agents.task",
            ),
        ),
        migrations.AddField(
            model_name="task",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="user",
            ),
        ),
        migrations.CreateModel(
            name="RequestStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="Steps of one stage are open at the same time.", verbose_name="stage"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "tool",
                    models.CharField(
                        blank=True,
                        help_text="Run with the rights of whoever accepts the step.",
                        max_length=64,
                        verbose_name="tool",
                    ),
                ),
                (
                    "arguments",
                    models.TextField(
                        blank=True,
                        help_text="In YAML. They may use the fields, {{ request }}, {{ requester }} and ids like {{ stage_1 }}.",
                        verbose_name="arguments",
                    ),
                ),
                (
                    "remind_after",
                    models.PositiveIntegerField(
                        default=72,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8784),
                        ],
                        verbose_name="remind after (hours)",
                    ),
                ),
                (
                    "escalate_after",
                    models.PositiveIntegerField(
                        default=120,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8784),
                        ],
                        verbose_name="escalate after (hours)",
                    ),
                ),
                (
                    "expire_after",
                    models.PositiveIntegerField(
                        default=336,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8784),
                        ],
                        verbose_name="expire after (hours)",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("upcoming", "Upcoming"),
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("done", "Done"),
                            ("rejected", "Rejected"),
                            ("failed", "Failed"),
                            ("expired", "Expired"),
                            ("skipped", "Skipped"),
                        ],
                        default="upcoming",
                        max_length=10,
                    ),
                ),
                ("opened_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(help_text="Of its next reminder, escalation or expiry.", null=True)),
                ("is_reminded", models.BooleanField(default=False)),
                ("is_escalated", models.BooleanField(default=False)),
                ("decided_at", models.DateTimeField(null=True)),
                ("comment", models.CharField(blank=True, max_length=500)),
                (
                    "made",
                    models.CharField(blank=True, help_text="The id of what its tool made or changed.", max_length=200),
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
                ("escalated_to", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "manager",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "request",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="agents.request"
                    ),
                ),
                (
                    "role",
                    models.ForeignKey(
                        blank=True,
                        help_text="Left empty: the requester's manager.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="permissions.role",
                        verbose_name="role",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="agents.task",
                    ),
                ),
            ],
            options={
                "ordering": ["stage", "pk"],
                "verbose_name": "request step",
                "verbose_name_plural": "request steps",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Exchange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.PositiveIntegerField(help_text="None for a summary of the conversation.", null=True)),
                ("model", models.CharField(max_length=60)),
                (
                    "packed",
                    models.BinaryField(help_text="Compressed JSON of what was sent and said, masked.", null=True),
                ),
                ("error", models.TextField(blank=True, verbose_name="error")),
                ("input_tokens", models.PositiveIntegerField(default=0, verbose_name="input tokens")),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("cost", models.DecimalField(decimal_places=8, default=0, max_digits=16)),
                ("seconds", models.FloatField()),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exchanges", to="agents.task"
                    ),
                ),
            ],
            options={"ordering": ["pk"], "verbose_name": "exchange", "verbose_name_plural": "exchanges"},
        ),
        migrations.CreateModel(
            name="Specialist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.SlugField(max_length=40, unique=True, verbose_name="name")),
                (
                    "good_for",
                    models.CharField(
                        help_text="The model reads this to decide which specialist gets a piece of work.",
                        max_length=200,
                        verbose_name="good for",
                    ),
                ),
                ("instructions", models.TextField(max_length=4000, verbose_name="instructions")),
                (
                    "tools",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Tools and groups. It gets only those that the employee has too.",
                    ),
                ),
                (
                    "may_write",
                    models.BooleanField(
                        default=False, help_text="Each write still waits for a card.", verbose_name="may write"
                    ),
                ),
                ("keeps_to_collections", models.BooleanField(default=False, editable=False)),
                ("enabled", models.BooleanField(default=True, verbose_name="enabled")),
                (
                    "collections",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Left empty, all that the employee may read.",
                        related_name="+",
                        to="knowledge.collection",
                        verbose_name="collections",
                    ),
                ),
            ],
            options={"ordering": ["name"], "verbose_name": "specialist", "verbose_name_plural": "specialists"},
        ),
        migrations.CreateModel(
            name="Spending",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("month", models.DateField()),
                ("model", models.CharField(max_length=60)),
                ("input_tokens", models.PositiveBigIntegerField()),
                ("output_tokens", models.PositiveBigIntegerField()),
                ("cost", models.DecimalField(decimal_places=8, max_digits=20)),
                (
                    "department",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="permissions.department",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("text", models.TextField(blank=True)),
                ("requests", common.fields.OrderedJSONField(default=list)),
                ("carry", models.JSONField(default=dict)),
                ("input_tokens", models.PositiveIntegerField(default=0, verbose_name="input tokens")),
                ("output_tokens", models.PositiveIntegerField(default=0, verbose_name="output tokens")),
                ("seconds", models.FloatField(default=0, verbose_name="seconds")),
                (
                    "model",
                    models.CharField(
                        blank=True,
                        help_text="The model profile that was used for this step.",
                        max_length=60,
                        verbose_name="model",
                    ),
                ),
                ("objection", models.TextField(blank=True, help_text="Why its text was sent back instead of shown.")),
                ("reply", models.TextField(help_text="To its question. Empty if the employee moved on.", null=True)),
                (
                    "tools",
                    models.JSONField(default=list, help_text="Those that the model was shown, best match first."),
                ),
                (
                    "grants",
                    models.JSONField(default=list, help_text="The rights behind all that the model had been sent."),
                ),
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
            options={"ordering": ["number"], "verbose_name": "step", "verbose_name_plural": "steps"},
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
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("version", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "playbook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="webhooks", to="agents.playbook"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["user", "-active_at"], name="agents_conv_user_id_727d1a_idx"),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["active_at"], name="agents_conv_active__48f250_idx"),
        ),
        migrations.AddConstraint(
            model_name="modelprofile",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_default", True)),
                fields=("is_default",),
                name="one_default_model",
                violation_error_message="Another profile is already the default.",
            ),
        ),
        migrations.AddConstraint(
            model_name="playbookversion",
            constraint=models.UniqueConstraint(fields=("playbook", "number"), name="one_version_per_number"),
        ),
        migrations.AddConstraint(
            model_name="alarm",
            constraint=models.UniqueConstraint(fields=("schedule", "digest"), name="one_alarm"),
        ),
        migrations.AddField(
            model_name="scheduledrun",
            name="schedule",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="runs",
                to="agents.schedule",
            ),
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
        migrations.AddIndex(
            model_name="task",
            index=models.Index(condition=models.Q(("is_unread", True)), fields=["user"], name="unread_tasks"),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("is_counted", False)), fields=["created_at"], name="uncounted_tasks"
            ),
        ),
        migrations.AddIndex(
            model_name="task",
            index=models.Index(
                condition=models.Q(("state", "done"), _negated=True),
                fields=["reason", "created_at"],
                name="tasks_not_done",
            ),
        ),
        migrations.AddIndex(
            model_name="requeststep",
            index=models.Index(
                condition=models.Q(("status__in", ["open", "accepted"])),
                fields=["status", "due_at"],
                name="steps_under_way",
            ),
        ),
        migrations.AddIndex(
            model_name="exchange",
            index=models.Index(
                condition=models.Q(("packed__isnull", False)), fields=["created_at"], name="kept_traces"
            ),
        ),
        migrations.AddConstraint(
            model_name="spending",
            constraint=models.UniqueConstraint(
                fields=("month", "user", "department", "model"), name="one_spending", nulls_distinct=False
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(fields=("task", "number"), name="one_step_per_number"),
        ),
        migrations.AddConstraint(
            model_name="taskevent",
            constraint=models.UniqueConstraint(fields=("task", "number"), name="one_event_per_number"),
        ),
        migrations.AddIndex(
            model_name="scheduledrun",
            index=models.Index(condition=models.Q(("is_counted", False)), fields=["due_at"], name="uncounted_runs"),
        ),
        migrations.AddConstraint(
            model_name="scheduledrun",
            constraint=models.UniqueConstraint(fields=("schedule", "due_at"), name="one_run_per_time"),
        ),
        migrations.RunPython(ship, migrations.RunPython.noop),
    ]
