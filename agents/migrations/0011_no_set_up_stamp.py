from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("agents", "0010_environments_and_departments")]

    operations = [migrations.RunSQL("DROP FUNCTION IF EXISTS restamp CASCADE; DROP TABLE IF EXISTS set_up_stamp")]
