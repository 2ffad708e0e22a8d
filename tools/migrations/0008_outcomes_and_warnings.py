from django.conf import settings
from django.db import migrations, models

import common.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tools", "0001_squashed_0007_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="first_draft",
            field=models.CharField(
                blank=True, help_text="For a draft edited on a card, the original's reference.", max_length=12
            ),
        ),
        migrations.AddField(
            model_name="call",
            name="reason",
            field=models.TextField(blank=True, help_text="A system's own words, which no model gets."),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="changed",
            field=common.fields.OrderedJSONField(
                help_text="What the card before it showed, where this one differs.", null=True
            ),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="earlier_writes",
            field=models.JSONField(default=list, help_text="The calls that it warns of repeating."),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="warnings",
            field=models.JSONField(default=list, help_text="What to know before deciding, in sentences."),
        ),
        migrations.AlterField(
            model_name="call",
            name="status",
            field=models.CharField(
                choices=[
                    ("awaiting", "Awaiting"),
                    ("approved", "Approved"),
                    ("executing", "Executing"),
                    ("succeeded", "Succeeded"),
                    ("partly-done", "Partly done"),
                    ("failed", "Failed"),
                    ("unknown", "Unknown"),
                    ("rejected", "Rejected"),
                    ("expired", "Expired"),
                    ("undone", "Undone"),
                ],
                max_length=11,
                verbose_name="status",
            ),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(
                condition=models.Q(("effect", "read"), _negated=True),
                fields=["user", "tool"],
                name="own_drafts_and_writes",
            ),
        ),
    ]
