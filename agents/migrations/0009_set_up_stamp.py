from django.db import migrations

ANY_CHANGE = "INSERT OR UPDATE OR DELETE OR TRUNCATE"
WATCHED = {
    "permissions_user": "INSERT OR UPDATE OF username, name OR DELETE OR TRUNCATE",
    "knowledge_glossaryentry": ANY_CHANGE,
    "tools_account": ANY_CHANGE,
    "tools_connection": ANY_CHANGE,
    "tools_connection_roles": ANY_CHANGE,
    "tools_toolswitch": ANY_CHANGE,
    "imported_importedtool": ANY_CHANGE,
    "agents_chain": ANY_CHANGE,
    "agents_modelprofile": ANY_CHANGE,
    "agents_modelprofile_departments": ANY_CHANGE,
    "agents_preference": ANY_CHANGE,
    "agents_specialist": ANY_CHANGE,
}
# The stamp is all of the table's rows together. With a single row, each writer would wait for the one before it.
STAMP = """
CREATE TABLE set_up_stamp (part uuid PRIMARY KEY DEFAULT gen_random_uuid());
INSERT INTO set_up_stamp DEFAULT VALUES;
CREATE FUNCTION restamp() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM set_up_stamp WHERE part IN (SELECT part FROM set_up_stamp FOR UPDATE SKIP LOCKED);
    INSERT INTO set_up_stamp DEFAULT VALUES;
    RETURN NULL;
END $$;
"""
TRIGGERS = [
    f"CREATE TRIGGER restamp AFTER {change} ON {table} EXECUTE FUNCTION restamp()" for table, change in WATCHED.items()
]


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0008_figures_of_earlier_use"),
        ("imported", "0001_initial"),
        ("knowledge", "0002_inference_requests"),
        ("tools", "0007_connection_environment"),
    ]

    operations = [migrations.RunSQL([STAMP, *TRIGGERS], "DROP FUNCTION restamp CASCADE; DROP TABLE set_up_stamp")]
