import django.db.models.deletion
from django.db import migrations, models

import common.fields


class Migration(migrations.Migration):
    dependencies = [
        ("permissions", "0002_department_manager"),
        ("tools", "0002_accounts_files_and_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="edited_from",
            field=common.fields.OrderedJSONField(
                help_text="The arguments as proposed, if the person changed them.", null=True
            ),
        ),
        migrations.AddField(
            model_name="call",
            name="is_outside",
            field=models.BooleanField(default=False, help_text="Someone outside may have written its result."),
        ),
        migrations.AddField(
            model_name="call",
            name="is_private",
            field=models.BooleanField(default=False, help_text="The model has read company data from it."),
        ),
        migrations.AddField(
            model_name="call",
            name="is_shaped",
            field=models.BooleanField(default=False, help_text="The model could make its result say anything."),
        ),
        migrations.AddField(
            model_name="call",
            name="undo",
            field=common.fields.OrderedJSONField(help_text="The call that would take it back.", null=True),
        ),
        migrations.AddField(
            model_name="call",
            name="undoes",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tools.call"
            ),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="approver_role",
            field=models.ForeignKey(
                help_text="Who decides it, if not the requester.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="permissions.role",
            ),
        ),
        migrations.AddField(
            model_name="confirmation",
            name="from_outside",
            field=models.JSONField(default=list, help_text="Its values that only outside content gave."),
        ),
        migrations.AlterField(
            model_name="call",
            name="status",
            field=models.CharField(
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
        migrations.AlterField(
            model_name="confirmation",
            name="status",
            field=models.CharField(
                choices=[
                    ("pending", "Pending"),
                    ("approved", "Approved"),
                    ("rejected", "Rejected"),
                    ("expired", "Expired"),
                    ("replaced", "Replaced"),
                ],
                default="pending",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="RiskRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(help_text="Employees read it, as in “Refunds above 50,000”.", max_length=150),
                ),
                ("tool", models.CharField(blank=True, max_length=64)),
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
                ("limit", models.FloatField(default=0)),
                (
                    "argument",
                    models.CharField(
                        blank=True,
                        help_text="For an imported tool: the one that holds the amount, as in order.total.",
                        max_length=200,
                    ),
                ),
                (
                    "inside_domains",
                    models.CharField(
                        blank=True,
                        help_text="The company's mail domains. Left empty, that of the person's own address.",
                        max_length=500,
                    ),
                ),
                (
                    "approver",
                    models.ForeignKey(
                        blank=True,
                        help_text="Someone else with this role must approve too. Left empty, the call is forbidden.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="permissions.role",
                        verbose_name="second approver",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
