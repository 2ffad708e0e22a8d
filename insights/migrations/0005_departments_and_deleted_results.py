from django.conf import settings
from django.db import migrations

# The figures know each person's department at the start of each week. Where it had changed by the next, nobody can
# tell on which side of the move a task was, so that task is in no department's view.
DEPARTMENTS = """
WITH weeks AS (
    SELECT user_id, week.department_id, lead(week.department_id, 1, person.department_id) OVER own AS later,
        monday, lag(monday) OVER own IS NULL AS is_first, lead(monday, 1, 'infinity') OVER own AS next_monday
    FROM insights_personweek week JOIN permissions_user person ON person.id = user_id
    WINDOW own AS (PARTITION BY user_id ORDER BY monday)
)
UPDATE agents_task task SET department_id = weeks.department_id FROM weeks
WHERE weeks.user_id = task.user_id AND weeks.department_id = later
    AND (task.created_at AT TIME ZONE %s)::date <@ daterange(CASE WHEN NOT is_first THEN monday END, next_monday)
"""
NEVER_COUNTED = """
UPDATE agents_task task SET department_id = person.department_id FROM permissions_user person
WHERE person.id = task.user_id AND NOT EXISTS (SELECT FROM insights_personweek WHERE user_id = person.id)
"""
GAPS = "UPDATE insights_gap SET department_id = task.department_id FROM agents_task task WHERE task.id = task_id"
CLOSE_DELETED_RESULTS = """
WITH deleted AS (
    SELECT id FROM agents_conversation WHERE deleted_at IS NOT NULL
    EXCEPT SELECT conversation_id FROM agents_task WHERE origin = 'trial'
)
UPDATE tools_call SET grants = grants || '["(deleted)"]' WHERE conversation IN (TABLE deleted)
    OR run IN (SELECT id FROM agents_task WHERE conversation_id IN (TABLE deleted))
"""


class Migration(migrations.Migration):
    dependencies = [("insights", "0001_squashed_0004_initial"), ("agents", "0010_environments_and_departments")]

    operations = [
        migrations.RunSQL(
            [(DEPARTMENTS, [settings.TIME_ZONE]), NEVER_COUNTED, GAPS, CLOSE_DELETED_RESULTS], migrations.RunSQL.noop
        )
    ]
