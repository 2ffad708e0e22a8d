from django.db import migrations, models

import permissions.environments


class Migration(migrations.Migration):
    dependencies = [
        ("permissions", "0001_squashed_0007_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="provider",
            name="environment",
            field=models.CharField(default=permissions.environments.this_environment, editable=False, max_length=20),
        ),
    ]
