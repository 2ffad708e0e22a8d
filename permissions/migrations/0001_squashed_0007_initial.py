from typing import Any

import django.contrib.auth.models
import django.contrib.auth.validators
import django.contrib.postgres.fields
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import permissions.models.people
import permissions.models.single_sign_on


def create_sign_in_policy(apps: Any, schema_editor: Any) -> None:
    apps.get_model("permissions", "SignInPolicy").objects.create()


class Migration(migrations.Migration):
    replaces = [
        ("permissions", "0001_initial"),
        ("permissions", "0002_department_manager"),
        ("permissions", "0003_sign_in"),
        ("permissions", "0004_scopes_and_policy"),
        ("permissions", "0005_language_and_mail_notices"),
        ("permissions", "0006_mcp_scope"),
        ("permissions", "0007_pilots"),
    ]

    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="DataDomain",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "sensitive_fields",
                    models.JSONField(
                        default=list,
                        help_text="Hidden from every role without a field policy.",
                        verbose_name="sensitive fields",
                    ),
                ),
                (
                    "personal_fields",
                    models.JSONField(
                        default=list, help_text="Masked for the model provider.", verbose_name="personal fields"
                    ),
                ),
            ],
            options={"ordering": ["name"], "verbose_name": "data domain", "verbose_name_plural": "data domains"},
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                ("description", models.CharField(blank=True, max_length=500, verbose_name="description")),
            ],
            options={
                "ordering": ["name"],
                "verbose_name": "permission label",
                "verbose_name_plural": "permission labels",
            },
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                (
                    "name",
                    models.CharField(
                        help_text="Shown on the sign-in page.", max_length=100, unique=True, verbose_name="name"
                    ),
                ),
                (
                    "issuer",
                    models.CharField(
                        help_text="Exactly as the provider spells it. At the provider, register /sign-in/returned/ as the redirect address.",
                        max_length=300,
                        unique=True,
                        validators=[permissions.models.single_sign_on.validate_protected],
                        verbose_name="issuer",
                    ),
                ),
                ("client_id", models.CharField(max_length=300, verbose_name="client ID")),
                ("scopes", models.CharField(default="openid profile email", max_length=300, verbose_name="scopes")),
                (
                    "username_claim",
                    models.CharField(
                        default="preferred_username",
                        help_text="The claim that becomes a new account's username, which decides the records it owns. Choose one that people cannot edit.",
                        max_length=100,
                        verbose_name="username claim",
                    ),
                ),
                (
                    "groups_claim",
                    models.CharField(
                        default="groups",
                        help_text="Read from the ID token.",
                        max_length=100,
                        verbose_name="groups claim",
                    ),
                ),
                ("enabled", models.BooleanField(default=True, verbose_name="enabled")),
            ],
            options={
                "ordering": ["name"],
                "verbose_name": "single sign-on provider",
                "verbose_name_plural": "single sign-on providers",
            },
        ),
        migrations.CreateModel(
            name="SignInPolicy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "passwords_for_administrators_only",
                    models.BooleanField(
                        default=False,
                        help_text="Everyone else, department admins included, must use single sign-on.",
                        verbose_name="passwords for administrators only",
                    ),
                ),
                (
                    "second_factor_for_administrators",
                    models.BooleanField(
                        default=False,
                        help_text="Administrators and department admins need an authenticator app. A role can also require one.",
                        verbose_name="second factor for administrators",
                    ),
                ),
            ],
            options={
                "verbose_name": "sign-in policy",
                "verbose_name_plural": "sign-in policy",
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                ("name", models.CharField(blank=True, max_length=150, verbose_name="full name")),
                (
                    "time_zone",
                    models.CharField(
                        blank=True,
                        help_text="Left empty, the server's time zone is used.",
                        max_length=60,
                        validators=[permissions.models.people.validate_time_zone],
                        verbose_name="time zone",
                    ),
                ),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        choices=[("en", "English"), ("zh-hans", "简体中文")],
                        help_text="Left empty, the browser's language is used.",
                        max_length=10,
                        verbose_name="language",
                    ),
                ),
                (
                    "mailed_until",
                    models.DateTimeField(
                        editable=False,
                        help_text="Inbox items up to here need no mail. None if they want no mail at all.",
                        null=True,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={"ordering": ["username"], "verbose_name": "user", "verbose_name_plural": "users"},
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("can_approve", models.BooleanField(default=False, verbose_name="has the approve scope")),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created at")),
                ("expires_at", models.DateTimeField(verbose_name="expires at")),
                ("name", models.CharField(default="Command line", max_length=100, verbose_name="name")),
                (
                    "scopes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("read", "read: look and search, and change nothing"),
                                ("tasks", "tasks: start tasks and follow them"),
                                ("knowledge", "knowledge: search, add and remove documents"),
                                ("mcp", "mcp: use your tools from an MCP client, and nothing else"),
                            ],
                            max_length=20,
                        ),
                        default=list,
                        size=None,
                        verbose_name="scopes",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={"verbose_name": "API token", "verbose_name_plural": "API tokens"},
        ),
        migrations.CreateModel(
            name="Department",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "region",
                    models.CharField(
                        blank=True,
                        help_text="As business systems spell it. Left empty, the parent's region applies.",
                        max_length=50,
                        verbose_name="region",
                    ),
                ),
                (
                    "manager",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="managed_departments",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="manager",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="permissions.department",
                        verbose_name="parent",
                    ),
                ),
            ],
            options={"ordering": ["name"], "verbose_name": "department", "verbose_name_plural": "departments"},
        ),
        migrations.AddField(
            model_name="user",
            name="administers",
            field=models.ForeignKey(
                blank=True,
                help_text="Manages the people and sub-departments of this department.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="admins",
                to="permissions.department",
                verbose_name="admin of",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="department",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="members",
                to="permissions.department",
                verbose_name="department",
            ),
        ),
        migrations.CreateModel(
            name="Role",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                ("description", models.CharField(blank=True, max_length=300, verbose_name="description")),
                (
                    "requires_second_factor",
                    models.BooleanField(
                        default=False,
                        help_text="Its holders need an authenticator app, from their next sign-in on.",
                        verbose_name="requires second factor",
                    ),
                ),
                (
                    "labels",
                    models.ManyToManyField(
                        blank=True, related_name="roles", to="permissions.label", verbose_name="labels"
                    ),
                ),
            ],
            options={"ordering": ["name"], "verbose_name": "role", "verbose_name_plural": "roles"},
        ),
        migrations.CreateModel(
            name="GroupMapping",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("group", models.CharField(max_length=300, verbose_name="group")),
                (
                    "department",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="permissions.department",
                        verbose_name="department",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mappings",
                        to="permissions.provider",
                        verbose_name="provider",
                    ),
                ),
                (
                    "role",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="permissions.role",
                        verbose_name="role",
                    ),
                ),
            ],
            options={"ordering": ["pk"], "verbose_name": "group mapping", "verbose_name_plural": "group mappings"},
        ),
        migrations.AddField(
            model_name="department",
            name="roles",
            field=models.ManyToManyField(
                blank=True,
                help_text="Held by everyone in this department and below it.",
                related_name="departments",
                to="permissions.role",
                verbose_name="roles",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="grantable_roles",
            field=models.ManyToManyField(
                blank=True, related_name="+", to="permissions.role", verbose_name="may hand out"
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="roles",
            field=models.ManyToManyField(blank=True, related_name="users", to="permissions.role", verbose_name="roles"),
        ),
        migrations.CreateModel(
            name="SecondFactor",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                ("last_step", models.BigIntegerField()),
                (
                    "recovery_digests",
                    django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=64), size=None),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="second_factor",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pilot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.CharField(
                        choices=[("shadow", "Shadow"), ("pilot", "Pilot"), ("live", "Live"), ("paused", "Paused")],
                        default="shadow",
                        help_text="Shadow: members' writes are only previewed. Pilot: members work for real. Live: so does the whole department. Paused: nobody in it can work.",
                        max_length=10,
                        verbose_name="stage",
                    ),
                ),
                (
                    "resumes_as",
                    models.CharField(
                        blank=True,
                        choices=[("shadow", "Shadow"), ("pilot", "Pilot"), ("live", "Live"), ("paused", "Paused")],
                        editable=False,
                        max_length=10,
                    ),
                ),
                ("keeps_to_members", models.BooleanField(default=False, editable=False)),
                (
                    "tool_groups",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=60), blank=True, default=list, size=None
                    ),
                ),
                (
                    "collections",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.UUIDField(), blank=True, default=list, size=None
                    ),
                ),
                (
                    "monthly_cost",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="At the prices of the model profiles. Left empty, there is no limit.",
                        max_digits=12,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="money a month",
                    ),
                ),
                (
                    "monthly_tokens",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="Input and output tokens together. Left empty, there is no limit.",
                        null=True,
                        verbose_name="tokens a month",
                    ),
                ),
                ("last_warning", models.CharField(blank=True, editable=False, max_length=100)),
                (
                    "department",
                    models.ForeignKey(
                        blank=True,
                        help_text="Includes the departments below it. Left empty, the pilot covers the whole company.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="permissions.department",
                        verbose_name="department",
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Left empty, the whole department.",
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="members",
                    ),
                ),
            ],
            options={
                "ordering": ["department__name"],
                "verbose_name": "pilot",
                "verbose_name_plural": "pilots",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("department",),
                        name="one_pilot_each",
                        nulls_distinct=False,
                        violation_error_message="That department already has a pilot.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Identity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("issuer", models.CharField(max_length=300, verbose_name="issuer")),
                (
                    "subject",
                    models.CharField(
                        help_text="To find it, have the person try to sign in, and open the refused sign-in in the audit trail.",
                        max_length=255,
                        verbose_name="subject",
                    ),
                ),
                (
                    "given_department",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="permissions.department",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="identities",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
                ("given_roles", models.ManyToManyField(editable=False, related_name="+", to="permissions.role")),
            ],
            options={
                "verbose_name": "linked identity",
                "verbose_name_plural": "linked identities",
                "constraints": [models.UniqueConstraint(fields=("issuer", "subject"), name="one_account_per_identity")],
            },
        ),
        migrations.CreateModel(
            name="FieldPolicy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("field", models.CharField(max_length=100, verbose_name="field")),
                (
                    "access",
                    models.CharField(
                        choices=[("show", "Show"), ("mask", "Show only the last four characters")],
                        default="show",
                        max_length=10,
                        verbose_name="access",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="field_policies",
                        to="permissions.datadomain",
                        verbose_name="domain",
                    ),
                ),
                (
                    "role",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="field_policies",
                        to="permissions.role",
                        verbose_name="role",
                    ),
                ),
            ],
            options={
                "verbose_name": "field policy",
                "verbose_name_plural": "field policies",
                "constraints": [models.UniqueConstraint(fields=("role", "domain", "field"), name="one_field_policy")],
            },
        ),
        migrations.CreateModel(
            name="DomainGrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "scope",
                    models.CharField(
                        choices=[
                            ("all", "All rows"),
                            ("region", "Rows of the person's region"),
                            ("department", "Rows of the person's department and those below it"),
                            ("own", "Rows that the person owns"),
                        ],
                        max_length=20,
                        verbose_name="scope",
                    ),
                ),
                (
                    "domain",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="grants",
                        to="permissions.datadomain",
                        verbose_name="domain",
                    ),
                ),
                (
                    "role",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="domain_grants",
                        to="permissions.role",
                        verbose_name="role",
                    ),
                ),
            ],
            options={
                "verbose_name": "domain grant",
                "verbose_name_plural": "domain grants",
                "constraints": [models.UniqueConstraint(fields=("role", "domain", "scope"), name="one_domain_grant")],
            },
        ),
        migrations.RunPython(create_sign_in_policy, migrations.RunPython.noop),
    ]
