from django.db import migrations, models

import permissions.environments


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0003_earlier_versions"),
    ]

    operations = [
        migrations.AddField(
            model_name="source",
            name="environment",
            field=models.CharField(default=permissions.environments.this_environment, editable=False, max_length=20),
        ),
    ]
