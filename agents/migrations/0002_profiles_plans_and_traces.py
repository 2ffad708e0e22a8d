import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import agents.models.setup


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0001_initial"),
        ("permissions", "0002_department_manager"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
                    ),
                ),
                ("advice", models.CharField(help_text="Such as “Ask HR at extension 210.”", max_length=400)),
            ],
            options={
                "verbose_name": "route for unsupported requests",
                "verbose_name_plural": "routes for unsupported requests",
                "ordering": ["-topic"],
            },
        ),
        migrations.AddField(
            model_name="conversation",
            name="summarised_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="conversation",
            name="summary",
            field=models.TextField(blank=True, help_text="Stands for the tasks up to `summarised_until`."),
        ),
        migrations.AddField(
            model_name="conversation",
            name="summary_grants",
            field=models.JSONField(default=list, help_text="The rights that those tasks were done with."),
        ),
        migrations.AddField(
            model_name="step",
            name="model",
            field=models.CharField(blank=True, help_text="The profile that `carry` belongs to.", max_length=60),
        ),
        migrations.AddField(
            model_name="step",
            name="objection",
            field=models.TextField(blank=True, help_text="Why its text was sent back instead of shown."),
        ),
        migrations.AddField(
            model_name="step",
            name="reply",
            field=models.TextField(help_text="To its question. Empty if the employee moved on.", null=True),
        ),
        migrations.AddField(
            model_name="step",
            name="tools",
            field=models.JSONField(default=list, help_text="Those that the model was shown, best match first."),
        ),
        migrations.AddField(
            model_name="task",
            name="scenario",
            field=models.CharField(blank=True, help_text="The group of tools that comes first.", max_length=60),
        ),
        migrations.AlterField(
            model_name="task",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("card", "Card"),
                    ("question", "Question"),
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
            name="Exchange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.PositiveIntegerField(help_text="None for a summary of the conversation.", null=True)),
                ("model", models.CharField(max_length=60)),
                (
                    "packed",
                    models.BinaryField(help_text="Compressed JSON of what was sent and said, masked.", null=True),
                ),
                ("error", models.TextField(blank=True)),
                ("input_tokens", models.PositiveIntegerField(default=0)),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("cost", models.DecimalField(decimal_places=8, default=0, max_digits=16)),
                ("seconds", models.FloatField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="exchanges", to="agents.task"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("packed__isnull", False)), fields=["created_at"], name="kept_traces"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="ModelProfile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                ("name", models.CharField(max_length=60, unique=True)),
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
                        blank=True, help_text="Left empty, the only one that the server has.", max_length=200
                    ),
                ),
                (
                    "protocol",
                    models.CharField(
                        blank=True,
                        choices=[("responses", "Responses"), ("chat-completions", "Chat Completions")],
                        help_text="Left empty, Responses for OpenAI and Chat for others.",
                        max_length=20,
                    ),
                ),
                (
                    "is_default",
                    models.BooleanField(
                        default=False, help_text="For everyone whose department has none.", verbose_name="default"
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
                    ),
                ),
                (
                    "departments",
                    models.ManyToManyField(
                        blank=True,
                        help_text="It serves these and those below them.",
                        related_name="+",
                        to="permissions.department",
                    ),
                ),
                (
                    "fallback",
                    models.ForeignKey(
                        blank=True,
                        help_text="Asked when this one fails.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="agents.modelprofile",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_default", True)),
                        fields=("is_default",),
                        name="one_default_model",
                        violation_error_message="Another profile is already the default.",
                    )
                ],
            },
        ),
    ]
