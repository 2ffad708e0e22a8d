import django.db.models.deletion
from django.db import migrations, models

REFUSE_CHANGES = """
CREATE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The audit chain is append-only.' USING ERRCODE = 'integrity_constraint_violation';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_event EXECUTE FUNCTION audit_refuse();
CREATE TRIGGER erase_only BEFORE UPDATE ON audit_payload EXECUTE FUNCTION audit_refuse();
"""
REFUSE_UNRECORDED_ERASURE = """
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


class Migration(migrations.Migration):
    replaces = [
        ("audit", "0001_initial"),
        ("audit", "0002_refuse_changes"),
        ("audit", "0003_refuse_unrecorded_erasure"),
    ]

    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("number", models.PositiveBigIntegerField(primary_key=True, serialize=False, verbose_name="number")),
                ("at", models.DateTimeField(db_index=True, verbose_name="at")),
                ("actor", models.CharField(db_index=True, max_length=150, verbose_name="actor")),
                ("action", models.CharField(db_index=True, max_length=80, verbose_name="action")),
                ("target", models.CharField(db_index=True, max_length=200, verbose_name="target")),
                ("payload_digest", models.CharField(max_length=64)),
                (
                    "seal",
                    models.CharField(
                        help_text="A keyed hash of this event and the seal before it.",
                        max_length=64,
                        verbose_name="seal",
                    ),
                ),
            ],
            options={"ordering": ["-number"], "verbose_name": "event", "verbose_name_plural": "events"},
        ),
        migrations.CreateModel(
            name="Payload",
            fields=[
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, primary_key=True, serialize=False, to="audit.event"
                    ),
                ),
                ("json", models.TextField()),
            ],
        ),
        migrations.RunSQL(REFUSE_CHANGES, "DROP FUNCTION audit_refuse CASCADE"),
        migrations.RunSQL(REFUSE_UNRECORDED_ERASURE, "DROP FUNCTION audit_refuse_unrecorded CASCADE"),
    ]
