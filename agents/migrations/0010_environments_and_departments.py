import django.db.models.deletion
from django.db import migrations, models

import permissions.environments


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0001_squashed_0009_initial"),
        ("permissions", "0008_provider_environment"),
    ]

    operations = [
        migrations.AddField(
            model_name="modelprofile",
            name="environment",
            field=models.CharField(default=permissions.environments.this_environment, editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="task",
            name="department",
            field=models.ForeignKey(
                help_text="Its person's, when it began.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="permissions.department",
            ),
        ),
    ]
