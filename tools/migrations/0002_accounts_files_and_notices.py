import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tools.models.kept


class Migration(migrations.Migration):
    dependencies = [
        ("permissions", "0002_department_manager"),
        ("tools", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FullResult",
            fields=[
                (
                    "call",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="full",
                        serialize=False,
                        to="tools.call",
                    ),
                ),
                ("packed", models.BinaryField(help_text="Compressed JSON of `data` and `personal`.")),
            ],
        ),
        migrations.AlterModelOptions(
            name="connection",
            options={"ordering": ["name"]},
        ),
        migrations.AddField(
            model_name="call",
            name="grants",
            field=models.JSONField(default=list, help_text="The rights that the result was filtered with."),
        ),
        migrations.AddField(
            model_name="connection",
            name="authorize_url",
            field=models.CharField(blank=True, max_length=500, verbose_name="OAuth sign-in address"),
        ),
        migrations.AddField(
            model_name="connection",
            name="description",
            field=models.CharField(blank=True, help_text="Helps the model to choose among several.", max_length=300),
        ),
        migrations.AddField(
            model_name="connection",
            name="encrypted_path",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="connection",
            name="is_restricted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="connection",
            name="name",
            field=models.CharField(default="", help_text="As employees would say it.", max_length=60),
        ),
        migrations.AddField(
            model_name="connection",
            name="options",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="connection",
            name="per_person",
            field=models.BooleanField(
                default=False,
                help_text="Calls then act as that person, once they have connected.",
                verbose_name="each person signs in",
            ),
        ),
        migrations.AddField(
            model_name="connection",
            name="roles",
            field=models.ManyToManyField(
                blank=True,
                help_text="Left empty, everyone who may use its tools can use it.",
                related_name="+",
                to="permissions.role",
            ),
        ),
        migrations.AddField(
            model_name="connection",
            name="scopes",
            field=models.CharField(
                blank=True, help_text="Separated by spaces.", max_length=1000, verbose_name="OAuth scopes"
            ),
        ),
        migrations.AddField(
            model_name="connection",
            name="sign_in",
            field=models.CharField(
                choices=[
                    ("none", "None"),
                    ("token", "Token"),
                    ("password", "Username and password"),
                    ("oauth", "OAuth 2"),
                ],
                default="token",
                max_length=10,
                verbose_name="sign in with",
            ),
        ),
        migrations.AddField(
            model_name="connection",
            name="token_header",
            field=models.SlugField(blank=True, help_text="Such as X-API-Key. Left empty: Authorization: Bearer."),
        ),
        migrations.AddField(
            model_name="connection",
            name="token_url",
            field=models.CharField(blank=True, max_length=500, verbose_name="OAuth token address"),
        ),
        migrations.AddField(
            model_name="connection",
            name="username",
            field=models.CharField(blank=True, max_length=300, verbose_name="username or client id"),
        ),
        migrations.AlterField(
            model_name="connection",
            name="base_url",
            field=models.CharField(max_length=2000, verbose_name="address"),
        ),
        migrations.AlterField(
            model_name="connection",
            name="system",
            field=models.SlugField(help_text="The name that its tools declare, such as `tickets`."),
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.UUIDField(help_text="That of the call which sent it.", primary_key=True, serialize=False),
                ),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("dismissed_at", models.DateTimeField(null=True)),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredFile",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tools.models.kept.new_file_reference, max_length=12, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("size", models.PositiveBigIntegerField()),
                ("content", models.FileField(upload_to=tools.models.kept._stored_name)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "call",
                    models.ForeignKey(
                        help_text="None if attached.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="tools.call",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                ("username", models.CharField(blank=True, max_length=300)),
                ("encrypted_refresh_token", models.TextField(blank=True)),
                ("expires_at", models.DateTimeField(null=True)),
                ("scopes", models.TextField(blank=True)),
                (
                    "connection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="accounts", to="tools.connection"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("connection", "user"), name="one_account_each", nulls_distinct=False
                    )
                ],
            },
        ),
        migrations.RunSQL("UPDATE tools_connection SET name = system", migrations.RunSQL.noop),
        migrations.AlterField(
            model_name="connection",
            name="name",
            field=models.CharField(help_text="As employees would say it.", max_length=60, unique=True),
        ),
    ]
