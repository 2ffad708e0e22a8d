from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0014_typed_commands"),
    ]

    operations = [
        migrations.AlterField(
            model_name="exchange",
            name="error",
            field=common.translation.fields.MessageField(blank=True, verbose_name="error"),
        ),
        migrations.AlterField(
            model_name="task",
            name="model_failure",
            field=common.translation.fields.MessageField(blank=True, help_text="Why it fell back on direct mode."),
        ),
        migrations.AlterField(
            model_name="task",
            name="notice",
            field=common.translation.fields.MessageField(
                blank=True, help_text="Why it waits or failed, in WorkMate's own words."
            ),
        ),
    ]
