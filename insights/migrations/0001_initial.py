import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("knowledge", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="GoldenQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.CharField(max_length=500)),
                ("filename", models.CharField(max_length=500)),
                (
                    "phrase",
                    models.CharField(
                        help_text="Words that the right passage holds, exactly as written.", max_length=500
                    ),
                ),
                ("labelled_by", models.CharField(editable=False, max_length=150)),
                (
                    "collection",
                    models.ForeignKey(
                        help_text="Its owner is who asks.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="knowledge.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
