from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tools", "0011_labels")]

    operations = [
        migrations.CreateModel(
            name="Plugin",
            fields=[("module", models.CharField(max_length=200, primary_key=True, serialize=False))],
        ),
    ]
