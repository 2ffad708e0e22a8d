from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0004_source_environment"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="reader_version",
            field=models.PositiveSmallIntegerField(db_index=True, default=0, editable=False),
        ),
    ]
