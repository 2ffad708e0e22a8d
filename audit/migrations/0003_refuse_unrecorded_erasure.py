from django.db import migrations

REFUSE = """
CREATE FUNCTION audit_refuse_unrecorded() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (
        SELECT event_id FROM gone
        EXCEPT SELECT json_array_elements_text(audit_payload.json::json -> 'events')::bigint
        FROM (SELECT number, action FROM audit_event ORDER BY number DESC LIMIT 1) newest
        JOIN audit_payload ON event_id = number WHERE action = 'audit.erase'
    ) THEN
        RAISE EXCEPTION 'The audit chain is append-only.' USING ERRCODE = 'integrity_constraint_violation';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER erase_on_record AFTER DELETE ON audit_payload REFERENCING OLD TABLE AS gone
    EXECUTE FUNCTION audit_refuse_unrecorded();
CREATE TRIGGER never_emptied BEFORE TRUNCATE ON audit_payload EXECUTE FUNCTION audit_refuse();
"""
ALLOW = """
DROP TRIGGER never_emptied ON audit_payload;
DROP FUNCTION audit_refuse_unrecorded CASCADE;
"""


class Migration(migrations.Migration):
    dependencies = [("audit", "0002_refuse_changes")]

    operations = [migrations.RunSQL(REFUSE, ALLOW)]
