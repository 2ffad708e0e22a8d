from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0005_reader_version"),
    ]

    operations = [
        migrations.AlterField(
            model_name="document",
            name="error",
            field=common.translation.fields.MessageField(blank=True),
        ),
        migrations.AlterField(
            model_name="document",
            name="warning",
            field=common.translation.fields.MessageField(
                blank=True, help_text="What was left out of a document that is otherwise ready."
            ),
        ),
        migrations.AlterField(
            model_name="source",
            name="report",
            field=common.translation.fields.MessageField(blank=True, editable=False),
        ),
    ]
