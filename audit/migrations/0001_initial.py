import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("number", models.PositiveBigIntegerField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True)),
                ("actor", models.CharField(db_index=True, max_length=150)),
                ("action", models.CharField(db_index=True, max_length=80)),
                ("target", models.CharField(db_index=True, max_length=200)),
                ("payload_digest", models.CharField(max_length=64)),
                (
                    "seal",
                    models.CharField(help_text="A keyed hash of this event and the seal before it.", max_length=64),
                ),
            ],
            options={
                "ordering": ["-number"],
            },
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
    ]
