import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("insights", "0001_initial"),
    ]

    operations = [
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
                        help_text="Who did what, and when, stays in the chain. Left empty, they are kept for ever.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(36500),
                        ],
                        verbose_name="days to keep audit details",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "retention",
            },
        ),
        migrations.RunSQL("INSERT INTO insights_retention DEFAULT VALUES", migrations.RunSQL.noop),
    ]
