from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("insights", "0005_departments_and_deleted_results"),
    ]

    operations = [
        migrations.AlterField(
            model_name="outcome",
            name="remarks",
            field=common.translation.fields.MessageJSONField(default=list),
        ),
    ]
