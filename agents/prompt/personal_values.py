"""Reads the personal values that a conversation has brought up, so that each is masked wherever it turns up again."""

from uuid import UUID

from django.db import connection

from permissions.directory.names import directory
from privacy.directory import Directory
from privacy.masking import Masker

# Each message, reply and result as JSON text, with the values declared personal in it. Every step waits for this.
# A result is searched as it is stored, which only adds the templates and values of its translatable messages.
_CONTENT = """
WITH tasks AS (SELECT id, message, personal_values FROM agents_task WHERE conversation_id = %s)
SELECT to_json(message)::text, personal_values::json FROM tasks
UNION ALL SELECT to_json(reply)::text, '[]' FROM agents_step
    WHERE task_id = ANY(ARRAY(SELECT id FROM tasks)) AND reply <> ''
UNION ALL SELECT result, personal_values::json FROM tools_call WHERE run = ANY(ARRAY(SELECT id FROM tasks))
"""


def masker_for(conversation: UUID) -> Masker:
    people = directory()
    return Masker(str(conversation), people.finders_with(personal_values_of(conversation, people)))


def personal_values_of(conversation: UUID, people: Directory | None = None) -> frozenset[str]:
    with connection.cursor() as cursor:
        cursor.execute(_CONTENT, [conversation])
        rows = cursor.fetchall()
    found = (people or directory()).values_in(text for text, _ in rows if text)
    return found.union(*(declared for _, declared in rows))
