import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.fields
import permissions.environments
import tools.models.kept


class Migration(migrations.Migration):
    replaces = [
        ("tools", "0001_initial"),
        ("tools", "0002_accounts_files_and_notices"),
        ("tools", "0003_undo_rules_and_origins"),
        ("tools", "0004_attachments_of_a_conversation"),
        ("tools", "0005_automation"),
        ("tools", "0006_pilots"),
        ("tools", "0007_connection_environment"),
    ]

    initial = True

    dependencies = [
        ("permissions", "0001_squashed_0007_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False, verbose_name="id"
                    ),
                ),
                ("run", models.UUIDField(help_text="The task that proposed it.", verbose_name="run")),
                ("step", models.PositiveIntegerField()),
                ("position", models.PositiveIntegerField()),
                ("tool", models.CharField(max_length=64, verbose_name="tool")),
                ("version", models.PositiveIntegerField(default=0, verbose_name="version")),
                ("effect", models.CharField(blank=True, max_length=5, verbose_name="effect")),
                ("arguments", common.fields.OrderedJSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("awaiting", "Awaiting"),
                            ("approved", "Approved"),
                            ("executing", "Executing"),
                            ("succeeded", "Succeeded"),
                            ("failed", "Failed"),
                            ("unknown", "Unknown"),
                            ("rejected", "Rejected"),
                            ("expired", "Expired"),
                            ("undone", "Undone"),
                        ],
                        max_length=10,
                    ),
                ),
                ("result", common.fields.OrderedJSONField(null=True)),
                (
                    "personal_values",
                    models.JSONField(default=list, help_text="What must be masked before a model sees the result."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True, verbose_name="created at")),
                ("duration_ms", models.PositiveIntegerField(default=0, verbose_name="duration ms")),
                ("grants", models.JSONField(default=list, help_text="The rights that the result was filtered with.")),
                (
                    "edited_from",
                    common.fields.OrderedJSONField(
                        help_text="The arguments as proposed, if the person changed them.", null=True
                    ),
                ),
                (
                    "is_outside",
                    models.BooleanField(default=False, help_text="Someone outside may have written its result."),
                ),
                (
                    "is_private",
                    models.BooleanField(default=False, help_text="The model has read company data from it."),
                ),
                (
                    "is_shaped",
                    models.BooleanField(default=False, help_text="The model could make its result say anything."),
                ),
                ("undo", common.fields.OrderedJSONField(help_text="The call that would take it back.", null=True)),
                ("conversation", models.UUIDField(help_text="Whose attachments it may open.", null=True)),
                (
                    "asked_by",
                    models.ForeignKey(
                        help_text="Whose request it serves.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tools.call"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={"ordering": ["step", "position"], "verbose_name": "call", "verbose_name_plural": "calls"},
        ),
        migrations.CreateModel(
            name="StandingTool",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("tool", models.CharField(max_length=64, unique=True, verbose_name="tool")),
                (
                    "may_vary",
                    models.CharField(
                        blank=True,
                        help_text="The arguments that hold the content, such as text, separated by commas. All other arguments, and the recipients, stay as approved.",
                        max_length=500,
                        verbose_name="arguments that may vary",
                    ),
                ),
            ],
            options={
                "verbose_name": "tool with standing approval",
                "verbose_name_plural": "tools with standing approval",
                "ordering": ["tool"],
            },
        ),
        migrations.CreateModel(
            name="ToolSwitch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(editable=False, max_length=64, unique=True, verbose_name="name")),
                (
                    "enabled",
                    models.BooleanField(
                        default=True, help_text="Switched off, it is offered to nobody.", verbose_name="enabled"
                    ),
                ),
            ],
            options={"ordering": ["name"], "verbose_name": "tool", "verbose_name_plural": "tools"},
        ),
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
        migrations.CreateModel(
            name="Connection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                (
                    "system",
                    models.SlugField(
                        help_text="The name that its tools declare, such as `tickets`.", verbose_name="system"
                    ),
                ),
                ("base_url", models.CharField(max_length=2000, verbose_name="address")),
                ("authorize_url", models.CharField(blank=True, max_length=500, verbose_name="OAuth sign-in address")),
                (
                    "description",
                    models.CharField(
                        blank=True,
                        help_text="Helps the model choose when there are several connections to this system.",
                        max_length=300,
                        verbose_name="description",
                    ),
                ),
                ("encrypted_path", models.TextField(blank=True, editable=False)),
                ("is_restricted", models.BooleanField(default=False, editable=False)),
                (
                    "name",
                    models.CharField(
                        help_text="The name that employees know it by.", max_length=60, unique=True, verbose_name="name"
                    ),
                ),
                ("options", models.JSONField(blank=True, default=dict, verbose_name="options")),
                (
                    "per_person",
                    models.BooleanField(
                        default=False,
                        help_text="Each person connects their own account, and their calls then use it.",
                        verbose_name="each person signs in",
                    ),
                ),
                (
                    "scopes",
                    models.CharField(
                        blank=True, help_text="Separated by spaces.", max_length=1000, verbose_name="OAuth scopes"
                    ),
                ),
                (
                    "sign_in",
                    models.CharField(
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
                (
                    "token_header",
                    models.SlugField(
                        blank=True,
                        help_text="Such as X-API-Key. Left empty: Authorization: Bearer.",
                        verbose_name="token header",
                    ),
                ),
                ("token_url", models.CharField(blank=True, max_length=500, verbose_name="OAuth token address")),
                ("username", models.CharField(blank=True, max_length=300, verbose_name="username or client id")),
                (
                    "environment",
                    models.CharField(default=permissions.environments.this_environment, editable=False, max_length=20),
                ),
                (
                    "roles",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Left empty, everyone who may use its tools can use it.",
                        related_name="+",
                        to="permissions.role",
                        verbose_name="roles",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "verbose_name": "connection",
                "verbose_name_plural": "connections",
                "abstract": False,
            },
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
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "connection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="accounts", to="tools.connection"
                    ),
                ),
            ],
            options={"verbose_name": "account", "verbose_name_plural": "accounts"},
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
                ("url", models.CharField(blank=True, max_length=200)),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RiskRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="Employees read it, as in “Refunds above 50,000”.",
                        max_length=150,
                        verbose_name="name",
                    ),
                ),
                ("tool", models.CharField(blank=True, max_length=64, verbose_name="tool")),
                (
                    "test",
                    models.CharField(
                        choices=[
                            ("always", "Always"),
                            ("amount", "The amount is above the limit"),
                            ("recipients", "There are more recipients than the limit"),
                            ("outside", "A recipient is outside the company"),
                        ],
                        max_length=10,
                        verbose_name="applies when",
                    ),
                ),
                ("limit", models.FloatField(default=0, verbose_name="limit")),
                (
                    "argument",
                    models.CharField(
                        blank=True,
                        help_text="For an imported tool: the argument that holds the amount, as in order.total.",
                        max_length=200,
                        verbose_name="argument",
                    ),
                ),
                (
                    "inside_domains",
                    models.CharField(
                        blank=True,
                        help_text="The company's mail domains. Left empty, the domain of the person's own address is used.",
                        max_length=500,
                        verbose_name="inside domains",
                    ),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        blank=True,
                        help_text="A second person with this role must also approve. Left empty, such calls are forbidden.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="permissions.role",
                        verbose_name="second approver",
                    ),
                ),
            ],
            options={"ordering": ["pk"], "verbose_name": "risk rule", "verbose_name_plural": "risk rules"},
        ),
        migrations.CreateModel(
            name="StandingApproval",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("routine", models.CharField(db_index=True, max_length=64)),
                ("title", models.CharField(max_length=200, verbose_name="playbook")),
                ("tool", models.CharField(max_length=64, verbose_name="tool")),
                (
                    "target",
                    models.CharField(
                        help_text="A digest of the tool's version and of all that is fixed.", max_length=64
                    ),
                ),
                (
                    "fixed",
                    models.JSONField(help_text="The fixed arguments and the recipients, as the card showed them."),
                ),
                ("times_a_day", models.PositiveIntegerField(verbose_name="times a day")),
                ("max_amount", models.FloatField(null=True, verbose_name="max amount")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                ("ends_at", models.DateTimeField(verbose_name="ends at")),
                ("revoked_at", models.DateTimeField(null=True, verbose_name="revoked at")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={"verbose_name": "standing approval", "verbose_name_plural": "standing approvals"},
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=64, verbose_name="digest")),
                ("preview", common.fields.OrderedJSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("expired", "Expired"),
                            ("replaced", "Replaced"),
                            ("previewed", "Previewed"),
                        ],
                        default="pending",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                ("expires_at", models.DateTimeField(verbose_name="expires at")),
                ("decided_at", models.DateTimeField(null=True, verbose_name="decided at")),
                (
                    "from_outside",
                    models.JSONField(default=list, help_text="Its values that only outside content gave."),
                ),
                ("reach", models.JSONField(help_text="What a standing approval of it would fix.", null=True)),
                ("why_asked", models.TextField(blank=True, help_text="Why a standing approval did not cover it.")),
                (
                    "approver_role",
                    models.ForeignKey(
                        help_text="Who decides it, if not the requester.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="permissions.role",
                    ),
                ),
                (
                    "call",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="confirmations",
                        to="tools.call",
                        verbose_name="call",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="decided by",
                    ),
                ),
                (
                    "standing_approval",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="uses",
                        to="tools.standingapproval",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
                "verbose_name": "confirmation",
                "verbose_name_plural": "confirmations",
            },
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
                    "conversation",
                    models.UUIDField(db_index=True, help_text="The first that an attachment was sent to.", null=True),
                ),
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
        migrations.AddIndex(
            model_name="call",
            index=models.Index(condition=models.Q(("status", "executing")), fields=["run"], name="calls_in_flight"),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(
                condition=models.Q(("status", "succeeded"), _negated=True),
                fields=["status", "created_at"],
                name="other_calls",
            ),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(
                condition=models.Q(("effect", "read"), _negated=True),
                fields=["effect", "created_at"],
                name="drafts_and_writes",
            ),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(fields=["tool", "created_at"], name="tools_call_tool_4d8abf_idx"),
        ),
        migrations.AddConstraint(
            model_name="call",
            constraint=models.UniqueConstraint(fields=("run", "step", "position"), name="one_call_per_proposal"),
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.UniqueConstraint(
                fields=("connection", "user"), name="one_account_each", nulls_distinct=False
            ),
        ),
        migrations.AddIndex(
            model_name="confirmation",
            index=models.Index(fields=["created_at"], name="tools_confi_created_28dd16_idx"),
        ),
        migrations.AddIndex(
            model_name="confirmation",
            index=models.Index(fields=["status", "created_at"], name="tools_confi_status_1beb53_idx"),
        ),
    ]
