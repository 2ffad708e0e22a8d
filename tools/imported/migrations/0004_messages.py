from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("imported", "0002_shared_restrictions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="importedtool",
            name="notes",
            field=common.translation.fields.MessageJSONField(default=list, editable=False),
        ),
    ]
