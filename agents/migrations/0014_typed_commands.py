from django.db import migrations, models

import agents.models.commands

# A command's kind used to follow from which keys it had.
TAG_COMMANDS = """
UPDATE agents_task SET command = CASE
    WHEN command ? 'playbook' THEN command || '{"kind": "playbook"}'
    WHEN command ? 'watch' THEN jsonb_build_object('kind', 'watcher', 'schedule', command -> 'watch')
    WHEN command ? 'reminder' THEN (command - 'reminder' - 'from')
        || jsonb_build_object('kind', 'reminder', 'watch', command -> 'reminder', 'sender', command -> 'from')
    ELSE command || '{"kind": "tool"}'
END
WHERE command IS NOT NULL
"""
# `carry` is now only what a model provider needs back.
SPLIT_CARRY = """
UPDATE agents_step SET
    playbook_position = (carry ->> 'at')::integer,
    form_values = carry -> 'prefilled',
    carry = '{}'
WHERE carry ?| array['at', 'prefilled']
"""


class Migration(migrations.Migration):
    dependencies = [("agents", "0012_messages")]

    operations = [
        migrations.RenameField("task", "lapses", "lost_leases"),
        migrations.RenameField("task", "allowance_from", "limits_from_step"),
        migrations.RenameField("step", "objection", "retry_prompt"),
        migrations.AlterField("task", "command", agents.models.commands.CommandField(null=True)),
        migrations.AlterField("step", "requests", agents.models.commands.RequestedCallsField(default=list)),
        migrations.AddField("step", "playbook_position", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("step", "form_values", models.JSONField(null=True)),
        migrations.RunSQL(TAG_COMMANDS),
        migrations.RunSQL(SPLIT_CARRY),
    ]
