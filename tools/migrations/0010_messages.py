from django.db import migrations

import common.translation.fields


class Migration(migrations.Migration):
    dependencies = [
        ("tools", "0009_calls_of_a_conversation"),
    ]

    operations = [
        migrations.AlterField(
            model_name="call",
            name="result",
            field=common.translation.fields.MessageJSONField(null=True),
        ),
        migrations.AlterField(
            model_name="confirmation",
            name="changed",
            field=common.translation.fields.MessageJSONField(
                help_text="What the card before it showed, where this one differs.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="confirmation",
            name="preview",
            field=common.translation.fields.MessageJSONField(),
        ),
        migrations.AlterField(
            model_name="confirmation",
            name="warnings",
            field=common.translation.fields.MessageJSONField(
                default=list, help_text="What to know before deciding, in sentences."
            ),
        ),
        migrations.AlterField(
            model_name="confirmation",
            name="why_asked",
            field=common.translation.fields.MessageField(
                blank=True, help_text="Why a standing approval did not cover it."
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="text",
            field=common.translation.fields.MessageField(),
        ),
    ]
