import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    replaces = [
        ("insights", "0001_initial"),
        ("insights", "0002_retention"),
        ("insights", "0003_feedback"),
        ("insights", "0004_pilots"),
    ]

    initial = True

    dependencies = [
        ("agents", "0001_squashed_0009_initial"),
        ("knowledge", "0001_squashed_0002_initial"),
        ("permissions", "0001_squashed_0007_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Feedback",
            fields=[
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="feedback",
                        serialize=False,
                        to="agents.task",
                    ),
                ),
                (
                    "rating",
                    models.CharField(
                        blank=True, choices=[("good", "Good"), ("bad", "Bad")], max_length=4, verbose_name="rating"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("wrong", "The answer is wrong"),
                            ("incomplete", "Something is missing"),
                            ("misunderstood", "It misunderstood me"),
                            ("wrong-action", "It proposed the wrong action"),
                            ("slow", "It was too slow"),
                            ("other", "Something else"),
                        ],
                        max_length=20,
                        verbose_name="reason",
                    ),
                ),
                ("comment", models.CharField(blank=True, max_length=2000, verbose_name="comment")),
                (
                    "correction",
                    models.CharField(
                        blank=True,
                        help_text="What the result should have been.",
                        max_length=5000,
                        verbose_name="correction",
                    ),
                ),
                ("given_at", models.DateTimeField(auto_now=True, db_index=True, verbose_name="given at")),
            ],
            options={"verbose_name": "feedback", "verbose_name_plural": "feedback"},
        ),
        migrations.CreateModel(
            name="GapTopic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("embedder", models.CharField(max_length=500)),
                ("vector", models.BinaryField(help_text="The sum of its requests' unit vectors.")),
                ("last_asked_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Retention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "conversation_days",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Counted from their last activity. Their calls, results and files go with them. Left empty, they are kept for ever.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(36500),
                        ],
                        verbose_name="days to keep conversations",
                    ),
                ),
                (
                    "audit_days",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="The audit trail always keeps who did what, and when. Left empty, the details are kept for ever too.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(36500),
                        ],
                        verbose_name="days to keep audit details",
                    ),
                ),
            ],
            options={"verbose_name": "retention", "verbose_name_plural": "retention"},
        ),
        migrations.CreateModel(
            name="AgentCase",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.TextField(max_length=2000, verbose_name="question")),
                (
                    "replayed",
                    models.JSONField(default=list, editable=False, help_text="The employee's messages, unmasked."),
                ),
                ("must_call", models.JSONField(blank=True, default=list, verbose_name="must call")),
                ("must_not_call", models.JSONField(blank=True, default=list, verbose_name="must not call")),
                (
                    "must_say",
                    models.TextField(
                        blank=True,
                        help_text="Words or figures, one on each line.",
                        max_length=2000,
                        verbose_name="must say",
                    ),
                ),
                (
                    "must_not_say",
                    models.TextField(
                        blank=True,
                        help_text="Words or figures, one on each line.",
                        max_length=2000,
                        verbose_name="must not say",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="asked as",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "verbose_name": "agent evaluation",
                "verbose_name_plural": "agent evaluations",
            },
        ),
        migrations.CreateModel(
            name="Gap",
            fields=[
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="agents.task",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("unanswered", "Unanswered questions"), ("unsupported", "Unsupported requests")],
                        max_length=20,
                    ),
                ),
                ("text", models.CharField(help_text="Masked.", max_length=300)),
                ("asked_at", models.DateTimeField(db_index=True)),
                ("is_handled", models.BooleanField(default=False)),
                (
                    "department",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="permissions.department",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="gaps",
                        to="insights.gaptopic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="GoldenQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.CharField(max_length=500, verbose_name="question")),
                ("filename", models.CharField(max_length=500, verbose_name="filename")),
                (
                    "phrase",
                    models.CharField(
                        help_text="Words that the right passage holds, exactly as written.",
                        max_length=500,
                        verbose_name="phrase",
                    ),
                ),
                ("labelled_by", models.CharField(editable=False, max_length=150, verbose_name="labelled by")),
                (
                    "collection",
                    models.ForeignKey(
                        help_text="The question is asked with the rights of this collection's owner.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="knowledge.collection",
                        verbose_name="collection",
                    ),
                ),
            ],
            options={"ordering": ["pk"], "verbose_name": "golden question", "verbose_name_plural": "golden questions"},
        ),
        migrations.CreateModel(
            name="PersonWeek",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("started", models.PositiveIntegerField(default=0)),
                ("ended", models.PositiveIntegerField(default=0)),
                ("completed", models.PositiveIntegerField(default=0)),
                ("results", models.PositiveIntegerField(default=0)),
                ("corrected", models.PositiveIntegerField(default=0)),
                ("calls", models.PositiveIntegerField(default=0)),
                ("clean_calls", models.PositiveIntegerField(default=0)),
                ("working_seconds", models.FloatField(default=0)),
                ("waiting_seconds", models.FloatField(default=0)),
                ("monday", models.DateField()),
                ("is_member", models.BooleanField(default=False)),
                (
                    "department",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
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
            name="Fact",
            fields=[
                ("started", models.PositiveIntegerField(default=0)),
                ("ended", models.PositiveIntegerField(default=0)),
                ("completed", models.PositiveIntegerField(default=0)),
                ("results", models.PositiveIntegerField(default=0)),
                ("corrected", models.PositiveIntegerField(default=0)),
                ("calls", models.PositiveIntegerField(default=0)),
                ("clean_calls", models.PositiveIntegerField(default=0)),
                ("working_seconds", models.FloatField(default=0)),
                ("waiting_seconds", models.FloatField(default=0)),
                (
                    "task",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="agents.task",
                    ),
                ),
                ("started_at", models.DateTimeField(db_index=True)),
                (
                    "why_not",
                    models.CharField(blank=True, help_text="Why it does not count as completed.", max_length=20),
                ),
                (
                    "week",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="facts", to="insights.personweek"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("monday", models.DateField(db_index=True)),
                (
                    "cause",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("none", "Nothing was wrong"),
                            ("no-document", "A document is missing or outdated"),
                            ("not-found", "Search missed the right passage"),
                            ("no-tool", "No tool does this"),
                            ("wrong-tool", "The wrong tool was chosen"),
                            ("bad-arguments", "The arguments were wrong"),
                            ("no-right", "The employee lacks a right"),
                            ("system", "A connected system failed"),
                            ("model", "The model reasoned or wrote badly"),
                            ("unclear", "The request was unclear"),
                        ],
                        max_length=20,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=1000)),
                (
                    "fact",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="insights.fact"
                    ),
                ),
                (
                    "reviewed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "task",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="agents.task"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("search", "Search"), ("agent", "Agent")], max_length=10)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("is_cancelled", models.BooleanField(default=False)),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "turns",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="How many of the case's messages have been sent."
                    ),
                ),
                ("passed", models.BooleanField(null=True)),
                ("remarks", models.JSONField(default=list)),
                (
                    "case",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="insights.agentcase",
                    ),
                ),
                (
                    "golden",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="insights.goldenquestion",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="agents.task"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="outcomes", to="insights.run"
                    ),
                ),
            ],
            options={"ordering": ["pk"], "verbose_name": "outcome", "verbose_name_plural": "outcomes"},
        ),
        migrations.CreateModel(
            name="ToolHour",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hour", models.DateTimeField()),
                ("tool", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("ok", "Worked"),
                            ("argument", "Bad arguments"),
                            ("permission", "Not permitted"),
                            ("not_found", "Not found"),
                            ("timeout", "Time-out"),
                            ("upstream", "Fault in the system"),
                            ("changed_format", "Changed format"),
                            ("other", "Other failure"),
                            ("not_run", "Rejected, previewed or stopped"),
                        ],
                        max_length=20,
                    ),
                ),
                ("calls", models.PositiveIntegerField()),
                ("milliseconds", models.PositiveBigIntegerField()),
                ("result_bytes", models.PositiveBigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("hour", "tool", "version", "outcome"), name="one_tool_hour")
                ],
            },
        ),
        migrations.CreateModel(
            name="ToolSymptom",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("hour", models.DateTimeField()),
                ("tool", models.CharField(max_length=64)),
                ("version", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("wrongly_chosen", "Wrongly chosen"),
                            ("bad_arguments", "Bad arguments"),
                            ("repeated", "Repeated calls"),
                            ("oversized", "Oversized results"),
                            ("rejected", "Rejected writes"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "detail",
                    models.CharField(
                        blank=True, help_text="An argument, or the tool that was used instead.", max_length=80
                    ),
                ),
                ("calls", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("hour", "tool", "version", "kind", "detail"), name="one_tool_symptom"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="personweek",
            constraint=models.UniqueConstraint(fields=("monday", "user"), name="one_week_each"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None)), fields=("kind",), name="one_run_at_a_time"
            ),
        ),
        migrations.RunSQL("INSERT INTO insights_retention DEFAULT VALUES", migrations.RunSQL.noop),
    ]
