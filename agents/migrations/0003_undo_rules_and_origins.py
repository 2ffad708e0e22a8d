from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("agents", "0002_profiles_plans_and_traces"),
    ]

    operations = [
        migrations.AddField(
            model_name="step",
            name="grants",
            field=models.JSONField(default=list, help_text="The rights behind all that the model had been sent."),
        ),
    ]
