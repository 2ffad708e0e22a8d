from django.conf import settings
from django.db import migrations

# Before there were pilots, everyone with an account could work.
OPEN_TO_ALL = """
INSERT INTO permissions_pilot (stage, resumes_as, keeps_to_members, tool_groups, collections, last_warning)
SELECT 'live', '', false, '{}', '{}', '' WHERE EXISTS (TABLE permissions_user)
"""
SPENT = """
INSERT INTO agents_spending (month, user_id, department_id, model, input_tokens, output_tokens, cost)
SELECT date_trunc('month', sent.created_at AT TIME ZONE %s), person.id, person.department_id, model,
    sum(input_tokens), sum(output_tokens), sum(cost)
FROM agents_exchange sent JOIN agents_task task ON task.id = task_id JOIN permissions_user person ON person.id = user_id
GROUP BY 1, 2, 3, 4
"""
WAITED = """
UPDATE agents_task SET waited_seconds = waits.seconds FROM (
    SELECT run, sum(seconds) AS seconds FROM (
        SELECT run, extract(epoch FROM max(decided_at) - min(card.created_at)) AS seconds
        FROM tools_confirmation card JOIN tools_call call ON call.id = call_id GROUP BY run, step
    ) steps WHERE seconds > 0 GROUP BY run
) waits WHERE waits.run = agents_task.id
"""


class Migration(migrations.Migration):
    dependencies = [("agents", "0007_pilots"), ("permissions", "0007_pilots"), ("tools", "0006_pilots")]

    operations = [migrations.RunSQL([OPEN_TO_ALL, (SPENT, [settings.TIME_ZONE]), WAITED], migrations.RunSQL.noop)]
