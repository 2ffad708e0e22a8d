from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0011_no_set_up_stamp"),
    ]

    operations = [
        migrations.AlterField(
            model_name="schedule",
            name="pause_reason",
            field=common.translation.fields.MessageField(blank=True),
        ),
    ]
