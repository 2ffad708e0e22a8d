from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("imported", "0003_labels"),
    ]

    operations = [
        migrations.AlterField(
            model_name="importedtool",
            name="notes",
            field=common.translation.fields.MessageJSONField(default=list, editable=False),
        ),
    ]
