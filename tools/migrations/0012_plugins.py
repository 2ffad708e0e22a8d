from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tools", "0010_messages")]

    operations = [
        migrations.CreateModel(
            name="Plugin",
            fields=[("module", models.CharField(max_length=200, primary_key=True, serialize=False))],
        ),
    ]
